"""The strategist, in positions where the right move is plain. Most have a twin where it differs."""

import json
import os
import subprocess
import sys
import tomllib

import pytest

from tests.support import house_packs
from tests.support.driving import done

pytestmark = pytest.mark.usefixtures("no_pictures", "no_pages", "rough_odds")
ARMY = {"footman": 4, "knight": 3, "siege-tower": 1}
HERO = {"alignment": "good", "strength": 3, "agility": 2, "wisdom": 2, "health": 4}
SEEN = {f"B{n}": {"rune": "real", "turn": 7} for n in range(5)}


def advice(game, player="ann"):
    return done("bot", game.file(player, "report.json"), "--level", "strategist")


def orders_of(game, player="ann"):
    return tomllib.loads(advice(game, player))


def follow(game, **rivals):
    """Ann takes the advice, and the season is run."""
    game.write("ann.toml", advice(game))
    for name, orders in (rivals or {"bob": {}}).items():
        game.send(name, **orders)
    done("run", game.path)
    return game.view("moderator")


def runes_behind(player, count):
    """In areas of their own, in a row behind that player's end of the road."""
    first, step, unit = (-1, -1, "footman") if player == "ann" else (6, 1, "archer")
    held = {"owner": player, "units": {unit: 1}, "rune": "real"}
    return {f"{player[0].upper()}{n}": {"hex": [first + step * n, 0], **held} for n in range(count)}


@pytest.mark.parametrize(("mine", "theirs"), [(4, 9), (6, 7), (3, 20)])
def test_it_does_not_let_a_richer_rival_have_a_rune_for_1(game, mine, theirs):
    purses = {"ann": {"influence": mine}, "bob": {"influence": theirs}}
    game.start(next_turn=8, rules={"events": True}, season_card="the-pedlars-relic", players=purses)
    assert orders_of(game)["event"]["bid"] > 1


def test_it_spends_a_hoard_of_influence_to_be_sure_of_a_rune(game):
    purses = {"ann": {"influence": 23}, "bob": {"influence": 9}}
    game.start(next_turn=8, rules={"events": True}, season_card="the-pedlars-relic", players=purses)
    assert 9 <= orders_of(game)["event"]["bid"] <= 10


@pytest.mark.parametrize("turn", [3, 4])
def test_it_does_not_recruit_what_winter_will_starve(game, turn):
    dials = {"food": 3, "wood": 7, "ore": 7}
    game.start(
        next_turn=turn,
        players={"ann": {"dials": dials, "played": ["mobilize", "conquer"]}},
        areas={"HA": {"stronghold": "intact", "units": {"footman": 3}}},
    )
    follow(game)
    if turn == 3:
        follow(game, bob={"card": "conquer"})
    assert "starved" not in [event["kind"] for event in game.view("moderator")["events"]]


def test_it_recruits_what_can_be_fed(game):
    game.start(
        next_turn=2,
        players={
            "ann": {
                "dials": {"food": 8, "wood": 7, "ore": 7},
                "played": ["harvest", "acquire-power"],
            }
        },
        areas={"HA": {"stronghold": "intact", "units": {"footman": 1}}},
    )
    assert orders_of(game)["card"] == "recruit"


def test_it_does_not_march_a_host_to_starve_for_empty_land(game):
    game.start(
        next_turn=3,
        players={"ann": {"dials": {"food": 2}, "played": ["harvest", "strategize"]}},
        areas={
            "HA": {"units": {"footman": 2}},
            "1A": {"owner": "ann", "units": {"footman": 2}},
            "1B": {"units": {"beastman": 2}},
            "1C": {"owner": "ann", "units": {"footman": 2}},
            "EA": {"units": {"warrior": 3}, "stronghold": "intact"},
        },
    )
    follow(game)
    follow(game, bob={"card": "conquer"})
    assert "starved" not in [event["kind"] for event in game.view("moderator")["events"]]


@pytest.mark.parametrize(
    ("effects", "is_played"),
    [
        ([{"do": "influence", "amount": 1}, {"do": "desert", "amount": 4}], False),
        ([{"do": "influence", "amount": -4}, {"do": "rune"}], True),
    ],
)
def test_it_weighs_a_house_card_before_it_plays_it(game, effects, is_played):
    game.start(
        pack={"tactics": {"bargain": {"when": "order", "effects": effects}}},
        players={"ann": {"influence": 6, "tactics": ["bargain"], "dials": {"food": 8}}},
        areas={"HA": {"units": ARMY}},
    )
    assert ({"card": "bargain"} in orders_of(game).get("tactic", [])) == is_played


def test_it_calls_off_an_attack_that_most_of_its_army_cannot_join(game):
    held = {"owner": "bob", "units": {"archer": 3}, "rune": "real"}
    game.start(next_turn=9, areas={"HA": {"units": ARMY}, "1B": held, **runes_behind("ann", 5)})
    march = orders_of(game)["march"][0]
    assert 2 * march["if"]["arriving_at_least"] > sum(march["from"]["HA"].values())


def test_with_four_players_it_attacks_a_rival_for_a_rune(game):
    far = {"dials": {"food": 3, "wood": 2, "ore": 2}}
    game.start(
        next_turn=9,
        players={
            "ann": {"dials": {"food": 8}, "seen": {"1A": {"rune": "real", "turn": 7}}},
            "cat": {"faction": "orcs", **far},
            "dan": {"faction": "undead", **far},
        },
        areas={
            "HA": {"units": ARMY},
            "1A": {"owner": "bob", "units": {"archer": 2}, "rune": "real"},
            "OA": {"hex": [6, 0], "home": "cat"},
            "UA": {"hex": [7, 0], "home": "dan"},
        },
    )
    assert follow(game, bob={}, cat={}, dan={})["areas"]["1A"]["owner"] == "ann"


def test_it_marches_for_a_rune_that_is_about_to_fall(game):
    """Richer land lies on every side, so only the rune gives it a reason to go there."""
    areas = {"HA": {"units": {"footman": 3}}, "1A": {"yields": {"food": 3, "ore": 2}}}
    areas["1B"] = {"yields": {}}
    for number, plot in enumerate([[0, 1], [-1, 0], [0, -1], [-1, 1]]):
        areas[f"S{number}"] = {"hex": plot, "yields": {"food": 2, "wood": 2}}
    game.start(
        next_turn=2,
        rules={"events": True},
        season_card="the-second-star",
        areas=areas,
        players={"ann": {"played": ["strategize", "mobilize"]}},
    )
    fallen = [area for area in follow(game)["areas"].values() if area.get("rune")]
    assert [area.get("owner") for area in fallen] == ["ann"]


def test_it_orders_no_second_card_that_the_first_leaves_without_a_target(game):
    held = {"1A": {"units": {"beastman": 1}}}
    game.start(players={"ann": {"tactics": ["night-raid", "night-raid"]}}, areas=held)
    assert len(orders_of(game)["tactic"]) == 1


def test_it_scouts_only_tokens_that_it_does_not_know(game):
    held = {"owner": "bob", "units": {"archer": 3}}
    game.start(
        players={"ann": {"tactics": ["scouts", "scouts"]}},
        areas={
            "1B": {**held, "rune": "real"},
            "1C": {**held, "rune": "decoy"},
            "1D": {**held, "rune": "real"},
            "EA": {**held, "rune": "decoy"},
            **runes_behind("bob", 2),
        },
    )
    game.play(ann={"tactic": [{"card": "scouts", "at": ["1B", "1C"]}]})
    (scouts,) = orders_of(game)["tactic"]
    assert len(scouts["at"]) >= 2
    assert not {"1B", "1C"} & set(scouts["at"])


@pytest.mark.parametrize(("damage", "duels"), [(3, False), (0, True)])
def test_it_duels_only_with_health_to_spare(game, damage, duels):
    game.start(
        next_turn=2,
        pack={"heroes": {"isolde": HERO | {"strength": 5}, "grask": HERO | {"strength": 1}}},
        heroes={
            "isolde": {"owner": "ann", "area": "1A", "damage": damage},
            "grask": {"owner": "bob", "area": "1B", "damage": 3, "rewards": ["greatsword"]},
        },
    )
    assert any("target" in order for order in orders_of(game).get("hero", [])) == duels


def test_it_takes_the_sixth_rune_by_force(game):
    weak = {"owner": "bob", "units": {"archer": 1}, "rune": "real"}
    game.start(next_turn=9, areas={"HA": {"units": ARMY}, "1B": weak, **runes_behind("ann", 5)})
    assert follow(game)["winner"] == "ann"


def test_it_takes_the_title_that_wins(game):
    rewards = ["greatsword", "greatsword", "war-axe"]
    game.start(
        next_turn=9,
        pack={"heroes": {"isolde": HERO}, "rewards": {"war-axe": {"effects": [{"do": "climb"}]}}},
        players={"ann": {"influence": 3}},
        heroes={"isolde": {"owner": "ann", "area": "HA", "rewards": rewards}},
        areas=runes_behind("ann", 5),
    )
    assert follow(game)["winner"] == "ann"


def test_it_outbids_a_rival_who_would_win_with_the_rune(game):
    game.start(
        next_turn=8,
        rules={"events": True},
        season_card="the-pedlars-relic",
        players={"ann": {"influence": 12, "seen": SEEN}, "bob": {"influence": 11}},
        areas=runes_behind("bob", 5),
    )
    assert not follow(game, bob={"event": {"bid": 11}}).get("winner")


def test_it_guards_the_rune_that_would_give_a_rival_the_game(game):
    game.start(
        next_turn=9,
        players={"ann": {"dials": {"food": 8}, "influence": 5, "seen": SEEN}},
        areas={
            "HA": {"units": {"footman": 4, "knight": 3}},
            "1B": {"owner": "ann", "units": {"footman": 1}, "rune": "real"},
            "1D": {"owner": "bob", "units": {"archer": 2, "warrior": 2}},
            **runes_behind("bob", 5),
        },
    )
    assault = {"card": "conquer", "march": [{"to": "1B", "from": {"1D": "all"}}]}
    assert not follow(game, bob=assault).get("winner")


def test_it_gives_its_reasons_and_the_same_orders_in_any_process(game):
    done("new", game.path, "--player=ann", "--player=bob", "--seed=same")
    command = [sys.executable, "-m", "pbem", "bot", game.file("ann", "report.json")]
    elsewhere = subprocess.run(
        [*command, "--level", "strategist"],
        env=os.environ | {"PYTHONHASHSEED": "7"},
        capture_output=True,
        encoding="utf-8",
    )
    assert elsewhere.stdout == advice(game)
    assert "chance of winning" in elsewhere.stdout
    file = game.write("ann.toml", elsewhere.stdout)
    assert json.loads(done("check", file, "--game", game.path, "--json"))["errors"] == []


def test_it_beats_a_general_with_a_house_pack_whose_every_id_differs(tmp_path):
    pack = house_packs.written(tmp_path / "house", house_packs.renamed("strategist"))
    flags = "--players=2", "--level=strategist", "--level=general", "--playouts=8", "--games=6"
    result = json.loads(done("simulate", "--json", "--seed=tests", f"--pack={pack}", *flags))
    assert result["by_level"]["strategist"]["wins"] >= 4
