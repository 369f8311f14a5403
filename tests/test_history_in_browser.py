"""The site of `pbem history`, in headless Chromium."""

import pytest
from playwright.sync_api import expect

from tests.support.browsing import IN_A_BROWSER, watched
from tests.support.driving import Game, done

pytestmark = IN_A_BROWSER
TITLES = ["The set-up", "Summer of year 6", "Autumn of year 6", "Winter of year 6"]
LIGHT, DARK = "rgb(39, 35, 28)", "rgb(236, 230, 215)"  # the ink of each theme


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The last three turns of a game, revealed. A real rune is captured in the first."""
    folder = tmp_path_factory.mktemp("history")
    areas = {
        "HA": {"units": {"footman": 6}, "rune": "real"},
        "1A": {"owner": "bob", "units": {"archer": 1}, "rune": "real"},
    }
    attack = {"card": "conquer", "march": [{"to": "1A", "from": {"HA": {"footman": 6}}}]}
    game = Game(folder / "war").start(next_turn=22, areas=areas).play(ann=attack).play().play()
    done("history", game.path, folder / "site", "--reveal")
    return (folder / "site").as_uri()


@pytest.fixture
def page(browser, site):
    """A phone's, on the index, with nothing remembered."""
    page = watched(browser.new_page(viewport={"width": 390, "height": 844}))
    page.goto(f"{site}/index.html")
    yield page
    page.close()
    assert page.faults == []


def expect_season(page, index):
    expect(page.locator(".step:visible h3")).to_have_text([TITLES[index]])
    expect(page.get_by_role("slider")).to_have_value(str(index))


def test_back_forward_and_reload_keep_the_season(page, site):
    expect_season(page, 3)
    page.get_by_label("Earlier").click()
    page.get_by_role("slider").press("ArrowLeft")
    assert page.url == f"{site}/index.html#turn-22"
    page.reload()
    expect_season(page, 1)
    page.get_by_role("link", name="Read this turn").click()
    page.wait_for_url("**/turn-22.html")
    for index in (1, 2, 3):
        page.go_back()
        expect_season(page, index)
    page.go_forward()
    expect_season(page, 2)


def test_links_lead_to_their_season_and_a_section_does_not_lose_it(page, site):
    page.goto(f"{site}/turn-23.html")
    page.get_by_role("link", name="The campaign").first.click()
    expect_season(page, 2)
    expect(page.locator("#turn-23 h3")).to_be_in_viewport()
    page.get_by_role("link", name="Runes", exact=True).click()
    page.reload()
    expect_season(page, 2)
    page.locator("#runes").get_by_role("link", name=TITLES[1]).click()
    expect_season(page, 1)
    expect(page.locator("#turn-22 h3")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_the_theme_follows_the_reader_from_page_to_page(page):
    ink = expect(page.locator("body"))
    page.locator(".theme").click()
    page.get_by_role("link", name="Read this turn").click()
    page.wait_for_url("**/turn-24.html")
    ink.to_have_css("color", DARK)
    page.emulate_media(color_scheme="dark")
    expect(page.locator("#theme")).not_to_be_checked()
    ink.to_have_css("color", DARK)
    page.locator(".theme").click()
    page.go_back()
    ink.to_have_css("color", LIGHT)


def test_paper_gets_every_season_and_all_that_is_folded(page, site):
    page.locator(".theme").click()
    page.emulate_media(media="print")
    expect(page.locator("body")).to_have_css("color", LIGHT)
    expect(page.locator(".step:visible h3")).to_have_text(TITLES)
    assert page.evaluate("[...document.images].map((map) => map.naturalWidth > 0)") == [True] * 4
    expect(page.locator("#stepper")).to_be_hidden()
    expect(page.locator("#winner details p").first).to_be_visible()

    page.goto(f"{site}/turn-22.html")
    for folded in (".battle .exchange", "details pre", "details table", "details .rules"):
        expect(page.locator(folded).first).to_be_visible()
