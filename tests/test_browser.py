"""The report and its order builder, in headless Chromium."""

import json
import re
import tomllib
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.support.browsing import IN_A_BROWSER
from tests.support.driving import done

NASTY = "<script>x</script> | ]]> \"a\" 'b' \\n\n<!-- 漢😀"

pytestmark = IN_A_BROWSER


class Builder:
    def __init__(self, page, game):
        self.page, self.game = page, game
        page.faults.clear()
        page.goto(game.file("ann", "report.html").as_uri())

    def click(self, *steps):
        """Each step is the start of a control's label. The last such control is taken."""
        for step in steps:
            text, form = re.compile(f"^{re.escape(step)}"), self.page.locator("#builder")
            named = form.locator("label > span, label.all, button, summary").filter(has_text=text)
            named.or_(form.get_by_label(step, exact=True)).locator("visible=true").last.click()
        return self

    @property
    def text(self):
        return self.page.locator(".file").text_content()

    def checked(self):
        """The orders, less their heading, once `pbem check` has found nothing to say."""
        assert self.page.locator(".status").text_content() == "Ready to send."
        file = self.game.write("ann.toml", self.text)
        said = json.loads(done("check", file, "--game", self.game.path, "--json"))
        assert (said["warnings"], said["repairs"], self.page.faults) == ([], [], [])
        orders = tomllib.loads(self.text)
        assert all(orders.pop(key) for key in ("game", "turn", "player", "key", "card"))
        return orders


def realm(game, **changes):
    areas = {
        "HA": {"units": {"footman": 2, "knight": 1}, "stronghold": "damaged", "rune": "real"},
        "1A": {"owner": "ann", "units": {"bowman": 1}, "city": {"influence": 2}},
        "1B": {"units": {"beastman": 1}},
        "2A": {"hex": [0, 1], "owner": "ann", "units": {"footman": 1}, "yields": {"wood": 2}},
        "2B": {"hex": [-1, 1]},
    }
    heroes = {"maren": {"owner": "ann", "area": "HA"}}
    return game.start(
        **{"players": {"ann": {"influence": 4}}, "areas": areas, "heroes": heroes} | changes
    )


CARDS = {
    "1 Strategize": (
        ["Add a step", "1A (", "More: Knight", "Maren"],
        {"march": [{"to": "1A", "from": {"HA": {"knight": 1}}, "heroes": ["maren"]}]},
    ),
    "2 Mobilize": (
        [
            "2B (",
            "More: Knight",
            "Add a march",
            "1B (",
            "More: Bowman",
            "More: Influence to parley with",
        ],
        {
            "march": [
                {"to": "2B", "from": {"HA": {"knight": 1}}},
                {"to": "1B", "from": {"1A": {"bowman": 1}}, "parley": 1},
            ]
        },
    ),
    "3 Conquer": (
        ["1B (", "More: Knight", "March only if", "40%", "Add a fallback", "2B (", "More: Knight"],
        {
            "march": [
                {"to": "1B", "from": {"HA": {"knight": 1}}, "if": {"odds_at_least": 40}},
                {"fallback": True, "to": "2B", "from": {"HA": {"knight": 1}}},
            ]
        },
    ),
    "4 Harvest": (["Diplomat"], {"harvest": {"develop": "diplomat"}}),
    "5 Recruit": (["Ore:", "Wood:"], {"recruit": {"dials": ["ore", "wood"]}}),
    "6 Rally Support": (
        ["2 influence", "Pay 1 to see"],
        {"rally-support": {"take": {"1A": "influence"}, "hire": 1}},
    ),
    "7 Acquire Power": (
        ["Marshal", "More: Pay", "More: Pay"],
        {"acquire-power": {"title": "marshal", "pay": 2}},
    ),
    "8 Fortify": (
        ["2A", "HA", "Swap two", "HA (real", "1A (no"],
        {"fortify": {"build": "2A", "repair": "HA", "swap": True, "runes": ["HA", "1A"]}},
    ),
}


@pytest.mark.parametrize("card", CARDS)
def test_each_card_is_ordered_by_clicking(tab, game, card):
    steps, orders = CARDS[card]
    assert Builder(tab, realm(game)).click(card, *steps).checked() == orders


def test_a_summer(tab, game):
    heroes = {"maren": {"owner": "ann", "area": "HA"}, "gorrow": {"owner": "bob", "area": "1B"}}
    players = {"bob": {"faction": "orcs"}}
    builder = Builder(tab, realm(game, next_turn=2, heroes=heroes, players=players))
    duel = {"name": "maren", "do": "move", "to": "1B", "then": "duel", "target": "gorrow"}
    assert builder.click("4 Harvest", "Move", "1B (duel", "Duel Gorrow").checked() == {
        "hero": [duel]
    }
    assert builder.click("Train", "2 wisdom").checked()["hero"][0]["train"] == ["wisdom"] * 2


def test_a_bid_and_a_winter(tab, game):
    hungry = {"ann": {"influence": 2, "dials": {"food": 2}}}
    realm(
        game, next_turn=4, rules={"events": True}, season_card="the-pedlars-relic", players=hungry
    )
    builder = Builder(tab, game).click(
        "4 Harvest", *["More: Your bid"] * 3, "Who starves", "More: Knight"
    )
    assert builder.checked() == {"event": {"bid": 2}, "starve": {"HA": {"knight": 1}}}


def test_the_set_up_tactics_and_standing_orders(tab, game):
    ann = {"tactics": ["ambush"], "standing": {"lose_first": ["knight"], "autumn": "tactics"}}
    builder = Builder(tab, realm(game, setup_open=True, players={"ann": ann}))
    assert builder.click("5 Recruit").checked() == {}
    builder.click("Remake", "HA", "Play it", "When I defend", "In battle", "Ambush, when I am")
    tab.get_by_role("group", name="Lose first").get_by_text("Knight").click()
    assert builder.checked() == {
        "setup": {"hero_at": "HA"},
        "tactic": [{"card": "ambush", "when": ["defending"]}],
        "standing": {"lose_first": [], "tactic": [{"card": "ambush", "when": ["outnumbered"]}]},
    }


def test_only_units_that_can_arrive_are_offered_and_none_twice(tab, game):
    builder = Builder(tab, realm(game)).click("2 Mobilize")
    assert tab.locator(".picker .offered").count() == 5  # nothing that lies behind the beastman
    assert tab.get_by_role("button", name="Download").is_disabled()
    tab.locator('.picker [data-area="2B"]').click()
    assert tab.locator(".status").text_content() == "March 1: Say who goes."
    builder.click("More: Knight", "Add a march", "1B (", "More: Knight", "More: Bowman")
    assert builder.checked()["march"][1]["from"] == {"1A": {"bowman": 1}}
    assert not tab.get_by_role("button", name="Add a march").is_visible()


def test_a_second_march_can_follow_the_first_and_a_card_can_free_an_army(tab, game):
    areas = {
        "HA": {"units": {"footman": 7, "knight": 1}, "activated": ["ann"]},
        "1A": {"units": {"beastman": 1}},
    }
    realm(game, next_turn=3, areas=areas, players={"ann": {"tactics": ["fresh-horses"]}})
    builder = Builder(tab, game).click("2 Mobilize", "Play it", "1A (", *["More: Footman"] * 3)
    assert builder.click("Add a march", "1C (", "More: Knight").checked()["march"][1]["to"] == "1C"


def test_it_works_by_keyboard(tab, game):
    builder = Builder(tab, realm(game))
    tab.locator(".hand input").first.focus()
    for key in [*["ArrowDown"] * 4, "Tab", "Enter"]:
        tab.keyboard.press(key)
    assert builder.checked() == {"recruit": {"dials": ["food"]}}


def test_any_text_stays_text_and_the_orders_can_be_sent_three_ways(tab, game):
    realm(
        game, areas={"HA": {"name": NASTY, "units": {"footman": 1}}, '"</script>': {"hex": [0, 1]}}
    )
    game.edit("game.toml", 'send_to = ""', 'send_to = "Mo <mo+war@example.org>"')
    game.play(bob={"message": {"to": "ann", "text": NASTY + "\x1b"}})
    builder = Builder(tab, game).click(
        "3 Conquer", '"</script>', " Everyone", "Write a message", "bob"
    )
    assert tab.locator("blockquote p").text_content() == NASTY + "\ufffd"
    tab.locator("textarea").fill(NASTY)
    assert builder.checked()["message"] == [{"to": ["bob"], "text": NASTY}]

    with tab.expect_download() as download:
        builder.click("Download")
    assert download.value.path().read_text("utf-8") == builder.text
    tab.evaluate("void (navigator.clipboard.writeText = async (text) => (window.copied = text))")
    assert builder.click("Copy").page.evaluate("window.copied") == builder.text
    tab.evaluate("void (onclick = (e) => e.target.href && (window.link = e.target.href, false))")
    link = urlsplit(builder.click("Open a mail").page.evaluate("window.link"))
    assert link.path == "mo%2Bwar@example.org"
    assert parse_qs(link.query)["body"] == [builder.text.replace("\n", "\r\n")]


def test_a_phone_without_javascript_gets_the_whole_report(browser, game):
    done("new", game.path, "--seed=phone", *(f"--player={name}" for name in ("ann", "bob", "cat")))
    done("run", game.path, "--allow-missing")
    page = browser.new_page(viewport={"width": 390, "height": 844}, java_script_enabled=False)
    page.goto(game.file("ann", "report.html").as_uri())
    due = page.locator(".due").bounding_box()
    assert due["y"] + due["height"] < 844
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert all(
        page.locator(part).is_visible() for part in ("#map", ".chapter >> nth=0", ".by-hand")
    )
