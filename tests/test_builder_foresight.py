"""What the attached builder can tell with no server: odds, warnings, and what earlier steps did."""

import pytest

from tests.support.browsing import IN_A_BROWSER
from tests.support.building import COMPLETE, Builder, realm

pytestmark = IN_A_BROWSER
EVENTS = {"rules": {"events": True}}


def causes(builder):
    return " ".join(warning["cause"] for warning in builder.verdict()["warnings"])


def test_it_never_says_ready_and_points_to_the_receipt(tab, game):
    builder = Builder(tab, realm(game)).click("5 Recruit")
    assert builder.status == COMPLETE
    assert tab.get_by_text("The receipt for your orders has the rest").is_visible()


def test_an_attack_below_its_condition_is_warned_of(tab, game):
    areas = {"HA": {"units": {"footman": 3}}, "1A": {"units": {"beastman": 3}}}
    builder = Builder(tab, realm(game, areas=areas)).click("3 Conquer", "@1A", "Everyone there")
    (step,) = (step for step in builder.verdict()["steps"] if "march" in step)
    tenths = int(builder.said(".badge")[0].partition("/")[0])
    assert step["attacker_wins_percent"] < 40
    assert abs(10 * tenths - step["attacker_wins_percent"]) <= 15
    assert (
        f"With everyone (3 units) you win a battle about {tenths} time" in builder.said(".odds")[0]
    )
    assert "expect this march to be called off" in builder.click("March only if", "70%").status


def test_a_condition_is_in_doubt_unless_everyone_goes(tab, game):
    areas = {"HA": {"units": {"footman": 8}}, "1A": {"units": {"beastman": 1}}}
    builder = Builder(tab, realm(game, areas=areas))
    builder.click("3 Conquer", "@1A", "More: Footman", "March only if", "70%")
    assert "may be lower than you ask for" in builder.status
    assert builder.click("Everyone there").status == COMPLETE
    assert "More enemies" in builder.click("More: Enemies at most").status


def test_a_parley_has_the_forecasts_odds_and_sees_the_bid(tab, game):
    ann = {"influence": 2, "tactics": ["gifts-and-promises"]}
    realm(game, **EVENTS, season_card="the-houndmasters-fair", players={"ann": ann})
    builder = Builder(tab, game).click("3 Conquer", "@1B", "More: Knight", "2")
    for steps in ([], ["Play it"]):
        (step,) = (step for step in builder.click(*steps).verdict()["steps"] if "march" in step)
        assert step["details"][0].startswith("You pay 2 influence to parley")
        assert builder.said(".odds")[-1] == step["details"][0]

    builder.click("More: Your bid", "More: Your bid")
    assert builder.warnings == ["March 1: You will have 0 influence, which is not enough for that."]
    assert "no influence to parley with" in causes(builder)
    assert builder.orders["march"][0]["parley"] == 2  # it does not become a battle unseen


def test_a_quest_has_the_forecasts_odds(tab, game):
    ann = {"quests": ["the-millers-debt"], "tactics": ["a-good-omen"]}
    heroes = {"maren": {"owner": "ann", "area": "1A"}}
    builder = Builder(tab, realm(game, next_turn=2, players={"ann": ann}, heroes=heroes))
    builder.click("4 Harvest", "Default (train)", "Move", "@1C")
    for cards, steps in ((2, []), (5, ["Play it"])):
        (step,) = (step for step in builder.click(*steps).verdict()["steps"] if "hero" in step)
        chance = f"{step['quest_percent']:.0f}%"
        assert builder.said(".odds") == [
            f"A test of wisdom with {cards} cards: it succeeds {chance} of the time."
        ]
    builder.click("Keep it").click("Nothing", within="Maren")
    assert builder.warnings[0].endswith(causes(builder))
    assert "does not try that quest" in builder.status


def test_a_march_sees_the_remade_set_up(tab, game):
    areas = {
        "HA": {"units": {"footman": 1}, "stronghold": "intact"},
        "HB": {"hex": [0, 1], "home": "ann"},
    }
    builder = Builder(tab, realm(game, setup_open=True, areas=areas))
    builder.click("3 Conquer", "@1A", "Everyone there", "Remake")
    tab.get_by_role("group", name="In HA").get_by_label("Less: Footman").click()
    assert "Footman: 1 still to place" in builder.status
    tab.get_by_role("group", name="In HB").get_by_label("More: Footman").click()
    assert "nobody there can go, as your orders stand" in builder.status
    assert "none of the units can get there" in causes(builder)

    tab.get_by_role("group", name="From HA").get_by_text("Everyone there").click()
    builder.click("More: Footman")
    tab.get_by_role("group", name="Your stronghold").get_by_role("button", name="HB").click()
    assert builder.checked() == {
        "setup": {"stronghold": "HB", "place": {"HB": {"footman": 1}}},
        "march": [{"to": "1A", "from": {"HB": {"footman": 1}}}],
    }
    builder.click("8 Fortify")
    assert builder.said(".panel[data-table=fortify] [data-value]") == ["HA"]


def test_a_second_march_sees_whom_the_first_took(tab, game):
    builder = Builder(tab, realm(game)).click("2 Mobilize", "@2B", "More: Knight", "Add a march")
    builder.click("@1A").panel("March 2").get_by_label("More: Footman").first.click()
    builder.panel("March 1").get_by_text("Everyone there").first.click()
    assert builder.warnings == ["March 2: Footman: you ask for 1, but earlier orders leave 0."]
    assert causes(builder)
    targets = builder.panel("March 2").locator("""[data-path='["to"]']""")
    assert targets.locator("""[data-key="1B"], [data-key='"1B"']""").count()
    assert not targets.locator("""[data-key="2B"], [data-key='"2B"']""").count()


def test_a_march_with_nobody_left_says_why(tab, game):
    home = {"HA": {"units": {"footman": 2}}, "HB": {"hex": [0, 1], "home": "ann"}}
    realm(game, setup_open=True, areas=home)
    builder = Builder(tab, game).click("2 Mobilize", "@1A", "Everyone there", "Add a march")
    assert "Nobody is left" in builder.panel("March 2").text_content()
    assert builder.status.startswith("March 2: Nobody is left")
    builder.click("5 Recruit", "Ore:")
    assert "Dials left to pick: 1." in builder.panel("Recruit").text_content()
    assert builder.click("Write a message").status == "Message 1: Say who gets it."
    builder.click("The moderator")
    assert builder.orders["message"] == [{"to": ["moderator"]}]


def test_hunger_and_the_events_choice_are_seen(tab, game):
    hungry = {"ann": {"dials": {"food": 3, "wood": 1, "ore": 1}}}
    realm(game, **EVENTS, next_turn=4, season_card="bitter-cold", players=hungry)
    builder = Builder(tab, game).click("8 Fortify", "2A")
    assert "building costs" in builder.status
    assert not builder.panel("Who starves").is_visible()
    builder.click("Shiver", "More: Knight")
    assert builder.checked()["starve"] == {"HA": {"knight": 1}}
    assert "Footman of" not in builder.panel("Who starves").text_content()
    builder.click("3 Conquer", "@1B")
    assert "Footman of 2" in builder.panel("March 1").text_content()
    assert builder.panel("March 1").get_by_label("More: Knight").count() == 0


def test_the_rough_odds_count_only_those_whom_winter_leaves(tab, game):
    areas = {"HA": {"units": {"footman": 8}}, "1A": {"units": {"beastman": 3}}}
    realm(game, next_turn=4, areas=areas, players={"ann": {"dials": {"food": 1}}})
    builder = Builder(tab, game).click("3 Conquer", "@1A", "Everyone there")
    assert builder.said(".odds") == [
        "With everyone (1 unit) you win a battle about 1 time in 10, or less."
    ]
    assert builder.panel("March 1").get_by_label("Footman", exact=True).input_value() == "1"


ROUTES = {
    "Forced March": ({}, "1C"),
    "Mountain Guides": ({"borders": {"e": "mountain"}}, "1A"),
    "Fresh Horses on HA": ({"activated": ["ann"]}, "1A"),
    "Sound the Rally on HA": ({"units": {}, "routed": {"footman": 1}}, "1A"),
}


@pytest.mark.parametrize("card", ROUTES)
def test_only_the_card_that_opens_the_route_is_named_and_offered(tab, game, card):
    home, target = ROUTES[card]
    hand = ["forced-march", "mountain-guides", "pontoons", "fresh-horses", "sound-the-rally"]
    areas = {"HA": {"units": {"footman": 1}} | home}
    realm(game, next_turn=3, areas=areas, players={"ann": {"tactics": hand}})
    builder = Builder(tab, game).click("3 Conquer", f"@{target}")
    named = card.partition(" on ")[0]
    assert builder.warnings == [f"March 1: You can get there only with {named}."]
    assert builder.said(".offer") == [f"Play {card}"]
    orders = builder.click("Play " + card, "More: Footman").checked()
    assert [order["card"] for order in orders["tactic"]] == [named.lower().replace(" ", "-")]


def test_supremacy_is_offered_for_a_second_march(tab, game):
    ann = {"played": ["harvest"], "tactics": ["seize-the-moment"]}
    builder = Builder(tab, realm(game, next_turn=3, players={"ann": ann}))
    builder.click("2 Mobilize", "@2B", "More: Knight", "Add a march", "@2A", "More: Bowman")
    assert "only with Seize the Moment" in builder.status
    builder.click("Play Seize the Moment").checked()
    assert [step["happens"] for step in builder.verdict()["steps"] if "march" in step] == [True] * 2


def test_conditions_that_can_never_hold_cannot_be_sent(tab, game):
    builder = Builder(tab, realm(game)).click("3 Conquer", "@1B", "More: Knight")
    builder.click("March only if", "Other conditions", "More: My influence, at least")
    builder.click("More: My influence, at most")
    assert (
        builder.status == "March 1: This can never hold: it asks for at least 1, and for at most 0."
    )
    assert tab.get_by_role("button", name="Copy").is_disabled()
    assert builder.click("More: My influence, at most").status == COMPLETE

    for key, units in (("threat_at_least", "3"), ("threat_at_most", "2")):
        threat = builder.form.locator(f""".chain [data-path='["if","{key}"]']""")
        threat.locator("select").first.select_option('"HA"')
        threat.get_by_role("button", name=units, exact=True).click()
    assert builder.status.endswith("at least 3, and for at most 2.")
    assert [error["id"] for error in builder.verdict()["errors"]] == ["never-holds"]


def test_a_preference_can_be_given_for_one_season(tab, game):
    builder = Builder(tab, realm(game)).click("5 Recruit", "For this season only")
    builder.click("The realm", "Never", within="For this season only")
    assert builder.checked() == {"this-season": {"raze": "never"}}


@pytest.mark.parametrize(
    ("standing", "routed", "named", "left"),
    [
        ({}, {}, [], {"footman": 1, "knight": 2}),
        ({}, {}, ["More: Knight"], {"footman": 2, "knight": 1}),
        ({"starve_first": ["knight"]}, {}, [], {"footman": 3}),
        ({}, {"footman": 1}, [], {"footman": 1, "knight": 2}),
    ],
)
def test_a_march_sees_who_starves_unnamed(tab, game, standing, routed, named, left):
    """Three are fed. The default starves the cheapest, and of each type the routed first (Y8)."""
    areas = {"HA": {"units": {"footman": 3, "knight": 2}, "routed": routed}, "1A": {}}
    ann = {"dials": {"food": 3}, "standing": standing}
    builder = Builder(tab, realm(game, next_turn=4, areas=areas, players={"ann": ann}))
    builder.click(*named).click("3 Conquer", "@1A", "Everyone there")
    boxes = builder.panel("March 1").locator('[data-path^=\'["from","HA",\'] input').all()
    assert {
        box.get_attribute("aria-label").lower(): int(box.input_value()) for box in boxes
    } == left


def test_a_duel_can_be_ordered_with_a_rival_who_has_yet_to_come(tab, game):
    heroes = {"maren": {"owner": "ann", "area": "HA"}, "wren": {"owner": "bob", "area": "EA"}}
    builder = Builder(tab, realm(game, next_turn=2, heroes=heroes))
    builder.click("5 Recruit", "Move", "@1A", "Duel any rival")
    assert builder.orders["hero"] == [{"name": "maren", "do": "move", "to": "1A", "then": "duel"}]
    assert builder.status.endswith("there may be no duel.")
    assert causes(builder)


def test_a_preference_that_also_picks_who_starves_says_so(tab, game):
    builder = Builder(tab, realm(game, next_turn=4, players={"ann": {"dials": {"food": 2}}}))
    hints = builder.click("Standing orders", "The realm").said("[data-path*=starve_first] .hint")
    assert "the counts above will not follow it" in hints[0]
