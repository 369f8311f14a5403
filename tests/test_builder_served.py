"""The builder behind a private link: the real forecast, sending, and opening sent orders again."""

import json
import re
import tomllib

import pytest
from playwright.sync_api import expect

from tests.support.browsing import IN_A_BROWSER, watched
from tests.support.building import READY, Builder, realm
from tests.support.driving import done
from tests.support.linking import Door

pytestmark = IN_A_BROWSER
SENT = "Sent. These orders are in force."
DIFFERS = "Other orders of yours are in force, until you send these."


class Line:
    """Carries a page's requests to the routes, in this process. `mishaps` befall the next ones."""

    def __init__(self, page, game):
        self.door, self.mishaps, self.held = Door(game), {"POST": [], "PUT": []}, []
        self.url = f"http://127.0.0.1:8000/war/{self.door.tokens['ann']}"
        page.route("**/*", self.carry)

    def carry(self, route):
        mishaps = self.mishaps.get(route.request.method)
        (mishaps.pop(0) if mishaps else self.deliver)(route)

    def deliver(self, route):
        request = route.request
        answer = self.door.client.open(
            request.url, method=request.method, data=request.post_data_buffer
        )
        route.fulfill(status=answer.status_code, headers=dict(answer.headers), body=answer.data)

    @property
    def in_force(self):
        return self.door.get("ann", "/orders.json").json


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 390, "height": 844}) as context:
        yield watched(context.new_page())


def look_again(page):
    page.evaluate("dispatchEvent(new Event('online'))")


def opened(page, game):
    line = Line(page, game)
    return Builder(page, game, line.url), line


def test_it_shows_the_real_forecast_and_one_press_sends(page, game):
    builder, line = opened(page, realm(game))
    builder.click("3 Conquer", "@1B", "More: Knight", "More: Footman", "1")
    assert builder.status == READY
    steps = builder.verdict()["steps"]
    assert builder.said(".steps span") == [step["text"] for step in steps]
    (march,) = (step for step in steps if "march" in step)
    assert builder.said(".chain .foretold p") == march["details"]

    wins = f"you win {march['informed_wins_percent']}%"
    assert builder.said(".bar .chances li")[0].endswith(wins)
    assert builder.click("Send").status == SENT
    assert page.get_by_role("button", name=re.compile(r"Sent$")).is_disabled()
    assert line.in_force["march"] == builder.orders["march"]
    page.locator("#desk .in-force").wait_for()
    page.reload()
    page.get_by_text(SENT).wait_for()
    assert builder.click("2").status == DIFFERS
    assert builder.click("Open the orders in force").orders["march"][0]["parley"] == 1

    game.send("ann", "harvest")
    look_again(page)
    expect(page.locator(".status")).to_have_text(DIFFERS)
    game.send("bob")
    assert game.run().status == 0
    look_again(page)
    expect(page.locator(".status.error")).to_have_text(page.locator("#new-report").text_content())
    assert page.locator(".send .main").is_disabled()


def test_a_march_that_its_condition_calls_off_is_not_ready(page, game):
    areas = {"HA": {"units": {"footman": 3}}, "1A": {"units": {"beastman": 3}}}
    builder, _ = opened(page, realm(game, areas=areas))
    builder.click("3 Conquer", "@1A", "Everyone there", "March only if", "70%")
    assert builder.status.startswith("Warning: March 1, to 1A, is not tried")


def test_orders_that_did_not_arrive_are_never_called_sent(page, game):
    builder, line = opened(page, realm(game))
    line.mishaps["PUT"] = [
        lambda route: route.abort(),
        lambda route: route.fulfill(status=200, body="<h1>Log in to this hotel's network</h1>"),
        lambda route: route.fulfill(status=503, json={"ok": False, "message": "It is busy."}),
    ]
    builder.click("5 Recruit")
    for why in ("The game did not answer", "The game did not answer", "It is busy"):
        builder.click("Send")
        expect(page.locator(".status")).to_contain_text(f"Not sent: {why}")
    assert line.door.get("ann", "/orders").status_code == 404

    def lose_the_answer(route):
        line.door.client.put(route.request.url, data=route.request.post_data_buffer)
        route.abort()

    line.mishaps["PUT"] = [lose_the_answer]
    page.route("**/orders.json", lambda route: line.held.append(route))
    assert "may not have arrived" in builder.click("Send").status
    while line.held:
        line.deliver(line.held.pop())
    page.unroute("**/orders.json")
    expect(page.locator(".status")).to_have_text(SENT)
    builder.click("Wood:")

    page.route("**/desk", lambda route: route.abort())
    game.send("bob")
    assert game.run().status == 0
    assert builder.click("Ore:", "Send").status.startswith("Not sent: ")


def test_a_late_or_refused_check_is_never_taken_for_the_present_one(page, game):
    builder, line = opened(page, realm(game))
    busy = {"status": 429, "headers": {"Retry-After": "1"}, "json": {"ok": False, "message": "."}}
    line.mishaps["POST"] = [line.held.append, lambda route: route.fulfill(**busy)]
    with page.expect_request("**/check"):
        builder.click("5 Recruit")
    builder.click("8 Fortify")
    page.wait_for_timeout(400)
    assert len(line.mishaps["POST"]) == 1  # only one is under way
    line.deliver(line.held[0])
    assert "the card does nothing" in builder.status
    assert not line.mishaps["POST"]

    line.mishaps["POST"] = [lambda route: route.abort()]
    assert builder.click("5 Recruit").status.startswith("Not checked: ")


def test_orders_that_came_by_mail_can_be_changed_and_lose_nothing(page, game):
    hand = ["war-cry", "marksman"]
    realm(game, players={"ann": {"influence": 4, "tactics": hand}})
    march = {
        "to": "1B",
        "from": {"HA": "all", "1A": {"bowman": 5}},
        "leave": {"HA": {"footman": 1}},
        "lose_first": ["footman"],
        "if": {"odds_at_least": 55, "enemies_at_most": 0},
    }
    far = {"fallback": True, "to": "EA", "from": {"2A": "all"}}
    tactics = [{"card": "marksman", "at": ["1B"]}, {"card": "war-cry"}, {"card": "war-cry"}]
    game.send("ann", "conquer", march=[march, far], tactic=tactics, recruit={"dials": ["ore"]})
    builder, line = opened(page, game)
    sent = line.in_force
    page.get_by_text("Sent, and in force").wait_for()
    assert "leave.HA.footman = 1" in builder.said(".kept code")

    builder.click("2", "More: Bowman", within="March 1").click("Send")
    page.get_by_text("Sent, and in force").wait_for()
    sent["march"][0] |= {"parley": 2, "from": {"HA": "all", "1A": {"bowman": 1}}}
    assert line.in_force == sent | {"game": "war"}

    page.locator(".kept li", has_text="recruit").get_by_role("button").click()
    assert "recruit" not in builder.orders


@pytest.mark.parametrize("correction", ["amendment", "rollback"])
def test_after_a_correction_the_same_orders_can_be_sent_again(page, game, correction):
    realm(game).send("ann", "harvest")
    game.send("bob", "harvest")
    if correction == "amendment":
        game.amend("players.bob.influence = 9")
    else:
        done("run", game.path)
        game.roll_back(0)
    builder, _ = opened(page, game)
    page.get_by_text("The season waits for you to send these again").wait_for()
    assert "All orders are in" not in page.locator("#desk").text_content()
    assert builder.click("Send").status == SENT
    assert json.loads(done("status", game.path, "--json"))["waiting_for"]["players"] == ["bob"]


def test_a_march_that_is_only_kept_lends_its_forecast_to_no_other(page, game):
    realm(game).send("ann", "harvest", march=[{"to": "EA", "from": {"2A": "all"}}])
    builder, _ = opened(page, game)
    page.locator(".kept").wait_for()
    builder.click("2 Mobilize", "@2B", "Everyone")
    assert [march["to"] for march in builder.orders["march"]] == ["EA", "2B"]
    (warning,) = [words for words in builder.warnings if "EA" in words]
    assert not warning.startswith("March 1:")
    (foretold,) = builder.panel("March 1").locator(".foretold").all_text_contents()
    assert ("2B" in foretold, "EA" in foretold) == (True, False)


def test_what_goes_without_saying_in_a_heros_order_is_lit(page, game):
    realm(game, next_turn=2).send("ann", "harvest", hero=[{"name": "maren", "to": "1A"}])
    builder, _ = opened(page, game)
    page.get_by_text(SENT).wait_for()
    assert builder.panel("Maren").locator("[aria-pressed=true]").first.text_content() == "Move"
    assert not builder.said(".kept")


def test_a_preference_for_one_season_is_lit(page, game):
    realm(game).send("ann", "harvest", **{"this-season": {"hide_real": ["2A"]}})
    builder, _ = opened(page, game)
    page.get_by_text(SENT).wait_for()
    lit = builder.panel("For this season only").locator("button[aria-pressed=true]:visible")
    assert [label for label in lit.all_text_contents() if "2A" in label]
    assert not builder.said(".kept")


def test_a_card_with_nobody_free_to_march_says_why(page, game):
    pinned = {"HA": {"units": {"footman": 2}, "activated": ["ann"]}}
    builder, _ = opened(page, realm(game, next_turn=3, areas=pinned))
    assert "stay there until spring" in builder.click("3 Conquer").panel("March").text_content()


def test_a_warning_names_no_key_to_one_who_taps(page, game):
    builder, _ = opened(page, realm(game))
    builder.click("5 Recruit", "A second card", "Fortify", "More: My influence, at least")
    (warning,) = builder.warnings
    assert warning.endswith("A second card needs orders of its own.")
    assert "second-card.fortify" in builder.verdict()["warnings"][0]["fix"]


def test_what_the_forecast_passes_over_is_read_back_in_words(page, game):
    realm(game, players={"ann": {"tactics": ["war-cry"]}})
    tactic, standing = [{"card": "war-cry", "at": ["1A"]}], {"lose_first": ["knight"]}
    game.send("ann", "recruit", tactic=tactic, standing=standing)
    builder, _ = opened(page, game)
    page.get_by_text("Sent, and in force").wait_for()
    told = " ".join(builder.click("What you have ordered").said(".own p"))
    assert "Lose first: Knight" in told
    assert re.search("Only in a battle at: .*1A", told)
    assert not builder.said(".kept")


def test_orders_that_change_nothing_are_not_shown_as_keys(page, game):
    standing = {"lose_first": ["knight"]}
    event = {"rules": {"events": True}, "season_card": "the-houndmasters-fair"}
    realm(game, **event, players={"ann": {"standing": standing}})
    game.send("ann", "recruit", event={"bid": 0}, standing=standing | {"raze": "never"})
    builder, _ = opened(page, game)
    page.get_by_text(SENT).wait_for()
    assert builder.orders == {"card": "recruit", "standing": {"raze": "never"}}
    assert not builder.said(".kept")


def test_orders_can_be_typed_and_no_secret_is_stored(page, game):
    builder, line = opened(page, realm(game))
    key, token = game.view("ann")["key"], line.door.tokens["ann"]
    builder.click("5 Recruit", "Type or paste")
    box = page.locator("#builder textarea")
    assert tomllib.loads(box.input_value())["card"] == "recruit"
    box.fill('turn = 1\ncard = "recriut"\n[march]\nto = "9Z"')
    assert builder.status.startswith("Line ")
    box.fill('card = "harvest"')
    assert builder.status.startswith("turn is missing")

    box.fill(f'turn = 1\nkey = "{key.upper()}"\ncard = "harvest" # from {line.url}')
    assert builder.status == READY
    stored = json.dumps(page.evaluate("({ ...localStorage })")).lower()
    assert "harvest" in stored
    assert key not in stored
    assert token.lower() not in stored
    page.reload()
    assert builder.click("Send").status == SENT
    assert line.in_force["card"] == "harvest"
    page.reload()
    expect(page.locator(".status")).to_have_text(SENT)

    box.fill("turn = 1\nresign = true")
    assert "give up your seat" in builder.status
    builder.click("Send")  # the question is dismissed
    assert "resign" not in line.in_force
    page.once("dialog", lambda question: question.accept())
    assert builder.click("Send").status.startswith("Sent")


def test_a_resignation_is_said_to_stand_until_other_orders_are_sent(page, game):
    builder, line = opened(page, realm(game))
    page.once("dialog", lambda question: question.accept())
    assert builder.click("Waiting, or", "Resign", "Send").status.startswith("Sent")
    for step in ("Play on", "4 Harvest"):
        assert builder.click(step).status.startswith("Your resignation stands")
    assert builder.click("Send").status == SENT
    assert "resign" not in line.in_force


def test_a_letter_that_is_being_written_outlasts_the_season(page, game):
    builder, _ = opened(page, realm(game))
    assert builder.click("4 Harvest", "Send").status == SENT
    page.locator("#letters summary", has_text="bob").click()
    page.get_by_label("Write to bob").fill("I was about to")
    done("run", game.path, "--allow-missing")
    look_again(page)
    page.locator("#new-report").click()
    expect(page.locator("#desk h2")).to_contain_text("Turn 2,")
    expect(page.get_by_label("Write to bob")).to_have_value("I was about to")
    expect(page.get_by_label("Write to bob")).to_be_visible()


def test_a_second_card_has_the_army_afresh_and_opens_again_as_it_was_sent(page, game):
    builder, line = opened(page, realm(game))
    builder.click("2 Mobilize", "@2B", "More: Knight", "A second card")
    builder.click("Conquer", within="A second card")
    assert "Say when the second card is played." in builder.status
    choice = builder.panel("A second card")
    choice.get_by_label("Who holds an area", exact=True).select_option('"1B"')
    builder.click("Wild units", "Me", within="A second card")
    builder.click("@1B", "More: Knight", within="Second card: March 1")
    second = {"card": "conquer", "if": {"holder": {"1B": ["wild"]}}}
    second["march"] = [{"to": "1B", "from": {"HA": {"knight": 1}}}]
    assert builder.checked()["second-card"] == second
    assert "[[second-card.march]]" in builder.text
    for title, target in (("March 1", "2B"), ("Second card: March 1", "1B")):
        expect(builder.panel(title).locator(".foretold")).to_contain_text(f"March 1, to {target}")
    clicked = builder.orders
    builder.click("Send")
    assert builder.status == SENT
    assert line.in_force["second-card"] == second
    builder = Builder(page, game, line.url)
    expect(builder.panel("Second card: March 1")).to_be_visible()
    assert (builder.orders, builder.said(".kept")) == (clicked, [])


def test_a_hero_is_given_a_condition_and_a_fallback(page, game):
    builder, _ = opened(page, realm(game, next_turn=2))
    builder.click("4 Harvest")
    builder.click("Train", "Only if", "More: My influence, at least", within="Maren")
    builder.click("Fallback for Maren", "Rest")
    assert builder.checked()["hero"] == [
        {"name": "maren", "do": "train", "if": {"influence_at_least": 1}},
        {"name": "maren", "fallback": True, "do": "rest"},
    ]


def test_with_no_stronghold_left_a_builder_is_asked_which_to_give_up(page, game):
    areas = {code: {"owner": "ann", "stronghold": "intact"} for code in ("HA", "1B", "1C", "1D")}
    areas["1A"] = {"owner": "ann", "units": {"footman": 1}}
    builder, _ = opened(page, game.start(areas=areas))
    builder.click("8 Fortify").click("1A", within="Fortify")
    assert "Say which stronghold you give up." in builder.status
    builder.click("1C", within="Fortify")
    assert builder.checked() == {"fortify": {"build": "1A", "give_up": ["1C"]}}


def test_the_adviser_fills_the_draft_and_says_why(page, game, searches):
    realm(game).edit("game.toml", "# [web]", "[web]\nadviser = true")
    builder, line = opened(page, game)
    builder.click("Fill in the adviser")
    advice = line.door.get("ann", "/advice").json
    expect(page.locator(".adviser li")).to_have_text(advice["reasons"])
    assert builder.orders["card"] == advice["orders"]["card"]
    expect(page.locator(".adviser")).to_contain_text("These are the adviser's orders.")
    assert line.door.get("ann", "/orders").status_code == 404
    builder.click("Undo")
    expect(page.locator(".adviser")).to_contain_text("Your draft now differs")
