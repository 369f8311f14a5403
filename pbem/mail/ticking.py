"""`pbem tick`: fetch, remind, run the season if it is due, and send.

Each step works out from the folder what is left to do, so a tick can be killed anywhere.
"""

from datetime import UTC, datetime, timedelta
from pathlib import Path

from pbem import __version__
from pbem.campaign import clock, deadlines
from pbem.campaign.corrections.seat import change_seat
from pbem.campaign.inbox.waiting import Inbox
from pbem.campaign.run import run_locked
from pbem.campaign.storage.archive import Archive
from pbem.campaign.storage.event_file import pending
from pbem.campaign.storage.locking import Busy
from pbem.campaign.storage.record import sha256
from pbem.mail import moderator_notes, outbox
from pbem.mail.composing import view_for
from pbem.mail.fetching import fetch, has_source
from pbem.mail.open_game import News, OpenGame, open_game
from pbem.mail.sending import deliver, queue_reports, say_once
from pbem.mail.state import read_state
from pbem.reading.problems import Refusal
from pbem.rules.events.campaign import SeatChanged
from pbem.text import letters
from pbem.text.grammar import series
from pbem.text.letters import Note
from pbem.text.problems import worded
from pbem.view.view import MODERATOR

_AT_LEAST_EVERY = timedelta(days=1)


def tick(path: Path) -> News:
    """It never raises, so that one broken game cannot stop the rest."""
    news = News()
    try:
        state = read_state(path)
        if state.idle != _fingerprint(path) or clock.now().timestamp() >= state.wake:
            with open_game(path, news) as game:
                _attend(game)
    except Busy:
        pass  # whoever has it is doing the work, or else the next tick will
    except Refusal as refused:
        news.troubles += [*map(worded, refused.problems), *filter(None, [refused.way_out])]
    except OSError as error:
        news.troubles.append(f"{error.filename or path}: {error.strerror or error}.")
    except Exception as error:
        news.troubles.append(f"This is a fault in pbem ({type(error).__name__}). Try `pbem run`.")
    return news


def _attend(game: OpenGame) -> None:
    game.state.idle = ""
    is_informed = _fetched(game)
    _unseat_the_absent(game)
    queue_reports(game)
    before = _fingerprint(game.folder.path)
    if is_informed and not (game.save.position.winner or game.deadline.paused):
        _move_on(game)
    _drop_old_reminders(game)
    deliver(game, retry_refused=False)

    is_owing = game.settings.mail.smtp and any(game.outbox.glob("*.eml"))
    if not (has_source(game) or is_owing or game.news.troubles):
        now = clock.now()
        moments = [game.deadline.due, _reminder_time(game), now + _AT_LEAST_EVERY]
        game.state.idle = before
        game.state.wake = int(min(m for m in moments if m and m > game.began).timestamp())


def _fetched(game: OpenGame) -> bool:
    """While the mailbox cannot be read, orders may be waiting in it, so nothing falls due."""
    try:
        if has_source(game):
            fetch(game)
    except Refusal as refused:
        game.news.troubles += map(worded, refused.problems)
        if game.deadline.due and game.began >= game.deadline.due:
            note = moderator_notes.unreadable([*map(worded, refused.problems)])
            say_once(game, "unread", MODERATOR, note)
        return False
    return True


def _move_on(game: OpenGame) -> None:
    inbox, due, turn = game.inbox(), game.deadline.due, game.save.position.next_turn
    missing = [name for name in inbox.awaited if not inbox.orders(name)]
    is_overdue = due is not None and game.began >= due
    if conflicts := [worded(problem) for name in missing if (problem := inbox.conflict(name))]:
        game.news.troubles += conflicts
        say_once(game, "conflict", MODERATOR, Note(f"Turn {turn} is held up", "\n".join(conflicts)))
    elif is_overdue and missing and _uninformed(game) >= set(game.save.people):
        game.deadline = deadlines.restart(game.folder, game.settings)
        game.news.done.append("No report has gone out yet, so the deadline starts again.")
        queue_reports(game)
    elif is_overdue and 2 * len(missing) > len(inbox.awaited):
        _remind(game, missing)
        if say_once(game, "stalled", MODERATOR, note := _stalled(turn, missing)):
            game.news.troubles.append(note.text)
    elif is_overdue or not (missing or _must_wait(game, inbox)):
        absent = run_locked(game.folder, turn, allow_missing=True).absent
        game.news.done.append(f"Played turn {turn}.")
        if absent:
            game.news.done.append(f"The steward played for {series(absent)}.")
        game.refresh()
        _unseat_the_absent(game)
        queue_reports(game)
    elif (moment := _reminder_time(game)) and game.began >= moment:
        _remind(game, missing)


def _must_wait(game: OpenGame, inbox: Inbox) -> bool:
    """After a rollback or an amendment, orders from before it do not hurry the season on."""
    if game.deadline.due and any(getattr(inbox.orders(n), "wait", False) for n in inbox.awaited):
        return True
    notices = pending(game.folder.events(game.present))
    accepted = game.state.accepted
    return any(not isinstance(event.fact, SeatChanged) for event in notices) and any(
        name not in accepted or accepted[name].link != game.link.number for name in inbox.awaited
    )


def _uninformed(game: OpenGame) -> set[str]:
    """Those for whom the server has yet to take a report."""
    waiting = outbox.owed(game) if game.settings.mail.smtp else []
    return {mail.reader for mail in waiting if "-report-" in mail.path.name}


def _reminder_time(game: OpenGame) -> datetime | None:
    """Never in the first half of the turn, when it would come on the heels of the report."""
    schedule, due = game.settings.deadline, game.deadline.due
    if not (schedule and due and schedule.remind.length):
        return None
    opened = datetime.fromtimestamp(game.state.opened, UTC)
    return max(due - schedule.remind.length, opened + (due - opened) / 2)


def _remind(game: OpenGame, missing: list[str]) -> None:
    for name in missing if _reminder_time(game) else ():
        if say_once(game, "reminder", name, letters.reminder(view_for(game, name))):
            game.news.done.append(f"Reminded {name}.")


def _drop_old_reminders(game: OpenGame) -> None:
    if any(game.outbox.glob("*-reminder-*")):
        inbox = game.inbox()
        for mail in outbox.owed(game):
            link, kind, _ = mail.path.name.split("-", 2)
            if kind == "reminder" and (
                link != f"{game.link.number:03}" or inbox.orders(mail.reader)
            ):
                mail.path.unlink()


def _unseat_the_absent(game: OpenGame) -> None:
    """Only before a season's reports go out, and never one whom our mail has failed to reach."""
    most = game.settings.deadline.missed_turns if game.settings.deadline else 0
    if game.state.reported == game.link.number or game.save.position.winner:
        return
    for name, missed in game.save.ledger.missed.items():
        is_absent = 0 < most <= missed and name in game.save.people
        if is_absent and name not in _uninformed(game) and not game.inbox().orders(name):
            change_seat(game.folder, name, True, None, "", missed)
            game.news.done.append(f"A general has taken {name}'s seat.")
            game.refresh()
            say_once(game, f"absent-{name}", MODERATOR, _unseated(name))


def _stalled(turn: int, missing: list[str]) -> Note:
    text = (
        f"The deadline for turn {turn} has passed with no valid orders from {series(missing)}. "
        "That is most of the players, so the mail may be broken, and the season waits. "
        "Move the deadline with `pbem deadline`, or go on with `pbem run --allow-missing`."
    )
    return Note(f"Turn {turn} is held up", text)


def _unseated(player: str) -> Note:
    text = f"{player} has missed too many turns. `pbem seat` can give the seat back, or to another."
    return Note(f"A general has taken {player}'s seat", text)


def _fingerprint(game: Path) -> str:
    """Of all that a tick depends on but the time. It is far quicker than opening the game."""
    archive = Archive(game)
    paths = [game / "game.toml", game / deadlines.FILE, archive.present.path / "save.toml"]
    paths += sorted(game.glob("orders/*"))
    marks = [
        (path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in paths if path.exists()
    ]
    return sha256(ascii([__version__, archive.present.path.name, marks]))
