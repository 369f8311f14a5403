"""The report, and each part of its order builder, in headless Chromium."""

from urllib.parse import parse_qs, urlsplit

import pytest

from tests.support.browsing import IN_A_BROWSER, watched
from tests.support.building import Builder, realm
from tests.support.driving import Game, done

NASTY = "<script>x</script> | ]]> \"a\" 'b' \\n\n<!-- 漢😀"

pytestmark = IN_A_BROWSER

CARDS = {
    "1 Strategize": (
        ["Add a march", "@1A", "More: Knight", "Maren"],
        {"march": [{"to": "1A", "from": {"HA": {"knight": 1}}, "heroes": ["maren"]}]},
    ),
    "2 Mobilize": (
        [
            "@2B",
            "More: Knight",
            "Add a march",
            "@1B",
            "More: Bowman",
            "1",
        ],
        {
            "march": [
                {"to": "2B", "from": {"HA": {"knight": 1}}},
                {"to": "1B", "from": {"1A": {"bowman": 1}}, "parley": 1},
            ]
        },
    ),
    "3 Conquer": (
        [
            "@1B",
            "More: Knight",
            "March only if",
            "More: Enemies at most",
            "More: Enemies at most",
            "Add a fallback",
            "@2B",
            "More: Knight",
        ],
        {
            "march": [
                {"to": "1B", "from": {"HA": {"knight": 1}}, "if": {"enemies_at_most": 1}},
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
        ["2A", "HA", "Swap two", "HA, real", "1A, no"],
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
    assert builder.click("4 Harvest", "Move", "@1B", "Duel Gorrow").checked() == {"hero": [duel]}
    assert (
        builder.click("Train", "2 wisdom", within="Maren").checked()["hero"][0]["train"]
        == ["wisdom"] * 2
    )


def test_a_bid_and_a_winter(tab, game):
    hungry = {"ann": {"influence": 2, "dials": {"food": 2}}}
    realm(
        game, next_turn=4, rules={"events": True}, season_card="the-pedlars-relic", players=hungry
    )
    builder = Builder(tab, game).click("4 Harvest", *["More: Your bid"] * 2, "More: Knight")
    assert builder.checked() == {"event": {"bid": 2}, "starve": {"HA": {"knight": 1}}}


def test_tactics_and_standing_orders(tab, game):
    ann = {"tactics": ["ambush"], "standing": {"lose_first": ["knight"], "autumn": "tactics"}}
    builder = Builder(tab, realm(game, players={"ann": ann}))
    assert builder.click("5 Recruit").checked() == {}
    builder.click("Play it", "When I defend", "Standing", "In battle", "Ambush, when I am")
    tab.get_by_role("group", name="Lose first").get_by_text("Knight").click()
    assert builder.checked() == {
        "tactic": [{"card": "ambush", "when": ["defending"]}],
        "standing": {"lose_first": [], "tactic": [{"card": "ambush", "when": ["outnumbered"]}]},
    }


def test_only_units_that_can_arrive_are_offered_and_none_twice(tab, game):
    builder = Builder(tab, realm(game)).click("2 Mobilize")
    assert tab.locator(".picker .target").count() == 5  # nothing that lies behind the beastman
    assert tab.get_by_role("button", name="Download").is_disabled()
    assert builder.click("@2B").status == "March 1: Say who goes."
    builder.click("More: Knight", "Add a march", "@1B", "More: Bowman")
    assert builder.panel("March 2").get_by_label("More: Knight").count() == 0
    assert builder.checked()["march"][1]["from"] == {"1A": {"bowman": 1}}
    assert not tab.get_by_role("button", name="Add a march").is_visible()


def test_a_second_march_can_follow_the_first_and_a_card_can_free_an_army(tab, game):
    areas = {
        "HA": {"units": {"footman": 7, "knight": 1}, "activated": ["ann"]},
        "1A": {"units": {"beastman": 1}},
    }
    realm(game, next_turn=3, areas=areas, players={"ann": {"tactics": ["fresh-horses"]}})
    builder = Builder(tab, game).click("2 Mobilize", "Play it", "@1A", *["More: Footman"] * 3)
    assert builder.click("Add a march", "@1C", "More: Knight").checked()["march"][1]["to"] == "1C"


def test_everyone_and_a_name_exclude_each_other(tab, game):
    builder = Builder(tab, realm(game)).click("4 Harvest", "Write a message", "bob", "Everyone")
    tab.locator("textarea").fill("Peace?")
    assert builder.checked()["message"][0]["to"] == ["all"]
    assert builder.click("bob").checked()["message"][0]["to"] == ["bob"]

    builder.click("3 Conquer", "@2B", "More: Footman").click("Everyone there", within="March")
    assert builder.checked()["march"][0]["from"] == {"2A": "all"}
    builder.form.get_by_role("group", name="From HA").get_by_text("Everyone there").click()
    assert builder.click("Less: Knight").checked()["march"][0]["from"]["HA"] == {"footman": 2}


def test_a_long_message_is_counted_and_not_cut(tab, game):
    builder = Builder(tab, realm(game)).click("4 Harvest", "Write a message", "bob")
    tab.locator("textarea").focus()
    tab.keyboard.insert_text("😀" * 4001)
    assert builder.said(".counter") == ["Characters: 4001 of 4000"]
    assert "too long" in builder.status
    assert tab.get_by_role("button", name="Copy").is_disabled()
    tab.keyboard.press("Backspace")
    assert builder.checked()["message"][0]["text"] == "😀" * 4000


def test_marches_are_numbered_and_move_and_go_with_their_fallbacks(tab, game):
    builder = Builder(tab, realm(game)).click("2 Mobilize", "@2B", "More: Knight")
    builder.click("Add a fallback", "@2A", "More: Knight", "Add a march", "@1A", "More: Footman")

    def marches():
        return [(march["to"], "fallback" in march) for march in builder.checked()["march"]]

    builder.click("Move earlier: March 3")
    assert marches() == [("1A", False), ("2B", False), ("2A", True)]
    assert builder.said(".chain h3") == [
        "March 1",
        "March 2",
        "March 3, if march 2 does not happen",
    ]
    builder.click("Remove, with its fallbacks")
    assert marches() == [("1A", False)]
    builder.click("Undo")
    assert marches() == [("1A", False), ("2B", False), ("2A", True)]


def test_a_new_target_keeps_what_still_fits(tab, game):
    builder = Builder(tab, realm(game)).click(
        "3 Conquer", "@1B", "More: Knight", "More: Bowman", "2"
    )
    assert builder.click("@1A").checked()["march"] == [{"to": "1A", "from": {"HA": {"knight": 1}}}]


def test_resigning_needs_no_card(tab, game):
    builder = Builder(tab, realm(game)).click("3 Conquer", "Waiting, or leaving", "Resign")
    assert builder.orders == {"resign": True}
    assert builder.verdict()["ok"]
    assert "A bot plays your seat" in builder.status
    assert tab.get_by_role("button", name="Open a mail").is_enabled()


def test_the_draft_outlasts_reload_and_back_but_belongs_to_one_report(tab, game, tmp_path):
    """A browser restores a form's boxes by position, which once made a bid into a starving."""
    hungry = {"ann": {"influence": 2, "dials": {"food": 2}}}
    winter = {"next_turn": 4, "rules": {"events": True}, "season_card": "the-pedlars-relic"}
    builder = Builder(tab, realm(game, players=hungry, **winter))
    builder.click("3 Conquer", "@2B", "More: Knight", "More: Your bid")
    orders = builder.checked()
    assert orders["event"] == {"bid": 1}
    assert "starve" not in orders
    tab.reload()
    assert builder.checked() == orders
    tab.goto(game.file("bob", "report.html").as_uri())
    assert builder.orders == {}
    tab.go_back()
    assert builder.checked() == orders
    assert tab.get_by_label("Your bid", exact=True).input_value() == "1"
    assert game.view("ann")["key"] not in tab.evaluate("JSON.stringify(localStorage)")

    (tmp_path / "other").mkdir()
    namesake = realm(Game(tmp_path / "other" / "war"), next_turn=4)
    assert Builder(tab, namesake, afresh=False).orders == {}
    assert Builder(tab, game, afresh=False).checked() == orders
    assert game.amend("players.bob.influence = 1").status == 0
    assert Builder(tab, game, afresh=False).orders == {}


def test_it_works_and_says_so_where_nothing_can_be_stored(browser, game):
    page = watched(browser.new_page())
    page.add_init_script(
        "Storage.prototype.getItem = Storage.prototype.setItem = () => { throw Error() }"
    )
    builder = Builder(page, realm(game), afresh=False).click("5 Recruit", "Ore:")
    assert builder.checked() == {"recruit": {"dials": ["ore"]}}
    assert page.get_by_text("This browser keeps no draft").is_visible()


def test_on_the_smallest_phone_the_status_and_the_button_stay_in_sight(browser, game):
    page = watched(browser.new_page(viewport={"width": 320, "height": 568}))
    builder = Builder(page, realm(game))
    for step in ("2 Mobilize", "@1B", "More: Knight", "6", "Standing", "In battle", "Write a"):
        builder.click(step)
        for part in (".status", ".send .main"):
            box = page.locator(part).bounding_box()
            assert box["y"] >= 400
            assert box["y"] + box["height"] <= 568
        assert page.evaluate("document.documentElement.scrollWidth") <= 320
    assert not page.locator(".file").is_visible()


def test_it_works_by_keyboard(tab, game):
    builder = Builder(tab, realm(game))
    tab.locator(".hand button").first.focus()
    for key in [*["Tab"] * 4, "Enter", *["Tab"] * 4, "Space"]:
        tab.keyboard.press(key)
    assert builder.checked() == {"recruit": {"dials": ["food"]}}


def test_any_text_stays_text_and_the_orders_can_be_sent_three_ways(tab, game):
    realm(
        game, areas={"HA": {"name": NASTY, "units": {"footman": 1}}, '"</script>': {"hex": [0, 1]}}
    )
    game.edit("game.toml", 'send_to = ""', 'send_to = "Mo <mo+war@example.org>"')
    game.play(bob={"message": {"to": "ann", "text": NASTY + "\x1b"}})
    builder = Builder(tab, game).click(
        "3 Conquer", '@"</script>', "Everyone there", "Write a message", "bob"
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
    due = page.locator(".due > :first-child").bounding_box()
    assert due["y"] + due["height"] < 844
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert all(
        page.locator(part).is_visible() for part in ("#map", ".chapter >> nth=0", ".by-hand")
    )
