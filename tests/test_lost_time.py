"""A host that was off past the deadline, and a clock that was wrong for a while."""

from email.utils import format_datetime
from itertools import count

import pytest

from tests.support.driving import done, pbem
from tests.support.faults import failing
from tests.support.post import configure, mail, orders, outbox, summary, text_of

pytestmark = pytest.mark.usefixtures("no_pages")

THREE_DAYS = {"every": "3 days", "zone": "UTC"}
MOVED = [(name, "A new deadline for turn 1") for name in ("ann", "bob")]


def begin(road):
    done("tick", configure(road, deadline=THREE_DAYS).path)
    outbox(road)


@pytest.fixture
def war(prepared, now, no_pictures):
    """It opens on 3 March at noon, and its orders are due on the 6th."""
    return prepared(begin)


@pytest.fixture
def post(war, now, tmp_path):
    """Leaves a player's mail in the game's mailbox."""
    (box := tmp_path / "box").mkdir()
    configure(war, deadline=THREE_DAYS, mail={"read_from": str(box)})
    numbers = count()

    def leave(player, card=None):
        text = orders(war, player, card) if card else f"Any news? {war.view(player)['key']}"
        received = {"Received": f"by example.org; {format_datetime(now.moment)}"}
        (box / f"{next(numbers):02}.eml").write_bytes(mail(text, headers=received))

    return leave


def tick(game):
    pbem("tick", game.path)
    return summary(outbox(game))


def standing(game):
    """The turn, and when it is due."""
    status = game.status()
    return status["next_turn"], status["deadline"][:16]


@pytest.mark.parametrize("card", ["nonsense", None])
def test_timely_mail_that_is_read_too_late_can_be_mended(war, now, post, card):
    post("ann", "harvest")
    post("bob", card)
    now.pass_(days=5)
    assert "bob's mail came in time but was read late" in done("tick", war.path)
    mails = outbox(war)
    assert set(MOVED) <= set(summary(mails))
    to_bob = [text_of(each) for each in mails if each["To"].startswith("bob")]
    assert ["Sunday 9 March 2025, 12:00" in text for text in to_bob] == [True, True]
    now.pass_(hours=23)
    post("bob", "recruit")
    told = done("tick", war.path)
    assert ("Played turn 1" in told, "steward" in told) == (True, False)


def test_the_season_waits_for_each_rejected_correction(war, now, post):
    for card in ("harvest", "nonsense"):
        post("ann", card)
        post("bob", card)
    now.pass_(days=5)
    tick(war)
    post("ann", "recruit")
    tick(war)
    assert standing(war) == (1, "2025-03-09T12:00")
    post("bob", "recruit")
    assert "Played turn 1" in done("tick", war.path)


def test_time_to_mend_is_given_once_a_turn(war, now, post):
    for turn, card in enumerate(("harvest", "recruit"), 1):
        war.send("ann", card)
        for expected in (turn, turn + 1):
            post("bob", "nonsense")
            now.pass_(days=5)
            tick(war)
            assert standing(war)[0] == expected


@pytest.mark.parametrize(
    ("sent", "unread"),
    [({"days": 3, "minutes": 1}, {"days": 2}), ({"days": 3, "minutes": -5}, {"minutes": 10})],
)
def test_a_bad_file_that_is_late_or_promptly_answered_earns_no_time(war, now, post, sent, unread):
    war.send("ann")
    now.pass_(**sent)
    post("bob", "nonsense")
    now.pass_(**unread)
    assert "The steward played for bob" in done("tick", war.path)


def test_a_remark_from_one_whose_orders_are_in_earns_no_time(war, now, post):
    post("ann", "harvest")
    post("ann")
    now.pass_(days=5)
    assert "The steward played for bob" in done("tick", war.path)


@pytest.mark.parametrize(("minutes", "due"), [(120, "03-06T12:00"), (30, "03-07T11:30")])
def test_a_host_that_is_back_just_in_time(war, now, post, minutes, due):
    post("bob", "nonsense")
    now.pass_(days=3, minutes=-minutes)
    tick(war)
    assert standing(war) == (1, f"2025-{due}")


def test_time_to_mend_survives_a_kill_at_any_step(war, now, post, tmp_path):
    war.send("ann")
    post("bob", "nonsense")
    now.pass_(days=5)
    for step in count():
        game = war.copy(tmp_path / "victim")
        with failing(step, is_fatal=True, steps=("replace", "rename", "unlink")) as fault:
            pbem("tick", game.path)
        assert tick(game) == [*MOVED, ("bob", "Orders rejected")]
        assert standing(game) == (1, "2025-03-09T12:00")
        if not fault.happened:
            break
    assert step > 5


def jump(game, now, days=365, command=("tick",)):
    """Gives one command by a wrong clock, and returns the mail that it wrote."""
    now.pass_(days=days)
    pbem(command[0], game.path, *command[1:])
    now.pass_(days=-days)
    return summary(outbox(game))


def test_a_turn_that_opened_during_a_jump_gets_a_true_deadline_and_reminder(war, now):
    war.send("ann")
    war.send("bob")
    jump(war, now)
    assert tick(war) == [(name, "A new deadline for turn 2") for name in ("ann", "bob")]
    war.send("ann", "recruit")
    now.pass_(days=2)
    assert tick(war) == [("bob", "Reminder: orders for turn 2")]
    assert standing(war) == (2, "2025-03-06T12:00")
    now.pass_(days=1)
    assert "Played turn 2" in done("tick", war.path)


def test_a_false_alarm_does_not_use_up_the_true_one(war, now):
    alarm = jump(war, now)
    assert (len(alarm), tick(war)) == (3, [])
    now.pass_(days=2)
    assert tick(war) == alarm[:2]
    now.pass_(days=1)
    assert tick(war) == [("mod", "Turn 1 is held up")]


def test_a_tick_does_not_sleep_until_the_time_of_the_jump(war, now):
    war.send("ann")
    war.send("bob")
    jump(war, now)
    jump(war, now)
    assert len(tick(war)) == 2


@pytest.mark.parametrize(
    "command", [("deadline", "--resume"), ("deadline", "--extend", "1 day"), ("tick",)]
)
def test_a_deadline_moved_during_a_jump_goes_back_to_the_moderators(war, now, post, command):
    done("deadline", war.path, "--extend", "4 weeks")
    if "--resume" in command:
        done("deadline", war.path, "--pause")
    post("bob", "nonsense")
    jump(war, now, command=command)
    assert "2026" in (war.path / "deadline.json").read_text()
    tick(war)
    assert standing(war) == (1, "2025-04-03T12:00")


def test_a_date_that_the_moderator_named_stands(war, now):
    jump(war, now, command=("deadline", "--to", "2099-01-31 18:00"))
    jump(war, now, command=("seat", "bob", "--bot", "--reason=away"))
    tick(war)
    assert standing(war) == (1, "2099-01-31T18:00")


def test_a_clock_that_fell_behind_cuts_no_turn_short(war, now):
    war.send("ann")
    jump(war, now, days=-3650)
    tick(war)
    assert standing(war) == (1, "2025-03-06T12:00")


def test_receipts_sent_during_a_jump_do_not_count_against_later_ones(war, now, post):
    for _ in range(10):
        post("bob")
    jump(war, now)
    post("bob", "harvest")
    assert ("bob", "Orders accepted for turn 1") in tick(war)
