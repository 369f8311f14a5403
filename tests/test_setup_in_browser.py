"""Four players lay a map by tapping, and then one answers a question in a season."""

import pytest
from playwright.sync_api import expect

from tests.support import laws
from tests.support.browsing import IN_A_BROWSER, watched
from tests.support.building import READY, Builder
from tests.support.driving import done
from tests.support.linking import serving, tokens_of

pytestmark = IN_A_BROWSER
expect.set_options(timeout=60_000)


@pytest.fixture
def phone(browser):
    size = {"width": 390, "height": 760}
    with browser.new_context(viewport=size, is_mobile=True, has_touch=True) as context:
        yield watched(context.new_page())


def tap(builder, step):
    """Not the default: the last faction, or a place with the piece turned."""
    if step == "faction":
        builder.form.locator(".hand button").last.tap()
    else:
        builder.click("Turn right")
        while not (places := builder.form.locator(".place")).count():
            builder.click("Turn right")
        places.nth(places.count() // 2).tap()
        expect(builder.form.locator(".put")).to_have_count(1)
    if step == "home":
        chosen = builder.form.locator(".place.chosen")
        before = chosen.bounding_box()["width"]
        builder.form.get_by_label("Zoom in").tap()
        assert chosen.bounding_box()["width"] > 1.5 * before
        assert 0 < chosen.bounding_box()["x"] < 390
    assert builder.page.evaluate("document.documentElement.scrollWidth") <= 390
    return builder.orders["setup"]


def send(builder):
    """And waits until the game has moved on."""
    heading = builder.page.locator("#desk h2")
    before = heading.text_content()
    expect(builder.form.locator(".status")).to_have_text(READY)
    builder.click("Send")
    expect(heading).not_to_have_text(before)


def test_four_players_lay_a_map_by_tapping_and_one_is_asked_in_a_season(game, phone, rough_odds):
    seats = [f"--player={name}" for name in ("ann", "bob", "cat", "dan")]
    done("new", game.path, *seats, "--ask=setup", "--ask=turn", "--no-events", "--seed=tapping")
    tapped = []
    for _ in range(3 + 8 + 3):  # from the attached page, which is quicker to test
        (name,), step = (game._public["question"][key] for key in ("players", "step"))
        builder = Builder(phone, game, game.file(name, "report.html").as_uri(), afresh=False)
        tapped.append(tap(builder, step))
        game.write("answer.toml", builder.text)
        done("run", game.path)
    with serving(game) as server:
        links = {name: f"{server.url}/{token}" for name, token in tokens_of(game).items()}
        builder = Builder(phone, game, links[game.asked()[1]], afresh=False)
        tapped.append(tap(builder, "home"))
        send(builder)
        view = game.view("moderator")
        laws.tiles_are_laid_by_s3(view)
        laws.homes_are_laid_by_s4(view, by_hand=True)
        touching = {(one, other) for one, other, *_ in laws.edges(view)}
        assert all((each["lay"], each["of"]) in touching for each in tapped[-11:])

        first, *others = view["players"]
        for name in others:
            game.send(name, "rally-support", standing={"waive": ["turn"]})
        game.send(others[0], "recruit", recruit={"dials": ["food"]})
        game.send(first, "acquire-power")
        done("run", game.path)
        builder = Builder(phone, game, links[first])
        expect(phone.locator("#briefing")).to_contain_text("It is your turn to play Acquire Power")
        expect(phone.locator("nav a")).to_have_count(7)
        assert phone.locator("nav").evaluate("bar => bar.scrollWidth") <= 390
        send(builder)
        expect(phone.locator("#desk h2")).to_contain_text("Turn 2,")
    assert game.verdict()["verdict"] == "verified"
