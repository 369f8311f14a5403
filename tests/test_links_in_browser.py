"""Whole games on a phone, through a real `pbem serve`."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.browsing import IN_A_BROWSER, watched
from tests.support.building import Builder
from tests.support.driving import done
from tests.support.linking import eventually, serving, tokens_of
from tests.support.post import configure, fetch, mail, orders

pytestmark = IN_A_BROWSER
expect.set_options(timeout=60_000)


@pytest.fixture
def phone(browser):
    contexts = []

    def another():
        size = {"width": 390, "height": 760}
        contexts.append(browser.new_context(viewport=size, is_mobile=True, has_touch=True))
        return watched(contexts[-1].new_page())

    yield another
    for context in contexts:
        context.close()


def come_back_to(page):
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def test_two_people_and_a_bot_play_a_year(game, phone, no_pictures):
    seats = ["--player=ann:humans", "--player=bob:elves", "--bot=rex"]
    done("new", game.path, *seats, "--years=1", "--seed=links")
    configure(game, players={name: {"email": ""} for name in ("ann", "bob", "rex")})
    with serving(game) as server:
        links = {name: f"{server.url}/{token}" for name, token in tokens_of(game).items()}
        ann, bob = (Builder(phone(), game, links[name]) for name in ("ann", "bob"))
        for turn, card in enumerate(["Recruit", "Harvest", "Fortify", "Rally"], 1):
            number = {"Recruit": 5, "Harvest": 4, "Fortify": 8, "Rally": 6}[card]
            for player in (ann, bob):
                expect(player.page.locator("#desk h2")).to_contain_text(f"Turn {turn},")
            if turn == 2:
                fetch(game, mail(orders(game, "bob", "harvest")))
                come_back_to(bob.page)
            else:
                bob.click(f"{number}", "Send")
            expect(bob.page.locator("#desk .in-force")).to_contain_text(f"you play {card}")
            expect(bob.page.locator("#desk .awaited")).to_have_text("Still awaited: ann.")

            ann.page.get_by_role("link", name="Write your orders").click()
            ann.click(f"{number}")
            expect(ann.form.locator(".steps")).to_contain_text(f"You play {card}")
            ann.click("Send")
            # The last to send is taken to the new report, and the other is told of it.
            expect(ann.page.locator("#desk h2")).not_to_contain_text(f"Turn {turn},")
            assert ann.page.evaluate("scrollY") == 0
            come_back_to(bob.page)
            heading = bob.page.locator("#desk h2")
            bob.page.add_locator_handler(bob.page.locator("#new-report"), lambda it: it.click())
            expect(heading).not_to_contain_text(f"Turn {turn},")

        expect(ann.page.locator("#desk h2")).to_have_text("The game is over")
        ann.page.get_by_role("link", name="Earlier turns").click()
        ann.page.locator("#turns a").nth(2).click()
        expect(ann.page.locator("main")).to_contain_text("Harvest")
        assert ann.page.evaluate("document.documentElement.scrollWidth") <= 390
    assert [fault for fault in ann.page.faults if not str(fault).startswith(server.url)] == []
    played = ["recruit", "harvest", "fortify", "rally-support"]
    assert [game.view()["players"][name]["played"] for name in ("ann", "bob")] == [played] * 2
    assert game.verdict()["verdict"] == "verified"


def test_an_open_page_is_told_of_a_new_report_and_of_a_dead_link(road, phone):
    with serving(road) as server:
        page = phone()
        page.clock.install()
        page.goto(f"{server.url}/{tokens_of(road)['ann']}")
        done("run", road.path, "--allow-missing")
        page.clock.run_for(21_000)
        expect(page.locator("#new-report")).to_be_in_viewport()
        expect(page.locator("#desk h2")).to_contain_text("Turn 1,")
        page.locator("#new-report").click()
        expect(page.locator("#desk h2")).to_contain_text("Turn 2,")
        done("seat", road.path, "ann", "--person", "--reason", "a new holder")
        page.clock.run_for(21_000)
        expect(page.locator("#dead-link")).to_be_in_viewport()


def test_a_season_that_runs_as_the_page_asks_for_its_orders_is_no_fault(road, phone):
    with serving(road) as server:
        ann, asking = Builder(phone(), road, f"{server.url}/{tokens_of(road)['ann']}"), []
        ann.page.route("**/orders.json", lambda request: asking.append(request))
        ann.click("4", "Send")
        eventually(lambda: ann.page.locator("#desk .in-force").count() and asking)
        done("run", road.path, "--allow-missing")
        with ann.page.expect_response("**/orders.json") as told:
            asking[0].continue_()
        assert told.value.status == 404
        come_back_to(ann.page)
        expect(ann.page.locator("#desk h2")).to_contain_text("Turn 2,")
    assert [fault for fault in ann.page.faults if not str(fault).startswith(server.url)] == []


def test_a_letter_arrives_without_disturbing_one_that_is_being_written(road, phone):
    with serving(road) as server:
        ann, bob, tokens = phone(), phone(), tokens_of(road)
        ann.goto(f"{server.url}/{tokens['ann']}")
        bob.goto(f"{server.url}/{tokens['bob']}")
        for page, other, words in [(bob, "ann", "I was about to"), (ann, "bob", "<i>Peace?</i>")]:
            page.locator("#letters summary", has_text=other).click()
            page.get_by_label(f"Write to {other}").fill(words)
        ann.get_by_role("button", name="Send the letter").click()
        expect(ann.locator(".said .mine p")).to_have_text("<i>Peace?</i>")
        expect(ann.get_by_label("Write to bob")).to_have_value("")
        ann.reload()
        expect(ann.get_by_label("Write to bob")).to_have_value("")
        come_back_to(bob)
        expect(bob.locator("#desk")).to_contain_text("You have letters from ann.")
        expect(bob.locator(".said p")).to_have_text("<i>Peace?</i>")
        expect(bob.get_by_label("Write to ann")).to_have_value("I was about to")
    bob.get_by_role("button", name="Send the letter").click()
    expect(bob.locator("#letters output").first).to_contain_text("was not sent")
    expect(bob.get_by_label("Write to ann")).to_have_value("I was about to")


def test_a_player_goes_away_and_leaves_orders_for_the_turn_after(road, phone):
    configure(road, deadline={"every": "3 days", "zone": "UTC"})
    last_day = (datetime.now(UTC) + timedelta(days=9)).date().isoformat()
    with serving(road) as server:
        eventually(lambda: road.status()["deadline"])
        (ann := phone()).goto(f"{server.url}/{tokens_of(road)['ann']}")
        ann.get_by_label("Your last day away").fill(last_day)
        ann.get_by_role("button", name="I am away until then").click()
        expect(ann.locator("#desk")).to_contain_text("ann is away until")
        assert road.status()["away"] == {"ann": last_day}
        ann.get_by_text("a turn ahead").click()
        ann.get_by_label("The card to play").select_option(
            label="None: I will paste a whole order file"
        )
        ann.get_by_label("Any marches").fill("turn = 2\n[event]\nbid = 1")
        ann.get_by_role("button", name="Hold these for turn 2").click()
        expect(ann.locator("#absence output code").first).to_have_text("card")
        expect(ann.locator("#absence")).not_to_contain_text("`")
        ann.get_by_label("The card to play").select_option(label="Harvest (4)")
        ann.get_by_label("Any marches").fill('[[march]]\nto = "Nowhere"\nfrom.HA = "all"')
        ann.get_by_role("button", name="Hold these for turn 2").click()
        expect(ann.locator("#absence")).to_contain_text("line 4")
        assert "Nowhere" in ann.get_by_label("Any marches").input_value().split("\n")[3]
        box = ann.get_by_label("Any marches")
        box.fill(mended := box.input_value().replace("Nowhere", "1A"))
        ann.reload()
        expect(box).to_have_value(mended)
        ann.get_by_label("The card to play").select_option(label="Recruit (5)")
        ann.get_by_role("button", name="Hold these for turn 2").click()
        expect(ann.locator("#absence")).to_contain_text("Held for turn 2: Recruit.")
        expect(ann.locator("#absence")).to_contain_text("That card makes no march")
        ann.get_by_role("button", name="I am back").click()
        expect(ann.locator("#absence")).to_contain_text("You are not away")
    assert (road.status()["away"], road.status()["held"]) == ({}, ["ann"])
