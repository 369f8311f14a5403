"""`pbem check`, `pbem odds`, `pbem schema`, and the conditions of a march."""

import json
import shutil
import tomllib

import jsonschema
import pytest

from pbem.bots.random_bot import random_orders
from pbem.reading.writing import toml_text
from pbem.rules.chance import Stream
from pbem.view.view import read_view
from tests.fuzz import mangled
from tests.support.driving import ROOT, done, pbem
from tests.support.whole_games import whole_game

pytestmark = pytest.mark.usefixtures("no_pages")


def march(to, **more):
    return {"to": to, "from": {"HA": "all"}, **more}


def check(game, card="conquer", **orders):
    file = game.send("ann", card, **orders)
    return json.loads(
        pbem("check", file, "--report", game.file("ann", "report.json"), "--json").out
    )


def said(verdict):
    return "\n".join(line for step in verdict["steps"] for line in (step["text"], *step["details"]))


def marches(verdict):
    return [step for step in verdict["steps"] if "march" in step]


def odds(*words):
    return json.loads(done("odds", *words, "--json"))


def test_it_needs_only_the_players_own_folder(road, tmp_path):
    mine = shutil.copytree(road.file("ann", ""), tmp_path / "mine")
    shutil.rmtree(road.path)
    assert "ann's orders for turn 1 are valid" in done("check", mine / "orders.toml")


def test_errors_reject_and_warnings_do_not(road):
    file = road.send("ann", "conquer", march=[march("9Z")])
    result = pbem("check", file, "--game", road.path)
    assert (result.status, result.out) == (1, "")
    assert 'no area called "9Z"' in result.err
    assert "Warning: " in done(
        "check", road.send("ann", "conquer", march=[march("1D")]), "--game", road.path
    )


@pytest.mark.parametrize(
    "raw", ["", "[]", '{"format": 1, "pack": {}}', '{"format": 2, "pack": {}}']
)
def test_a_bad_report_is_refused(road, tmp_path, raw):
    (tmp_path / "report.json").write_text(raw)
    result = pbem("check", road.send("ann"), "--report", tmp_path / "report.json")
    assert result.status == 1
    assert "report.json" in result.err


def test_the_public_report_cannot_check_orders(road):
    told = pbem("check", road.send("ann"), "--report", road.file("public", "report.json")).err
    assert "your own report.json" in told


def test_it_says_who_marches_who_cannot_and_why(game):
    game.start(areas={"HA": {"units": {"footman": 2, "knight": 1}}})
    verdict = check(game, march=[{"to": "1C", "from": {"HA": {"footman": 2, "knight": 1}}}])
    assert marches(verdict)[0]["units"] == {"knight": 1}
    assert "Without 2 footmen from HA: too far" in said(verdict)
    assert "Conquer, which has supremacy" in said(verdict)
    assert [warning["key"] for warning in verdict["warnings"]] == ["march 1.from.HA"]


def test_it_allows_for_starvation(game):
    game.start(next_turn=4, areas={"HA": {"units": {"footman": 5}}})
    assert marches(check(game, march=[march("1A")]))[0]["units"] == {"footman": 3}


def test_it_allows_for_a_bid(game):
    areas = {"HA": {"units": {"footman": 1}}, "1A": {"units": {"giant": 1}}}
    event = {"rules": {"events": True}, "season_card": "the-grand-tourney"}
    game.start(next_turn=2, players={"ann": {"influence": 3}}, areas=areas, **event)
    verdict = check(game, event={"bid": 3}, march=[march("1A", parley=2)])
    assert "no influence to parley" in verdict["warnings"][0]["cause"]


def test_it_allows_for_the_set_up(game):
    game.start(
        setup_open=True,
        areas={
            "HA": {"hex": [0, 0]},
            "HB": {"hex": [-1, 0], "home": "ann", "units": {"footman": 2}},
        },
    )
    verdict = check(game, setup={"place": {"HA": {"footman": 2}}}, march=[march("1B")])
    assert marches(verdict)[0]["units"] == {"footman": 2}


def test_it_says_what_is_recruited_and_paid(game):
    track = {"food": ["footman", "", "knight", "knight", "", "", "", ""]}
    game.start(
        pack={"factions": {"humans": {"tracks": track}}},
        players={"ann": {"played": ["fortify"]}},
        next_turn=2,
        areas={"HA": {"stronghold": "intact"}},
    )
    verdict = check(game, "recruit", recruit={"dials": ["food", "ore"]})
    assert "Recruit, which does not have supremacy" in said(verdict)
    assert "You gain a footman and a knight in HA" in said(verdict)
    assert "supremacy" in verdict["warnings"][0]["cause"]


@pytest.mark.parametrize(
    ("orders", "warned"),
    [
        ({"card": "fortify", "fortify": {"build": "1D"}}, "do not control"),
        ({"card": "acquire-power", "acquire-power": {"title": "marshal", "pay": 90}}, "cannot pay"),
        ({"card": "harvest", "recruit": {"dials": "ore"}}, "a card that you do not play"),
        ({"card": "harvest", "march": [march("1A")]}, "a card that you do not play"),
        (
            {"card": "conquer", "march": [march("1A"), march("1D", fallback=True)]},
            "if it were needed",
        ),
    ],
)
def test_what_would_come_to_nothing_is_a_warning(road, orders, warned):
    verdict = check(road, **orders)
    assert verdict["ok"]
    assert [warned in warning["cause"] for warning in verdict["warnings"]] == [True]


def test_a_march_is_checked_even_when_its_condition_fails(road):
    verdict = check(road, march=[march("EA", **{"if": {"odds_at_least": 50}})])
    assert "could not happen" in verdict["warnings"][0]["cause"]


def test_a_later_march_says_what_it_rests_on(game):
    wild = {"units": {"beastman": 2}}
    game.start(areas={"HA": {"units": {"footman": 4, "knight": 1}}, "1A": wild})
    first = {"to": "1A", "from": {"HA": {"footman": 4}}}
    text = said(check(game, "mobilize", march=[first, march("1B")]))
    assert "Depending on chance: March 2, to 1B, goes ahead" in text
    assert "If march 1 loses its battle: March 2, to 1B, does not happen" in text


def test_a_misspelt_player_is_named(road):
    file = road.write("x.toml", 'turn = 1\ncard = 1\nplayer = "anne"')
    assert 'Did you mean "ann"?' in pbem("check", file, "--game", road.path).err


def test_an_order_left_commented_out_is_pointed_at(road):
    file = road.write("ann.toml", 'turn = 1\ncard = "conquer"\n\n# [[march]]\n# to = "1A"\n')
    assert "ann.toml, line 4: As things stand this comes to nothing" in done(
        "check", file, "--game", road.path
    )
    road.send("bob")
    done("run", road.path)
    assert "so the card did nothing" in road.report("ann")


def test_a_rivals_card_and_an_undrawn_one_give_the_same_message(game):
    game.start(players={"bob": {"tactics": ["turncoat"]}})
    held, undrawn = (
        check(game, tactic={"card": card})["errors"] for card in ("turncoat", "sellswords")
    )
    assert json.dumps(held).replace("turncoat", "sellswords") == json.dumps(undrawn) != "[]"


def test_the_odds_of_a_parley_are_exact(road):
    """Of the 30 cards 4 are gold and 18 red. With two: 1 - C(26,2)/435, and C(18,2)/435."""
    (step,) = marches(check(road, march=[march("1B", parley=2)]))
    assert step["parley_percent"] == {"gold": 25.3, "grey": 39.5, "red": 35.2}


@pytest.mark.parametrize(
    ("attacker", "defender", "percent"),
    [
        ("4 footman", "4 archer", 12.4),
        ("3 bowman", "3 archer", 34.4),
        ("5 footman", "3 beastman", 70.1),
    ],
)
def test_the_odds_agree_with_an_independent_implementation(attacker, defender, percent):
    found = odds("--attacker", attacker, "--defender", defender, "--battles", 10_000)
    assert found["margin_percent"] < 1
    assert abs(found["attacker_wins_percent"] - percent) <= found["margin_percent"] + 0.3


@pytest.mark.parametrize(
    ("flags", "wins"),
    [
        ("--stronghold intact", 0),
        ("--stronghold damaged", 100),
        ("--stronghold intact --conquer", 100),
        ("--stronghold intact --marshal attacker", 100),
        ("--stronghold damaged --marshal defender", 0),
        ("--stronghold damaged --defences humans", 0),
        ("--stronghold damaged --defences orcs", 0),
    ],
)
def test_the_options_of_odds(flags, wins):
    assert (
        odds("--attacker", "4 Archers", "--battles", 20, *flags.split())["attacker_wins_percent"]
        == wins
    )


@pytest.mark.parametrize(
    "army", ["2 footmen and a knight", "footman x2, knight", "2 footman 1 knight"]
)
def test_an_army_may_be_typed_in_several_ways(army):
    rest = ["--defender", "2 archer", "--battles", 50]
    assert odds("--attacker", army, *rest) == odds("--attacker", "2 footman, 1 knight", *rest)


@pytest.mark.parametrize(
    ("army", "told"),
    [
        ("3 fotman", '"footman"?'),
        ("17 footman", "only 16"),
        ("", "Nobody"),
        ("archer, knight", "(A1)"),
        ("3", "not understood"),
    ],
)
def test_a_bad_army_is_refused(army, told):
    result = pbem("odds", "--attacker", army)
    assert result.status == 1
    assert told in result.err


@pytest.fixture
def siege(game):
    enemy = {
        "owner": "bob",
        "units": {"archer": 2},
        "routed": {"archer": 1},
        "stronghold": "damaged",
    }
    return game.start(next_turn=2, areas={"HA": {"units": {"footman": 4}}, "1A": enemy})


def test_check_the_condition_and_the_command_agree(siege):
    flags = ["--defender=2 archer", "--routed=1 archer", "--stronghold=damaged", "--conquer"]
    percent = odds("--attacker=4 footman", *flags)["attacker_wins_percent"]
    assert 0 < percent < 99
    assert marches(check(siege, march=[march("1A")]))[0]["attacker_wins_percent"] == percent
    plans = [march("1A", **{"if": {"odds_at_least": int(percent) + more}}) for more in (1, 0)]
    report = siege.play(ann={"card": "conquer", "march": plans}).report("ann")
    assert (
        f"odds of at least {int(percent) + 1}%, and the chance of winning was {percent}%" in report
    )
    assert "March 2, to 1A, went ahead" in report


@pytest.mark.parametrize(
    ("condition", "failure"),
    [
        ({"held_by": "bob", "enemies_at_most": 2, "arriving_at_least": 4}, None),
        (
            {"held_by": ["me", "wild", "nobody"]},
            "you, the wild units or nobody to hold the area, and it was held by bob",
        ),
        ({"enemies_at_most": 1}, "the number standing was 2"),
        ({"held_by": "bob", "arriving_at_least": 5}, "the number that could arrive was 4"),
    ],
)
def test_a_failed_condition_is_told_with_its_value(siege, condition, failure):
    siege.play(ann={"card": "conquer", "march": [march("1A", **{"if": condition})]})
    assert ("ann" in siege.view()["areas"]["1A"].get("activated", [])) == (failure is None)
    assert (failure or "went ahead") in siege.report("ann")


def test_a_condition_is_judged_when_the_march_comes(game):
    game.start(areas={"HA": {"units": {"footman": 1}}, "EA": {"units": {"pegasus-rider": 1}}})
    plan = [march("1B", **{"if": {"held_by": "nobody"}}), march("1A", fallback=True)]
    first = {"card": "mobilize", "march": [{"to": "1B", "from": {"EA": "all"}}]}
    assert marches(check(game, march=plan))[0]["happens"]
    game.play(ann={"card": "conquer", "march": plan}, bob=first)
    assert game.view()["areas"]["1A"]["units"] == {"footman": 1}


def test_a_marchs_preferences_beat_the_standing_ones_for_that_march_only(game):
    areas = {
        "HA": {"units": {"footman": 1, "bowman": 1}},
        "1A": {"owner": "bob", "units": {"archer": 1}},
    }
    game.start(areas=areas, decks={"fate": [1, 15, 2]})
    standing = {"lose_first": ["footman"]}
    game.play(
        ann={"card": "conquer", "march": march("1A", lose_first="bowman"), "standing": standing}
    )
    assert game.view()["areas"]["HA"]["routed"] == {"footman": 1}
    assert "first on your footmen." in game.report("ann").partition("Your standing orders")[2]


def test_check_and_run_agree_on_which_files_are_rejected(game, rough_odds):
    done("new", game.path, "--player=ann", "--player=bob", "--seed=agree", "--years=3")
    chance, seen = Stream(b"agree"), set()
    while "winner" not in game.view():
        verdicts = {}
        for name in ("ann", "bob"):
            report = game.file(name, "report.json")
            text = toml_text(random_orders(read_view(report.read_bytes(), ""), chance))
            file = game.write(f"{name}.toml", mangled(text, chance) if chance.below(2) else text)
            verdicts[name] = pbem("check", file, "--report", report).status == 0
        done("run", game.path, "--allow-missing")
        absent = {event["player"] for event in game.view()["events"] if event["kind"] == "absent"}
        assert absent == {name for name, valid in verdicts.items() if not valid}
        seen |= set(verdicts.values())
    assert seen == {True, False}


def test_the_schema_is_shipped_and_fits_the_examples():
    assert (ROOT / "docs/orders.schema.json").read_text("utf-8") == done("schema"), "run: make docs"
    schema = json.loads(done("schema"))
    jsonschema.Draft202012Validator.check_schema(schema)
    validator = jsonschema.Draft202012Validator(schema)
    files = [tomllib.loads(file.read_text("utf-8")) for file in ROOT.glob("examples/*/orders/*/*")]
    assert files
    for orders in files + [s.tables["ann"] for s in whole_game(2, "schema") if "ann" in s.tables]:
        validator.validate(orders)
    good = {"turn": 1, "card": 3}
    assert validator.is_valid(good)
    for bad in ({"card": "charge"}, {"marhc": []}, {"march": [march("1A", parley=7)]}):
        assert not validator.is_valid(good | bad)
