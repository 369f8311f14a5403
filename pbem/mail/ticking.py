"""`pbem tick`: fetch, remind, run the season if it is due, and send.

Each step works out from the folder what is left to do, so a tick can be killed anywhere.
"""

from datetime import UTC, datetime, timedelta
from pathlib import Path

from pbem import __version__
from pbem.campaign import clock, deadlines
from pbem.campaign.archive import Archive
from pbem.campaign.chronicle import pending
from pbem.campaign.corrections.seat import change_seat
from pbem.campaign.inbox import Inbox
from pbem.campaign.locking import Busy
from pbem.campaign.record import sha256
from pbem.campaign.running import run_locked
from pbem.mail import outbox
from pbem.mail.composing import view_for
from pbem.mail.fetching import fetch, has_source
from pbem.mail.office import News, Office, office_of
from pbem.mail.sending import deliver, queue_reports, say_once
from pbem.mail.state import read_state
from pbem.reading.problems import Refusal
from pbem.reading.spelling import series
from pbem.reports import letters
from pbem.reports.letters import Note
from pbem.view.view import MODERATOR

_AT_LEAST_EVERY = timedelta(days=1)


def tick(game: Path) -> News:
    """It never raises, so that one broken game cannot stop the rest."""
    news = News()
    try:
        state = read_state(game)
        if state.idle != _fingerprint(game) or clock.now().timestamp() >= state.wake:
            with office_of(game, news) as office:
                _attend(office)
    except Busy:
        pass  # whoever has it is doing the work, or else the next tick will
    except Refusal as refused:
        news.troubles += [*map(str, refused.problems), *filter(None, [refused.way_out])]
    except OSError as error:
        news.troubles.append(f"{error.filename or game}: {error.strerror or error}.")
    except Exception as error:
        news.troubles.append(f"This is a fault in pbem ({type(error).__name__}). Try `pbem run`.")
    return news


def _attend(office: Office) -> None:
    office.state.idle = ""
    is_informed = _fetched(office)
    _unseat_the_absent(office)
    queue_reports(office)
    before = _fingerprint(office.folder.path)
    if is_informed and not (office.save.position.winner or office.deadline.paused):
        _move_on(office)
    _drop_old_reminders(office)
    deliver(office, retry_refused=False)

    is_owing = office.settings.mail.smtp and any(office.outbox.glob("*.eml"))
    if not (has_source(office) or is_owing or office.news.troubles):
        now = clock.now()
        moments = [office.deadline.due, _reminder_time(office), now + _AT_LEAST_EVERY]
        office.state.idle = before
        office.state.wake = int(min(m for m in moments if m and m > office.began).timestamp())


def _fetched(office: Office) -> bool:
    """While the mailbox cannot be read, orders may be waiting in it, so nothing falls due."""
    try:
        if has_source(office):
            fetch(office)
    except Refusal as refused:
        office.news.troubles += map(str, refused.problems)
        if office.deadline.due and office.began >= office.deadline.due:
            text = f"The deadline has passed, but the mailbox cannot be read.\n\n{refused}"
            say_once(office, "unread", MODERATOR, Note("The mailbox cannot be read", text))
        return False
    return True


def _move_on(office: Office) -> None:
    inbox, due, turn = office.inbox(), office.deadline.due, office.save.position.next_turn
    missing = [name for name in inbox.awaited if not inbox.orders(name)]
    is_overdue = due is not None and office.began >= due
    if conflicts := [str(problem) for name in missing if (problem := inbox.conflict(name))]:
        office.news.troubles += conflicts
        say_once(
            office, "conflict", MODERATOR, Note(f"Turn {turn} is held up", "\n".join(conflicts))
        )
    elif is_overdue and missing and _uninformed(office) >= set(office.save.people):
        office.deadline = deadlines.restart(office.folder, office.settings)
        office.news.done.append("No report has gone out yet, so the deadline starts again.")
        queue_reports(office)
    elif is_overdue and 2 * len(missing) > len(inbox.awaited):
        _remind(office, missing)
        if say_once(office, "stalled", MODERATOR, note := letters.stalled(turn, missing)):
            office.news.troubles.append(note.text)
    elif is_overdue or not (missing or _must_wait(office, inbox)):
        absent = run_locked(office.folder, turn, allow_missing=True).absent
        office.news.done.append(f"Played turn {turn}.")
        office.news.done += [f"The steward played for {series(absent)}."] * bool(absent)
        office.refresh()
        _unseat_the_absent(office)
        queue_reports(office)
    elif (moment := _reminder_time(office)) and office.began >= moment:
        _remind(office, missing)


def _must_wait(office: Office, inbox: Inbox) -> bool:
    """After a rollback or an amendment, orders from before it do not hurry the season on."""
    if office.deadline.due and any(getattr(inbox.orders(n), "wait", False) for n in inbox.awaited):
        return True
    notices = pending(office.folder.events(office.present))
    accepted = office.state.accepted
    return any(event["kind"] != "seat-changed" for event in notices) and any(
        name not in accepted or accepted[name].link != office.link.number for name in inbox.awaited
    )


def _uninformed(office: Office) -> set[str]:
    """Those for whom the server has yet to take a report."""
    waiting = outbox.owed(office) if office.settings.mail.smtp else []
    return {mail.reader for mail in waiting if "-report-" in mail.path.name}


def _reminder_time(office: Office) -> datetime | None:
    """Never in the first half of the turn, when it would come on the heels of the report."""
    schedule, due = office.settings.deadline, office.deadline.due
    if not (schedule and due and schedule.remind.length):
        return None
    opened = datetime.fromtimestamp(office.state.opened, UTC)
    return max(due - schedule.remind.length, opened + (due - opened) / 2)


def _remind(office: Office, missing: list[str]) -> None:
    for name in missing if _reminder_time(office) else ():
        if say_once(office, "reminder", name, letters.reminder(view_for(office, name))):
            office.news.done.append(f"Reminded {name}.")


def _drop_old_reminders(office: Office) -> None:
    if any(office.outbox.glob("*-reminder-*")):
        inbox = office.inbox()
        for mail in outbox.owed(office):
            link, kind, _ = mail.path.name.split("-", 2)
            if kind == "reminder" and (
                link != f"{office.link.number:03}" or inbox.orders(mail.reader)
            ):
                mail.path.unlink()


def _unseat_the_absent(office: Office) -> None:
    """Only before a season's reports go out, and never one whom our mail has failed to reach."""
    most = office.settings.deadline.missed_turns if office.settings.deadline else 0
    if office.state.reported == office.link.number or office.save.position.winner:
        return
    for name, missed in office.save.ledger.missed.items():
        is_absent = 0 < most <= missed and name in office.save.people
        if is_absent and name not in _uninformed(office) and not office.inbox().orders(name):
            change_seat(office.folder, name, True, None, letters.absence(missed))
            office.news.done.append(told := f"A general has taken {name}'s seat.")
            office.refresh()
            say_once(office, f"absent-{name}", MODERATOR, Note(told[:-1], letters.reseating(name)))


def _fingerprint(game: Path) -> str:
    """Of all that a tick depends on but the time. It is far quicker than opening the game."""
    archive = Archive(game)
    paths = [game / "game.toml", game / deadlines.FILE, archive.present.path / "save.toml"]
    paths += sorted(game.glob("orders/*"))
    marks = [
        (path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in paths if path.exists()
    ]
    return sha256(ascii([__version__, archive.present.path.name, marks]))
