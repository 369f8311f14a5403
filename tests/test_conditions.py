"""What `pbem check` says of conditions, second cards, fallbacks and strongholds."""

import json

import pytest

from pbem.engine.views import view_of
from pbem.forecast.checking import check_orders
from tests.support.driving import done
from tests.support.whole_games import scenario

pytestmark = pytest.mark.usefixtures("no_pages", "rough_odds")

ARMY = {"HA": {"units": {"footman": 3}}}
BID = {"next_turn": 4, "rules": {"events": True}, "season_card": "the-scholars-conclave"}
SUMMER = {"next_turn": 2, "heroes": {"maren": {"owner": "ann", "area": "1A"}}}
MARCH = '[[march]]\nto = "1A"\nfrom.HA = "all"\n'
FOUR = {code: {"owner": "ann", "stronghold": "intact"} for code in ("HA", "1B", "1C", "1D")}


def check(text, card="conquer", **changes):
    ann = {"influence": 2, "tactics": ["blackmail", "hidden-paths"]}
    position = scenario(
        **{"areas": ARMY, "players": {"ann": ann, "bob": {"influence": 3}}} | changes
    )
    raw = f'turn = {position.next_turn}\ncard = "{card}"\n{text}'.encode()
    return check_orders(raw, "ann.toml", view_of(position, "ann")).as_json()


def said(verdict):
    assert verdict["ok"], verdict["errors"]
    return [line for step in verdict["steps"] for line in (step["text"], *step["details"])]


def found(problems):
    return [(each["id"], each["line"]) for each in problems]


@pytest.mark.parametrize(
    ("text", "mistake"),
    [
        ('[second-card]\ncard = "harvest"', ("no-condition", 3)),
        ("[second-card]\nif.won_bid = true", ("missing", 3)),
        ('[second-card]\ncard = 4\nif.revealed.bob = "recruit"', ("not-yet-revealed", 5)),
        (
            '[second-card]\ncard = 2\nif.won_bid = true\n[[second-card.march]]\nto = "1A"',
            ("nobody-goes", 6),
        ),
        ('[[hero]]\nname = "maren"\nif.revealed.bob = 3', ("not-yet-revealed", 5)),
        ('[[tactic]]\ncard = "hidden-paths"\nif.revealed.bob = 3', ("not-yet-revealed", 5)),
        ('[[tactic]]\ncard = "blackmail"\nif.held_by = "bob"', ("only-for-a-march", 5)),
        ('[[hero]]\nname = "maren"\n[[hero]]\nname = "maren"', ("hero-twice", 5)),
        (MARCH + "if.revealed.ann = 3", ("own-card-revealed", 6)),
        (MARCH + "if.holder.1B = []", ("names-nobody", 6)),
        (MARCH + 'if.holder = "bob"', ("not-a-table-of-names", 6)),
        (MARCH + 'if.holder.9Z = "bob"', ("no-such-name", 6)),
        (MARCH + "if.threat_at_least.HA = 3\nif.threat_at_most.HA = 2", ("never-holds", 6)),
        (MARCH + "parley_per.footman = 1", ("never-wild", 6)),
        ('[fortify]\ngive_up = "HA"', ("nothing-to-give-up-for", 4)),
    ],
)
def test_a_mistake_is_told_at_its_line(text, mistake):
    errors = check(text, **SUMMER)["errors"]
    assert found(errors) == [mistake]
    assert errors[0]["fix"]


def test_a_second_card_must_be_in_hand():
    players = {"ann": {"played": ["harvest"]}}
    verdict = check("[second-card]\ncard = 4\nif.won_bid = true", next_turn=2, players=players)
    assert found(verdict["errors"]) == [("card-played", 4)]


def test_a_second_card_may_be_typed_loosely():
    text = (
        "[Second Card]\nCard: conquer\nif.won bid = no\n[second card.march]\nto = 1a\nfrom.ha = all"
    )
    assert "March 1, to 1A, goes ahead with 3 footmen." in said(check(text, "harvest"))


def test_each_card_is_foretold_and_an_order_that_serves_one_is_no_oversight():
    text = '[event]\nbid = 2\n[[tactic]]\ncard = "blackmail"\nwith = "conquer"\n'
    text += '[second-card]\ncard = "conquer"\nif.won_bid = true\n'
    verdict = check(text + MARCH.replace("[[", "[[second-card."), "harvest", **BID)
    wanted = [
        "Your second card, Conquer, takes the place of Harvest if, at the reveal, you win the bid.",
        "If you win the bid: It is played.",
        "With your first card: You play Harvest, which has supremacy.",
        "With your second card: You play Conquer, which has supremacy.",
        "You play the tactics card Blackmail.",
        "March 1, to 1A, goes ahead with 3 footmen.",
    ]
    assert [line for line in said(verdict) if line in wanted] == wanted
    assert verdict["warnings"] == []
    assert [step.get("under") for step in verdict["steps"] if "march" in step] == ["second-card"]


def test_a_second_card_that_only_rivals_can_bring_about_is_checked_too():
    text = '[second-card]\ncard = "fortify"\nif.holder.1A = "bob"\n'
    verdict = check(text + '[second-card.fortify]\nrepair = "HA"', "harvest")
    why = "your condition is that 1A is held by bob, but it is held by nobody."
    assert f"As things stand it is not played: {why}" in said(verdict)
    assert found(verdict["warnings"]) == [("comes-to-nothing", 7)]


def test_a_march_under_the_ordinary_heading_is_not_the_second_cards():
    verdict = check(f"[second-card]\ncard = 2\nif.won_bid = false\n{MARCH}")
    assert found(verdict["warnings"]) == [("second-card-idle", 4)]
    assert "[[second-card.march]]" in verdict["warnings"][0]["fix"]


def test_each_card_that_a_rival_may_reveal_is_foretold():
    other = MARCH.replace("1A", "1B") + "fallback = true\n"
    tactic = '[[tactic]]\ncard = "blackmail"\nif.revealed.bob = [4, 5]'
    verdict = check(f"{MARCH}if.revealed.bob = [4, 5]\n{other}{tactic}")
    assert {
        "If bob reveals Harvest or Recruit: March 1, to 1A, goes ahead with 3 footmen.",
        "If bob reveals Harvest or Recruit: You play the tactics card Blackmail.",
        "If bob reveals any other card: March 2, to 1B, goes ahead with 3 footmen.",
    } <= {*said(verdict)}
    assert verdict["warnings"] == []


def test_at_a_question_the_forecast_knows_the_bid_and_the_cards(game):
    areas = ARMY | {"EA": {"units": {"archer": 1}}}
    rules = {"events": True, "ask": ["turn"]}
    game.start(**BID | {"rules": rules}, areas=areas, players={"ann": {"influence": 1}})
    game.send("ann", "conquer", event={"bid": 1})
    game.send("bob", "strategize", march=[{"to": "1D", "from": {"EA": "all"}}])
    done("run", game.path)
    asked = {"won_bid": True, "revealed": {"bob": "strategize"}}
    file = game.answer("ann", march=[{"to": "1A", "from": {"HA": "all"}, "if": asked}])
    verdict = done("check", file, "--report", game.file("ann", "report.json"), "--json")
    assert "March 1, to 1A, goes ahead with 3 footmen." in said(json.loads(verdict))


def test_the_form_of_a_question_keeps_the_second_card_and_the_season_verifies(game):
    rules = {"events": True, "ask": ["card"]}
    game.start(**BID | {"rules": rules}, areas=ARMY, players={"ann": {"influence": 1}})
    march = {"to": "1A", "from": {"HA": "all"}}
    second = {"card": "conquer", "if": {"won_bid": True}, "march": [march]}
    game.send("ann", "harvest", event={"bid": 1}, **{"second-card": second})
    game.send("bob")
    done("run", game.path)
    form = game.file("ann", "orders.toml")
    verdict = json.loads(done("check", form, "--json"))
    assert "As things stand that holds, so it is played." in said(verdict)
    game.write("ann.toml", form.read_bytes())
    done("run", game.path, "--allow-missing")
    assert game.view()["areas"]["1A"]["owner"] == "ann"
    done("verify", game.path)


def test_a_heros_fallback_is_foretold_and_checked():
    errand = '[[hero]]\nname = "maren"\nto = "{}"\nfallback = {}\n'.format
    text = errand("EA", "false") + errand("HA", "true") + errand("1D", "true")
    verdict = check(text, "harvest", **SUMMER)
    first, _, second, *_ = said(verdict)
    assert "is not followed: it is too far" in first
    assert second.endswith("goes from 1A to HA.")
    assert found(verdict["warnings"]) == [("fallback-barred", 11)]


def test_a_parley_is_foretold_at_its_price():
    verdict = check(
        MARCH + "parley_per.beastman = 1", areas=ARMY | {"1A": {"units": {"beastman": 3}}}
    )
    assert any(line.startswith("You pay 2 influence to parley") for line in said(verdict))
    assert found(verdict["warnings"]) == [("parley-underpaid", 6)]


@pytest.mark.parametrize(
    ("key", "told"),
    [
        ("raze = true", "If you win, you raze the stronghold."),
        ('give_up = "1C"', "If you win, you give up your stronghold in 1C to hold this one."),
        ("", "If you win, you have no stronghold left to put there."),
    ],
)
def test_what_becomes_of_a_captured_stronghold_is_foretold(key, told):
    areas = FOUR | {"HA": FOUR["HA"] | ARMY["HA"], "1A": {"owner": "bob", "stronghold": "damaged"}}
    assert any(line.startswith(told) for line in said(check(MARCH + key, areas=areas)))


def test_a_stronghold_that_is_given_up_to_build_is_foretold():
    areas = FOUR | {"1A": {"owner": "ann", "units": {"footman": 1}}}
    lines = said(check('[fortify]\nbuild = "1A"\ngive_up = "1C"', "fortify", areas=areas))
    assert lines[1:3] == [
        "You give up your stronghold in 1C.",
        "You give up 1C, where none of your faction stays.",
    ]


def test_a_second_card_is_read_whole_from_a_reply_and_its_game_verifies(game):
    game.start(areas=ARMY)
    form = game.file("ann", "orders.toml").read_text("utf-8")
    text = 'turn = 1\ncard = "harvest"\n[second-card]\ncard = "conquer"\nif.won_bid = false\n'
    text += MARCH.replace("[[", "[[second-card.")
    quotation = "".join(f"> {line}\n" for line in form.splitlines())
    game.write("ann.toml", f"Here they are.\n\n{text}\nOn Monday, pbem wrote:\n{quotation}")
    game.send("bob")
    done("run", game.path)
    assert game.view()["areas"]["1A"]["owner"] == "ann"
    done("verify", game.path)
