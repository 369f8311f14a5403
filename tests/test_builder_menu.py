"""What the builder's menu offers, where no browser is needed to tell."""

import json
import re

import pytest

from pbem.engine.views import view_of
from pbem.forecast.coming import coming
from pbem.reports.builder.menu import menu
from pbem.rules.events import facts
from pbem.rules.events.realm import RuneFell
from tests.support.whole_games import scenario


def section(view, table):
    return next(part for part in menu(view)["sections"] if part["table"] == table)


@pytest.mark.parametrize(
    ("talk", "readers"),
    [("private", ["bob", "all"]), ("public", ["all"]), ("none", [])],
)
def test_a_message_can_go_to_the_moderator_and_to_whom_the_game_allows(talk, readers):
    view = view_of(scenario(), "ann")
    view.talk = talk
    to, _ = section(view, "message")["fields"]
    assert [reader["value"] for reader in to["options"]] == [*readers, "moderator"]


def test_an_event_with_no_choice_has_a_panel_that_says_what_it_does():
    position = scenario(rules={"events": True}, season_card="young-blood")
    event = section(view_of(position, "ann"), "event")
    assert event["title"] == "Young Blood"
    assert "gain 1 of your faction's commonest triangle" in event["fields"][0]["text"]


def test_the_event_says_where_its_rune_will_fall():
    position = scenario(rules={"events": True}, season_card="a-star-comes-down")
    view = view_of(position, "ann")
    (fall,) = facts(coming(view).events, RuneFell)
    assert f"A real rune will fall in {fall.area} " in section(view, "event")["fields"][1]["text"]


def test_two_copies_of_a_tactics_card_are_counted():
    position = scenario(players={"ann": {"tactics": ["forced-march", "war-cry", "forced-march"]}})
    sections = menu(view_of(position, "ann"))["sections"]
    assert [part["title"] for part in sections if part["table"] == "tactic"] == [
        "Tactics: Forced March (1 of 2)",
        "Tactics: Forced March (2 of 2)",
        "Tactics: War Cry",
    ]


def test_units_that_a_card_rallies_are_counted_once_for_each_target():
    wild = {"units": {"beastman": 1}}
    areas = {
        "HA": {"units": {}, "routed": {"footman": 2}},
        "1A": wild,
        "2A": wild | {"hex": [0, 1]},
    }
    position = scenario(next_turn=2, areas=areas, players={"ann": {"tactics": ["sound-the-rally"]}})
    armies = re.findall(
        r"With everyone \((\d+) units?\)", json.dumps(menu(view_of(position, "ann")))
    )
    assert set(armies) == {"2"}


def remarks(part):
    """Beside each area that can be picked, anywhere in that part of a menu."""
    if isinstance(part, dict) and "remark" in part:
        return {part["area"]: part["remark"]}
    inner = part.values() if isinstance(part, dict) else part if isinstance(part, list) else []
    return {code: remark for each in inner for code, remark in remarks(each).items()}


def test_a_target_shows_its_holder_and_any_rune_token():
    areas = {
        "HA": {"units": {"footman": 2}},
        "1A": {"rune": "real"},
        "1B": {"rune": "real"},
        "2A": {"hex": [0, 1], "owner": "bob", "units": {"archer": 1}},
    }
    position = scenario(areas=areas, heroes={"maren": {"owner": "ann", "area": "1B"}})
    found = remarks(menu(view_of(position, "ann")))
    assert (found["1A"], found["1B"]) == ("empty, rune token", "empty, real rune")
    assert found["2A"] == "bob"


def test_a_target_shows_that_the_rune_will_fall_there():
    areas = {"1A": {"owner": "ann", "units": {"footman": 2}}}
    position = scenario(rules={"events": True}, season_card="a-star-comes-down", areas=areas)
    view = view_of(position, "ann")
    (fall,) = facts(coming(view).events, RuneFell)
    assert [code for code, it in remarks(menu(view)).items() if "falls" in it] == [fall.area]


def test_a_raid_shows_whom_it_would_hit():
    areas = {
        "1A": {"units": {"beastman": 1}},
        "2A": {"hex": [0, 1], "owner": "bob", "units": {"archer": 1}},
    }
    whole = menu(
        view_of(scenario(areas=areas, players={"ann": {"tactics": ["night-raid"]}}), "ann")
    )
    (where,) = (it for it in whole["parts"] if isinstance(it, dict) and it.get("label") == "Where")
    assert remarks(where) == {"1A": "wild", "2A": "bob"}
    assert "the game picks for you" in where["hint"]
