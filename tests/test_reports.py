"""What a report tells its reader."""

import re
import tomllib
from xml.etree import ElementTree

import pytest

from pbem.engine.views import view_of
from pbem.orders.reader import parse_orders, read_orders
from pbem.reports.rendering import documents, order_form
from tests.support.driving import done
from tests.support.sweeps import sampled
from tests.support.whole_games import play_by_files, whole_game

NASTY = '<script>x</script> | ]]> *a* `b` "c" [d](e) &amp; 漢😀'


def march(to, **more):
    return {"to": to, "from": {"HA": "all"}, **more}


def test_a_battle_is_told_card_by_card(game):
    game.start(
        areas={"HA": {"units": {"footman": 2}}, "1A": {"units": {"beastman": 1}}},
        decks={"fate": [15, 16]},
    ).play(ann={"card": "conquer", "march": [march("1A")]})
    told = [
        "You played Conquer (3), with supremacy",
        "The wild beastman drew damage 1 (card 15).",
        "You lost a footman.",
        "Your footman drew damage 1 (card 16).",
        "The wild units lost a beastman.",
        "You won, by strength 1 to 0.",
    ]
    assert re.search(".*".join(map(re.escape, told)), game.report("ann"), re.DOTALL)
    assert "ann won, by strength 1 to 0." in game.report("bob")


def test_each_order_has_its_outcome_and_its_reason(road):
    orders = {"card": "conquer", "march": [march("1D"), march("1C"), march("1A"), march("1B")]}
    road.play(ann=orders | {"recruit": {"dials": ["ore"]}}, bob={"fortify": {"build": "1D"}})
    ann = road.report("ann")
    assert "March 1, to 1D, did not happen" in ann
    assert "Without 3 footmen from HA: too far" in ann
    assert "Without a knight from HA: the way was barred" in ann
    assert "March 3, to 1A, went ahead with 3 footmen and a knight" in ann
    assert "March 4, to 1B, was not tried: your card had no march left" in ann
    assert "a card that you did not play" in ann
    assert "(1D): you did not control that area" in road.report("bob")
    assert "March 1" not in road.report("bob")


def test_fallbacks_form_a_chain(road):
    marches = [march("1D"), march("1A", fallback=True), *[march("1B", fallback=True)] * 2]
    ann = road.play(ann={"card": "mobilize", "march": marches}).report("ann")
    assert "March 2, to 1A, went ahead" in ann
    assert "March 4, to 1B, was not tried: it was a fallback" in ann


def test_a_default_is_told_with_the_order_that_changes_it(game):
    game.start(next_turn=4, areas={"HA": {"units": {"footman": 3, "knight": 1}}}).play()
    assert "a footman starved, rather than a knight" in game.report("ann")
    assert "set `starve_first` under `[standing]`" in game.report("ann")


def test_standing_orders_are_kept_key_by_key_until_withdrawn(road):
    road.play(
        ann={"standing": {"lose_first": ["knight"], "retreat_to": ["HA"], "sacrifice": "never"}}
    )
    road.play(
        ann={"standing": {"retreat_to": [], "rout_first": ["bowman"], "sacrifice": "default"}}
    )
    road.play()
    kept = {"lose_first": ["knight"], "rout_first": ["bowman"]}
    assert road.view("ann")["players"]["ann"]["standing"] == kept
    assert "standing" not in road.view("bob")["players"]["ann"]


def test_the_map_shows_what_is_in_an_area(game):
    home = {
        "units": {"footman": 2},
        "routed": {"knight": 1},
        "stronghold": "damaged",
        "rune": "real",
    }
    more = {"yields": {"ore": 2}, "activated": ["bob"], "borders": {"e": "water"}}
    game.start(next_turn=2, areas={"HA": home | more, "1A": {"city": {"influence": 1}}})

    assert symbols(game, "ann", "HA") == {
        "seat",
        "home",
        "triangle",
        "rectangle",
        "damaged",
        "ore",
        "token",
        "real",
    }
    assert symbols(game, "bob", "HA") ^ symbols(game, "ann", "HA") == {"hidden", "real"}
    assert symbols(game, "bob", "1A") == {"city"}


def symbols(game, viewer, code):
    groups = ElementTree.parse(game.file(viewer, "map.svg")).getroot().iterfind(".//{*}g")
    group = next(group for group in groups if group.findtext("{*}g/{*}text") == code)
    return {use.get("href")[1:] for use in group.findall(".//{*}use")}


def test_the_map_shows_the_seasons_marches_battles_and_ice(game):
    game.start(
        next_turn=3,
        areas={
            "HA": {"units": {"footman": 3}},
            "1A": {"units": {"giant": 1}, "borders": {"e": "water"}},
        },
    )
    assert '"#ice"' not in game.file("ann", "map.svg").read_text("utf-8").partition("</defs>")[2]
    drawn = game.play(ann={"card": "conquer", "march": [march("1A")]}).file("bob", "map.svg")
    assert "battle" in symbols(game, "bob", "1A")
    assert all(f">{key}<" in drawn.read_text("utf-8") for key in ("march", "frozen water"))


def test_a_rune_is_remembered_until_it_may_have_moved(game):
    held = {"owner": "bob", "units": {"archer": 1}}
    game.start(
        next_turn=2,
        heroes={"maren": {"owner": "ann", "area": "1C"}},
        areas={"EA": {"yields": {"food": 1}}, "1C": held | {"rune": "real"}, "1D": held},
    )
    game.play(ann={"hero": {"name": "maren", "to": "1A"}}, bob={"card": "harvest"})
    assert "real, when seen in turn 2" in game.play(bob={"card": "recruit"}).report("ann")
    assert "seen-real" in symbols(game, "ann", "1C")
    assert "when seen" not in game.report("public")
    game.play(bob={"fortify": {"runes": ["1C", "1D"], "swap": False}})
    assert "when seen" not in game.report("ann")


@pytest.mark.parametrize(
    ("bobs", "warned"),
    [
        ({"1B": {"units": {"archer": 2}}}, True),
        ({"1C": {"units": {"archer": 2}}}, False),
        ({"1C": {"units": {"pegasus-rider": 2}}}, True),
        ({"1B": {"units": {"archer": 2}, "activated": ["bob"]}}, False),
        ({"1B": {"units": {"archer": 2}, "borders": {"w": "mountain"}}}, False),
    ],
)
def test_a_rune_within_an_enemys_reach_is_pointed_out(game, bobs, warned):
    game.start(next_turn=2, areas={"HA": {"rune": "real"}} | bobs)
    assert ("Your rune in HA can be reached by bob with 2 units" in game.report("ann")) == warned


def test_the_report_opens_with_what_matters(road):
    road.edit("game.toml", "send_to", 'deadline = { every = "3 days", zone = "UTC" }\nsend_to')
    road.play(ann={"card": "recruit"}).play(ann={"card": "conquer", "march": [march("1A")]})
    top = road.report("ann").partition("## What happened")[0]
    assert "You took 1A." in top
    assert "1 real rune, 2 areas" in top
    assert re.search(r"turn 3, the autumn of year 1, by \w+day \d", top)
    assert "Rally Support and Acquire Power still have supremacy" in top
    assert "- **M1.** An attack" in road.report("ann")


def test_users_text_stays_text(game):
    game.start(
        areas={
            "HA": {"name": NASTY + "\x1b[31m"},
            '<"b">': {"hex": [0, 1]},
            "1A": {"owner": "ann", "units": {"footman": 1}},
        }
    )
    done("history", game.path, site := game.path.with_name("site"))
    done("map", game.path, site / "map.png")
    for page in (game.file("ann", "report.html"), site / "index.html", site / "turn-00.html"):
        assert "<script>" not in page.read_text("utf-8")
    assert NASTY in "".join(ElementTree.parse(game.file("ann", "map.svg")).getroot().itertext())
    assert r"\<script\>x\</script\> \| \]\]\> \*a\* \`b\`" in game.report("ann")
    assert "\x1b" not in game.report("ann")
    assert tomllib.loads(uncommented(game.file("ann", "orders.toml").read_text("utf-8")))


def uncommented(form):
    return re.sub(r"(?m)^# (?!----)", "", form)


@pytest.mark.parametrize("players", [2, 4])
def test_every_form_is_valid_as_it_stands_and_with_its_examples(players):
    examples, seasons = set(), list(whole_game(players, 11))
    drawn = sampled(range(len(seasons)), 6, players, kind=lambda number: number % 4)
    for number, season in enumerate(seasons):
        for name in season.before.in_play:
            view = view_of(season.before, name)
            if number in drawn or season is seasons[-1]:
                assert len(documents(view)["report.html"].encode()) < 300_000
            form = order_form(view)
            for text in (form, uncommented(form)):
                assert read_orders(parse_orders(text.encode(), name), view).turn == view.next_turn
            examples |= tomllib.loads(uncommented(form)).keys()
    assert {"march", "recruit", "fortify", "standing"} <= examples


def test_four_players_go_from_new_to_a_winner_through_files(game):
    assert play_by_files(game.path, players=4, years=2).view()["winner"]
    assert "The game is over" in game.report("public")
    assert game.verdict()["verdict"] == "verified"


def test_a_rivals_card_against_me_is_in_my_headlines(game):
    raid = {"card": "burn-the-stores", "resource": "food"}
    game.start(next_turn=23, players={"bob": {"tactics": ["burn-the-stores"]}}).play(
        bob={"tactic": raid}
    )
    top = game.report("ann").partition("## What happened")[0]
    assert "Your food dial fell to 1. That was bob's Burn the Stores." in top
    assert "This is the last turn" in top


@pytest.mark.parametrize(("card", "warned"), [("a-mild-winter", False), ("walls-of-ice", True)])
def test_the_warning_of_hunger_allows_for_the_event(game, card, warned):
    army = {"HA": {"units": {"footman": 5}}}
    game.start(next_turn=4, rules={"events": True}, season_card=card, areas=army)
    assert ("will starve" in game.report("ann")) == warned


@pytest.mark.parametrize(
    ("orders", "told"),
    [
        ({"card": "harvest", "harvest": {"collect": {"HA": "ore"}}}, "no resources development"),
        ({"card": "rally-support", "rally-support": {"keep": "wren"}}, "no hero came"),
        ({"card": "conquer", "march": march("1A", leave={"1D": {"knight": 1}})}, "not take anyone"),
        ({"card": "strategize", "march": march("1A", parley=1)}, "Strategize steps only"),
        ({"event": {"bid": 1}}, "there was no event"),
        ({"setup": {"decoy": "HA"}}, "(S10)"),
        ({"starve": {"HA": {"knight": 1}}}, "only in winter"),
    ],
)
def test_no_order_is_dropped_in_silence(road, orders, told):
    assert told in road.play(ann=orders).report("ann")


def test_messages_reach_only_those_they_are_for(road):
    road.play(
        ann={
            "message": [{"to": "bob", "text": f"# Peace\n{NASTY}"}, {"to": "all", "text": "Hello"}]
        }
    )
    assert r"> \# Peace" in road.report("bob")
    assert "<script>" not in road.file("bob", "report.html").read_text("utf-8")
    assert "Hello" in road.report("public")
    assert "Peace" not in road.report("public")


def test_the_form_asks_for_just_what_the_season_needs(game):
    done("new", game.path, "--player=ann", "--player=bob", "--seed=form")
    for turn in range(1, 9):
        view = game.view("ann")
        form = tomllib.loads(uncommented(game.file("ann", "orders.toml").read_text("utf-8")))
        assert ("setup" in form) == (turn == 1)
        assert ("hero" in form) == (view["season"] == "summer")
        assert ("bid" in form.get("event", {})) == (
            "bid" in view["pack"]["seasons"][view["season_card"]]
        )
        game.play()
