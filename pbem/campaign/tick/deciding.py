"""One tick: fetch, remind, run the season if it is due, and send.

Each step works out from the folder what is left to do, so a tick can be killed anywhere.
"""

from datetime import datetime

from pbem.campaign import deadlines
from pbem.campaign.absence.misses import misses_left
from pbem.campaign.absence.spells import away_now, spells_of
from pbem.campaign.corrections.seat import change_seat
from pbem.campaign.inbox.waiting import Inbox
from pbem.campaign.run import run_locked
from pbem.campaign.storage.archive import Entry
from pbem.campaign.storage.record import sha256
from pbem.campaign.tick.door import Door
from pbem.campaign.tick.idling import Rest, fingerprint, rest_until
from pbem.campaign.tick.locked_game import LockedGame
from pbem.campaign.tick.waits import wait_of
from pbem.text.grammar import series
from pbem.text.letters import Note
from pbem.text.problems import worded


def attend(game: LockedGame, door: Door) -> Rest:
    has_all_orders = door.fetch()
    _open_turn(game, door)
    before = fingerprint(game.folder.path)
    if has_all_orders and not game.save.position.winner:
        _move_on(game, door)
    door.send()
    moments = [game.deadline.due, _reminder_time(game, door)]
    moments += [spell.until for spell in spells_of(game.folder.path, game.save)]
    return rest_until([moment for moment in moments if moment and moment > game.began], before)


def _open_turn(game: LockedGame, door: Door) -> None:
    if not (door.announced_at() or game.save.position.winner or game.save.stop):
        _unseat_the_absent(game, door)
    door.announce()


def _move_on(game: LockedGame, door: Door) -> None:
    inbox, turn = game.inbox(), game.save.position.next_turn
    missing = inbox.missing
    _query(game, door, inbox)
    wait = wait_of(game.folder, inbox, game.deadline, game.began)
    if wait.reason == "pause":
        return
    if wait.reason == "rival-files":
        conflicts = [worded(problem) for name in missing if (problem := inbox.conflict(name))]
        game.news.troubles += conflicts
        door.tell_moderator("conflict", Note(f"Turn {turn} is held up", "\n".join(conflicts)))
    elif game.is_overdue and missing and door.uninformed() >= set(game.save.awaited):
        game.deadline = deadlines.restart(game.folder, game.settings)
        game.news.done.append("No report has gone out yet, so the deadline starts again.")
        door.announce()
    elif wait.reason == "stalled":
        _remind(game, door, missing)
        if door.tell_moderator("stalled", note := _stalled(turn, missing)):
            game.news.troubles.append(note.text)
    elif wait.reason == "nothing":
        absent = run_locked(game.folder, turn, allow_missing=True).absent
        game.refresh()
        game.news.done.append(_reached(game.latest, turn))
        if absent:
            game.news.done.append(f"The steward played for {series(absent)}.")
        _open_turn(game, door)
    elif (moment := _reminder_time(game, door)) and game.began >= moment:
        _remind(game, door, missing)


def _reached(entry: Entry, turn: int) -> str:
    if entry.question:
        what = "The set-up" if entry.is_in_setup else f"Turn {turn}"
        return f"{what} has stopped at question {entry.question}."
    return "The set-up is finished." if entry.is_opening else f"Played turn {turn}."


def _query(game: LockedGame, door: Door, inbox: Inbox) -> None:
    for query in inbox.queries:
        topic = f"query-{sha256(ascii(query))[:8]}"
        if door.tell_moderator(topic, Note("Whose orders are these?", worded(query))):
            game.news.troubles.append(worded(query))


def _reminder_time(game: LockedGame, door: Door) -> datetime | None:
    schedule, due, opened = game.settings.deadline, game.deadline.due, door.announced_at()
    return schedule.reminder_time(opened, due) if schedule and due and opened else None


def _remind(game: LockedGame, door: Door, missing: list[str]) -> None:
    for name in missing if _reminder_time(game, door) else ():
        if name not in away_now(game.folder.path, game.save) and door.remind(name):
            game.news.done.append(f"Reminded {name}.")


def _unseat_the_absent(game: LockedGame, door: Door) -> None:
    """Never one whom our reports have failed to reach."""
    for name, missed in game.save.ledger.missed.items():
        is_absent = misses_left(game.folder, game.save, game.settings, name) == 0
        if is_absent and name not in door.uninformed() and not game.inbox().orders(name):
            change_seat(game.folder, name, True, None, "", missed)
            game.news.done.append(f"A bot has taken {name}'s seat.")
            game.refresh()
            door.tell_moderator(f"absent-{name}", _unseated(name))


def _stalled(turn: int, missing: list[str]) -> Note:
    text = (
        f"The deadline for turn {turn} has passed with no valid orders from {series(missing)}. "
        "That is most of the players, so the mail may be broken, and the season waits. "
        "Move the deadline with `pbem deadline`, or go on with `pbem run --allow-missing`."
    )
    return Note(f"Turn {turn} is held up", text)


def _unseated(player: str) -> Note:
    text = f"{player} has missed too many turns. `pbem seat` can give the seat back, or to another."
    return Note(f"A bot has taken {player}'s seat", text)
