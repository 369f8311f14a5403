"""Holidays, and extensions that outlast their turn."""

from datetime import date

import pytest

from pbem.orders.days import last_day_away
from pbem.reading.problems import Misread
from tests.support.absent import due, hand_in, ticked, under_way
from tests.support.driving import done, pbem
from tests.support.linking import Door
from tests.support.post import fetch, mail, orders, outbox, quoted, text_of

pytestmark = pytest.mark.usefixtures("no_pages", "no_pictures")
MONDAY = date(2025, 3, 3)


@pytest.fixture
def war(prepared, now):
    return prepared(under_way)


def away(game, day, player="bob"):
    return hand_in(game, player, f'away_until = "{day}"')


@pytest.mark.parametrize(
    "typed",
    [
        "2025-03-14", date(2025, 3, 14), "14 March", "March 14th, 2025", "Fri 14 mar", "14/3",
        "3/14/25", "14.03.2025", "the 14th of March", "2025/3/14", "2025年3月14日", "14 Mar 25",
    ],
)  # fmt: skip
def test_a_day_is_read_as_people_type_it(typed):
    assert last_day_away(typed, MONDAY, {}) == date(2025, 3, 14)


@pytest.mark.parametrize(
    ("typed", "day"),
    [("friday", 7), ("tomorrow", 4), ("today", 3), ("3/3", 3), ("3月4日", 4), ("Tue 4/3", 4)],
)
def test_a_near_day_is_read(typed, day):
    assert last_day_away(typed, MONDAY, {}) == date(2025, 3, day)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        *((typed, "two-days") for typed in ("4/3", "10.3.2025", "next friday", "monday")),
        *((typed, "day-passed") for typed in ("2 March", "2024-03-14", "31 December")),
        *((typed, "not-a-day") for typed in ("soon", "30 Feb", "Mon 14 March", 25.10, "14", True)),
        ("9" * 50 + " May", "not-a-day"),
    ],
)
def test_a_doubtful_day_is_refused(typed, why):
    with pytest.raises(Misread, match=why):
        last_day_away(typed, MONDAY, {})


def test_an_absence_moves_each_deadline_in_it_and_all_are_told_once(war):
    assert "until the end of Friday 14 March 2025" in away(war, "14 March").out
    assert (due(war), war.status()["away"]) == ("03-16T12:00", {"bob": "2025-03-14"})
    told = ticked(war)
    for name in ("ann", "bob", "mod"):
        (note,) = told[name]
        assert "bob is away until Friday 14 March 2025" in text_of(note)
    assert "Sunday 16 March 2025, 12:00" in text_of(told["ann"][0])
    assert ticked(war) == {}
    assert due(war.play()) == "03-16T12:00"
    assert "Sunday 16 March" in war.report("ann")
    assert "bob is away until" in war.report("public")


def test_absences_that_meet_move_a_deadline_past_both(war):
    away(war, "20 March", "ann")  # too long
    away(war, "9 March", "ann")
    away(war, "7 March")
    assert due(war) == "03-11T12:00"


def test_a_reply_by_mail_moves_the_deadline_in_the_tick_that_reads_it(war, now):
    done("mail", "send", war.path, "--again", "bob")
    fetch(war, mail(f"Away until = 14 March\n\n{quoted(text_of(outbox(war)[0]))}"))
    assert "The deadline is Sunday 16 March" in text_of(outbox(war)[0])
    war.send("ann")
    now.pass_(days=4)
    ticked(war)
    assert war.status()["next_turn"] == 1


def test_beside_orders_it_counts_and_a_bad_day_costs_no_orders(war):
    refused = hand_in(war, "bob", orders(war, "bob", more='away_until = "4/3"'))
    assert "could be 2025-03-04 or 2025-04-03" in refused.out
    assert (war.status()["players"]["bob"]["orders"], due(war)) == ("in", "03-06T12:00")
    hand_in(war, "bob", orders(war, "bob", more="away_until = 2025-03-14"))
    war.send("ann", away_until="14 March")
    done("run", war.path)
    assert war.status()["away"] == {"bob": "2025-03-14"}
    assert "does nothing in a file" in war.report("ann")
    assert "does nothing in a file" not in war.report("bob")
    assert war.verdict()["verdict"] == "verified"


def test_coming_back_early_leaves_a_whole_period(war, now):
    away(war, "14 March")
    ticked(war)
    now.pass_(days=4)
    assert "You are not away" in away(war, "back").out
    assert (due(war), war.status()["away"]) == ("03-10T12:00", {})
    assert "bob is no longer away" in text_of(ticked(war)["ann"][0])
    # The 3rd to the 10th are spent, which leaves six days.
    assert "Give 2025-03-12 at the latest" in away(war, "13 March").err


@pytest.mark.parametrize("trick", [["today"], ["today", "back"], ["tomorrow", "today", "back"]])
def test_renewing_cannot_stall_a_game(road, now, trick):
    war = under_way(road, away_days=4)
    for _ in range(8):
        now.moment = now.moment.fromisoformat(war.status()["deadline"])
        now.pass_(minutes=-1)
        for day in trick:
            away(war, day)
    assert "03-06T12:00" < due(war) <= "03-14T12:00"


def test_a_moderator_who_plays_is_told_once(war):
    war.edit("game.toml", "mod@example.org", "Ann@example.org")
    away(war, "10 March")
    done("mail", "send", war.path)
    told = [each["To"].lower() for each in outbox(war) if "Who is away" in each["Subject"]]
    assert sorted(told) == ["ann@example.org", "bob@example.org"]


def test_the_moderator_can_grant_more_than_the_limit(war):
    assert "limited to 14" in away(war, "17 March").err
    assert "Friday 2 May" in done("deadline", war.path, "--away", "Bob", "--to", "30 April")
    assert "bob is away until 2025-04-30" in done("status", war.path)
    assert "could be" in pbem("deadline", war.path, "--away", "bob", "--to", "5/6").err
    done("deadline", war.path, "--away", "bob", "--to", "back")
    assert due(war) == "03-06T12:00"


def test_one_who_is_away_is_not_reminded_and_their_misses_do_not_count(war, now):
    now.pass_(days=3, minutes=1)
    away(war, "10 March")
    assert [m["Subject"] for m in ticked(war)["bob"]] == ["[war] Who is away"]
    for card in ("harvest", "recruit"):
        war.send("ann", card)
        war.run("--allow-missing")
        ticked(war)
    now.moment = now.moment.replace(day=13)
    war.send("ann")
    assert "a bot takes your seat" in text_of(ticked(war)["bob"][-1])
    assert (war.status()["next_turn"], war.status()["players"]["bob"]["orders"]) == (4, "missing")


def test_an_absence_is_not_the_newcomers(war):
    away(war, "14 March")
    done("seat", war.path, "bob", "--email=eve@example.org", "--reason=a swap")
    assert war.status()["away"] == {}
    assert away(war, "16 March").status == 0


def test_the_page_sets_an_absence_and_shows_it(war):
    door = Door(war)

    def put(viewer, until):
        return door.client.put(f"/{door.tokens[viewer]}/away", json={"until": until}).status_code

    tries = [put("bob", "2025-06-01"), put("public", "today"), put("bob", 5), put("bob", "14/3")]
    assert tries == [422, 403, 400, 200]
    assert "bob is away until Friday 14 March" in door.get("ann", "/desk").text
    assert door.put("bob", 'away_until = "soon"').status_code == 422


def test_a_game_with_no_deadlines_says_so(road):
    assert "no deadlines to move" in away(road, "tomorrow").err


def test_an_extension_outlasts_turns_that_run_early(war, now):
    done("deadline", war.path, "--to", "2025-03-20 18:00")
    assert due(war.play().play()) == "03-20T18:00"
    assert "Thursday 20 March" in war.report("ann")
    war.roll_back(1)
    assert due(war) == "03-20T18:00"
    done("deadline", war.path, "--to", "2025-03-05 18:00")
    assert due(war.play()) == "03-06T12:00"
