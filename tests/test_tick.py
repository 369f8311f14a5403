"""`pbem tick` and deadlines, with no server."""

import mailbox
from datetime import datetime

import pytest

from pbem.campaign import publishing
from pbem.campaign.storage.folder import Folder
from pbem.campaign.storage.locking import locked
from pbem.mail import sending
from pbem.mail.composing import note_mail
from pbem.text.letters import Note
from tests.support.driving import done, pbem
from tests.support.faults import failing
from tests.support.post import configure, fetch, mail, orders, outbox, summary, text_of
from tests.support.sweeps import sampled_steps

pytestmark = pytest.mark.usefixtures("no_pages")

THREE_DAYS = {"every": "3 days", "zone": "UTC", "missed_turns": 2}
LONDON = {"zone": "Europe/London"}


def begin(road):
    done("tick", configure(road, deadline=THREE_DAYS).path)
    assert "due by Thursday 6 March 2025, 12:00" in text_of(outbox(road)[0])


@pytest.fixture
def war(prepared, now, no_pictures):
    return prepared(begin)


def tick(game):
    """The mail that it wrote."""
    pbem("tick", game.path)
    return summary(outbox(game))


@pytest.mark.parametrize(
    ("schedule", "opened", "due"),
    [
        # London's clocks went forward on 30 March 2025, and back on 26 October.
        ({"every": "2 days"} | LONDON, "03-29T12:00", "03-31T11:00"),
        ({"every": "48 hours"} | LONDON, "03-29T12:00", "03-31T12:00"),
        ({"every": "week", "time": "6 pm", "zone": "london"}, "10-20T17:05", "10-27T18:00"),
        ({"weekdays": ["Mon", "Thu"], "time": "18:00"} | LONDON, "03-27T18:05", "03-31T17:00"),
        ({"weekdays": ["Mon", "Thu"], "time": "18:00"} | LONDON, "03-27T09:00", "03-31T17:00"),
        (
            {"weekdays": "thursday", "time": "18:00", "notice": "1 hour"} | LONDON,
            "03-27T09:00",
            "03-27T18:00",
        ),
        ({"weekdays": "sunday", "time": "01:30"} | LONDON, "03-27T09:00", "03-30T01:30"),
        ({"weekdays": "sunday", "time": "01:30"} | LONDON, "10-22T09:00", "10-26T00:30"),
        (
            {"weekdays": "monday", "time": "07:00", "zone": "Asia/Taipei"},
            "03-03T12:00",
            "03-09T23:00",
        ),
    ],
)
def test_a_deadline_falls_when_its_zones_clocks_say(road, now, schedule, opened, due):
    now.moment = datetime.fromisoformat(f"2025-{opened}Z")
    assert configure(road, deadline=schedule).play().status()["deadline"] == f"2025-{due}:00+00:00"


@pytest.mark.parametrize(
    ("schedule", "cause"),
    [
        ({"every": "3 days"}, "(deadline.zone): `deadline.zone` is missing"),
        ({"every": "3 days", "zone": "Europe/Lundon"}, "Europe/London"),
        ({"every": "3 days", "zone": "../../etc"}, "no time zone"),
        ({"every": 3} | LONDON, "not a length of time"),
        ({"every": "-3 days"} | LONDON, "not a length of time"),
        ({"every": "0 days"} | LONDON, "no time for orders"),
        ({"weekdays": "monday"} | LONDON, "when in the day"),
        ({"weekdays": "monday", "time": "25:00"} | LONDON, "not a time of day"),
        (LONDON, "a period, or else weekdays"),
    ],
)
def test_a_bad_schedule_is_refused(road, schedule, cause):
    assert cause in pbem("status", configure(road, deadline=schedule).path).err


def test_an_idle_tick_says_and_changes_nothing(war, now):
    before = war.snapshot()
    now.pass_(hours=1)
    assert pbem("tick", war.path) == (0, "", "")
    assert war.snapshot() == before


def test_the_season_runs_once_all_orders_are_in_and_only_once(war):
    war.send("ann")
    assert tick(war) == []
    war.send("bob")
    assert "Played turn 1" in done("tick", war.path, war.path)
    assert [to for to, _ in summary(outbox(war))] == ["ann", "bob"]
    assert (tick(war), war.view()["next_turn"]) == ([], 2)


def test_a_game_of_bots_moves_one_season_a_tick(war):
    for name in ("ann", "bob"):
        done("seat", war.path, name, "--bot", "--reason=away")
    for turn in (2, 3):
        done("tick", war.path, war.path)
        assert war.view()["next_turn"] == turn


def test_a_player_can_ask_to_wait_for_the_deadline(war, now):
    war.send("ann", wait=True)
    war.send("bob")
    now.pass_(days=2, hours=23)
    assert tick(war) == []
    now.pass_(hours=1)
    assert len(tick(war)) == 2


def test_one_reminder_then_the_steward_and_at_last_a_general(war, now):
    war.send("ann")
    now.pass_(hours=47)
    assert tick(war) == []
    now.pass_(hours=1)
    assert (tick(war), tick(war)) == ([("bob", "Reminder: orders for turn 1")], [])
    now.pass_(days=1)
    tick(war)
    assert "the steward stood in" in war.report("bob")
    war.send("ann", "harvest")
    now.pass_(days=3)
    notices = {("bob", "A bot has taken your seat"), ("mod", "A bot has taken bob's seat")}
    assert notices <= set(tick(war))
    assert "no orders for 2 turns running" in war.report("ann")
    assert war.view("ann")["events"][-1]["reason"] == "no orders for 2 turns running"
    assert "running" not in (Folder(war.path).present.path / "events.json").read_text("utf-8")
    verdict = war.verdict()
    assert verdict["verdict"] == "verified"
    assert "A change of seat at turn 2: no orders for 2 turns running" in verdict["notes"]


def test_when_most_are_missing_it_waits_and_tells_the_moderator_once(war, now):
    now.pass_(days=4)
    assert ("mod", "Turn 1 is held up") in tick(war)
    assert (tick(war), war.view()["next_turn"]) == ([], 1)
    fetch(war, mail(orders(war, "ann")))
    assert "came after the deadline" in text_of(outbox(war)[0])
    assert "The steward played for bob" in done("tick", war.path)


def test_the_moderator_extends_and_pauses(war, now):
    war.send("ann")
    assert "Saturday 8 March 2025, 12:00" in done("deadline", war.path, "--extend", "2 days")
    assert tick(war) == [(name, "A new deadline for turn 1") for name in ("ann", "bob")]
    done("deadline", war.path, "--to", "2025-03-09 9:30 pm")
    assert "Sunday 9 March 2025, 21:30" in done("status", war.path)
    assert "has passed" in pbem("deadline", war.path, "--to", "2025-01-01 10:00").err
    done("deadline", war.path, "--pause")
    war.send("bob", wait=True)
    now.pass_(days=30)
    assert tick(war) == [(name, "The game is paused") for name in ("ann", "bob")]
    assert "Saturday 5 April" in done("deadline", war.path, "--resume")
    tick(war)
    assert war.view()["next_turn"] == 1


def test_only_the_latest_word_on_the_deadline_is_sent(war):
    for flag in ("--pause", "--resume"):
        done("deadline", war.path, flag)
        done("tick", war.path)
    assert tick(war) == [(name, "A new deadline for turn 1") for name in ("ann", "bob")]


def test_after_a_rollback_the_returned_orders_do_not_hurry_the_season_on(war):
    war.play().roll_back(0)
    assert tick(war) == [(name, "The game begins (reissued)") for name in ("ann", "bob")]
    for name in ("ann", "bob"):
        fetch(war, mail(orders(war, name)))
    assert "Played turn 1" in done("tick", war.path)


def test_a_withdrawn_turns_reports_are_never_sent(war):
    done("tick", war.play().path)
    assert "Mail that has yet to go: 2" in done("status", war.path)
    war.roll_back(0)
    assert tick(war) == [(name, "The game begins (reissued)") for name in ("ann", "bob")]


def test_a_correction_never_brings_the_deadline_forward(war):
    done("deadline", war.path, "--extend", "3 weeks")
    done("seat", war.path, "bob", "--email=eve@example.org", "--reason=a swap")
    assert war.status()["deadline"].startswith("2025-03-27")
    assert "27 March" in war.report("ann")


def test_a_broken_or_busy_game_does_not_stop_the_rest(war, tmp_path):
    broken, busy = war.copy(tmp_path / "broken"), war.copy(tmp_path / "busy")
    (broken.path / "turns/00/save.toml").write_text("")
    for game in (war, busy):
        game.send("ann")
        game.send("bob")
    with locked(Folder(busy.path)):
        result = pbem("tick", tmp_path / "nowhere", broken.path, busy.path, war.path)
    assert (result.status, "is empty" in result.err, "no such folder" in result.err) == (
        1,
        True,
        True,
    )
    assert (war.view()["next_turn"], busy.view()["next_turn"]) == (2, 1)


def test_a_stray_among_the_games_is_passed_over_in_silence(war):
    games = war.path.parent
    (games / "notes").mkdir()
    for name in ("pbem.log", "notes/ideas.txt"):
        (games / name).write_text("hello")
    (games / "link").symlink_to("nowhere")
    assert pbem("tick", games / "link") == (0, "", "")
    assert pbem("tick", games / "absent").err.count("absent") == 1
    assert pbem("tick", games / "notes", games / "pbem.log", war.path) == (0, "", "")
    for slip in (games, war.path / "game.toml"):
        assert pbem("tick", slip).status == 1
    (war.path / "turns").rename(games / "elsewhere")
    assert pbem("tick", war.path).status == 1


def test_a_moved_deadline_earns_a_new_reminder_and_a_new_warning(war, now):
    reminders = [(name, "Reminder: orders for turn 1") for name in ("ann", "bob")]
    now.pass_(days=2)
    done("tick", war.path)
    done("deadline", war.path, "--extend", "6 hours")
    assert tick(war) == [(name, "A new deadline for turn 1") for name in ("ann", "bob")]
    now.pass_(hours=14)
    assert tick(war) == []
    now.pass_(hours=1)
    assert (tick(war), tick(war)) == (reminders, [])
    now.pass_(days=1)
    assert tick(war) == [("mod", "Turn 1 is held up")]
    done("deadline", war.path, "--extend", "1 day")
    tick(war)
    now.pass_(days=1)
    assert tick(war) == [*reminders, ("mod", "Turn 1 is held up")]


def test_a_tick_killed_at_any_step_loses_no_orders_and_runs_no_season_twice(
    war, tmp_path, monkeypatch
):
    # The size of a report makes no difference to the steps, and much to the time.
    monkeypatch.setattr(publishing, "documents", lambda view: {})
    monkeypatch.setattr(
        sending, "report_mail", lambda game, _, viewer: note_mail(game, viewer, Note("Report", ""))
    )
    box = mailbox.mbox(tmp_path / "box")
    for name, card in (("ann", "fortify"), ("bob", "recruit"), ("ann", "harvest")):
        box.add(mail(orders(war, name, card)))
    box.close()
    configure(war, deadline=THREE_DAYS, mail={"read_from": "../box"})
    kinds, game = ("replace", "rename", "unlink"), war.copy(tmp_path / "victim")
    with failing(10**6, is_fatal=True, steps=kinds) as counted:
        done("tick", game.path)
    assert len(counted.steps) > 20
    for step in [*sampled_steps(counted.steps, "tick", one_in=4), len(counted.steps)]:
        game = war.copy(tmp_path / "victim")
        with failing(step, is_fatal=True, steps=kinds) as fault:
            pbem("tick", game.path)
        assert fault.happened == (step < len(counted.steps))
        done("tick", game.path)
        players = Folder(game.path).save().position.players
        assert [player.played for player in players.values()] == [["harvest"], ["recruit"]]
        assert len(outbox(game)) == 5
        assert not any(game.inbox.iterdir())
