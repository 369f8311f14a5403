"""The three bots, and `pbem simulate`."""

import json
import os
import signal
import subprocess
import sys
import time
import tomllib
from contextlib import suppress
from copy import deepcopy

import pytest

from pbem.engine.views import view_of
from pbem.orders.reader import parse_orders, read_orders
from pbem.orders.writing import order_file
from pbem.search.levels import bot_orders
from tests.support.driving import Game, done, pbem
from tests.support.whole_games import whole_game

ARMY = {"footman": 4, "knight": 3, "siege-tower": 1}


def orders_of(game, player, level="general"):
    return tomllib.loads(done("bot", game.file(player, "report.json"), "--level", level))


def simulated(*flags):
    return json.loads(done("simulate", "--json", "--seed", "tests", *flags))


@pytest.mark.parametrize("level", ["random", "steward", "general"])
def test_a_bot_writes_a_valid_file_in_any_position(level):
    cards = set()
    for season in whole_game(4, "bots"):
        for name in season.before.in_play:
            view = view_of(season.before, name)
            document = parse_orders(order_file(bot_orders(view, level)).encode(), name)
            cards.add(read_orders(document, view).card)
            assert not document.repairs
    assert len(cards) >= 4


def test_the_steward_goes_by_open_facts_and_attacks_nobody():
    for season in whole_game(3, "steward"):
        other = deepcopy(season.before)
        ann = other.players["ann"]
        ann.tactics, ann.quests = (
            ["ambush"] * len(ann.tactics),
            other.decks.quests[: len(ann.quests)],
        )
        ann.objective = other.decks.objectives[0]
        for area in other.realm("ann").values():
            area.rune = {"real": "decoy", "decoy": "real", "": ""}[area.rune]
        orders = bot_orders(view_of(season.before, "ann"), "steward")
        assert orders == bot_orders(view_of(other, "ann"), "steward")
        assert not orders.keys() & {"standing", "tactic", "hero", "event", "message"}
        assert orders["card"] == "strategize" or "march" not in orders


def test_the_steward_keeps_standing_orders_and_its_file_is_archived(road):
    road.play(ann={"standing": {"autumn": "tactics"}})
    for _ in range(2):
        done("run", road.path, "--allow-missing")
    assert road.view()["players"]["ann"]["tactics_count"] >= 1
    assert road.view("ann")["players"]["ann"]["standing"] == {"autumn": "tactics"}
    assert "turns/03/orders/bots/ann.toml" in road.snapshot()


def test_a_general_takes_a_weakly_held_rune_and_says_why(game):
    rune = {"owner": "bob", "units": {"archer": 1}, "rune": "real"}
    game.start(next_turn=24, areas={"HA": {"units": ARMY}, "1A": rune})
    assert orders_of(game, "ann")["march"][0]["to"] == "1A"
    assert "# About" in done("bot", game.file("ann", "report.json"))


def test_a_general_makes_no_hopeless_attack(game):
    fort = {"owner": "bob", "units": {"warrior": 8}, "stronghold": "intact", "rune": "real"}
    game.start(areas={"HA": {"units": {"footman": 2}}, "1A": fort})
    assert "1A" not in [march["to"] for march in orders_of(game, "ann").get("march", [])]


def test_a_general_allows_for_the_event_and_orders_nothing_pointless(game):
    game.start(
        next_turn=23,
        rules={"events": True},
        season_card="mud",
        players={"ann": {"tactics": ["sappers"]}},
        areas={"HA": {"units": {"footman": 4}}, "1B": {"rune": "real"}},
    )
    file = game.write("ann.toml", done("bot", game.file("ann", "report.json")))
    assert json.loads(done("check", file, "--game", game.path, "--json"))["warnings"] == []


def test_a_general_bids_for_a_rune(game):
    game.start(
        next_turn=4,
        rules={"events": True},
        season_card="the-pedlars-relic",
        players={"ann": {"influence": 5}},
    )
    assert orders_of(game, "ann")["event"]["bid"] > 0


def test_the_public_report_gives_no_orders(road):
    assert "public report" in pbem("bot", road.file("public", "report.json")).err


def test_one_person_can_play_against_a_general(game):
    done("new", game.path, "--player=ann", "--bot=rex", "--seed=alone")
    status = json.loads(done("status", game.path, "--json"))
    assert {name: seat["orders"] for name, seat in status["players"].items()} == {
        "ann": "missing",
        "rex": "bot",
    }
    game.write("ann.toml", done("bot", game.file("ann", "report.json")))
    done("run", game.path)
    assert len(game.view()["players"]["rex"]["played"]) == 1
    assert "steward" not in game.report("public")


def test_the_demo_plays_a_whole_bot_campaign(tmp_path, no_pages):
    assert "has won" in done("demo", tmp_path / "bots", "--bots")
    assert Game(tmp_path / "bots").view()["winner"]


def test_simulate_adds_up_and_repeats():
    found = simulated("--games", 2, "--players", 2)
    assert found == simulated("--games", 2, "--players", 2)
    assert sum(found["wins"].values()) == sum(found["endings"].values()) == 2
    assert sum(rate["entries"] for rate in found["by_seat"].values()) == 4
    assert sum(found["cards_percent"].values()) == pytest.approx(100, abs=0.5)


@pytest.mark.skipif(os.name == "nt", reason="it needs process groups")
def test_an_impatient_ctrl_c_ends_a_simulation():
    words = [sys.executable, "-m", "pbem", "simulate", "--games=9999"]
    with subprocess.Popen(words, start_new_session=True, stderr=subprocess.DEVNULL) as running:
        try:
            for pause in (1.5, 0.3):
                time.sleep(pause)
                os.killpg(running.pid, signal.SIGINT)
            assert running.wait(timeout=30) in (130, -signal.SIGINT)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(running.pid, signal.SIGKILL)


@pytest.mark.parametrize("level", ["random", "steward"])
def test_a_general_beats_the_other_bots(level):
    found = simulated("--games", 4, "--level", "general", "--level", level)
    assert found["by_level"]["general"]["wins"] >= 3


def test_simulate_plays_a_house_pack(tmp_path):
    done("pack", tmp_path / "pack")
    file = tmp_path / "pack" / "factions.toml"
    file.write_text(file.read_text("utf-8").replace("influence = 3", "influence = -3"), "utf-8")
    assert "factions.toml" in pbem("simulate", "--games", 1, "--pack", tmp_path / "pack").err
