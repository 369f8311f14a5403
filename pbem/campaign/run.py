"""Runs the next season of a game's folder."""

from pathlib import Path
from typing import NamedTuple

from pbem.campaign.absence.misses import excuse_name
from pbem.campaign.absence.spells import away_now, spells_of
from pbem.campaign.briefings import Recollection
from pbem.campaign.bulletins import release, with_the_usual
from pbem.campaign.deadlines import deadline_of
from pbem.campaign.inbox.clearing import archiving, portable, waiting_files
from pbem.campaign.inbox.waiting import Inbox, read_inbox
from pbem.campaign.next_save import advance, bot_files
from pbem.campaign.publishing import Draft, entry_files
from pbem.campaign.settings.game_file import Settings
from pbem.campaign.storage.archive import Entry
from pbem.campaign.storage.disk import write_folder
from pbem.campaign.storage.event_file import announced
from pbem.campaign.storage.folder import Folder
from pbem.campaign.storage.locking import locked
from pbem.campaign.storage.record import sha256
from pbem.campaign.storage.save import Save
from pbem.campaign.talk.writing import pass_on
from pbem.orders.model import MOST_BYTES
from pbem.reading.document import read_bytes
from pbem.reading.problems import Problem, Refusal, in_english
from pbem.rules.events import Event, event_of
from pbem.rules.events.orders import OrdersRejected, OrdersRepaired, OrdersUsed
from pbem.rules.position import Position


class Outcome(NamedTuple):
    entry: Entry
    save: Save
    settings: Settings
    absent: list[str]
    set_aside: list[Path]
    """Files that were not used, and are archived."""
    left: list[Path]
    """Files that are still in the inbox: they came during the run, or are too large."""


def run_season(
    folder: Folder,
    expected: int | None = None,
    allow_missing: bool = False,
    seen: Entry | None = None,
) -> Outcome:
    """`seen` was the present when the command was given."""
    with locked(folder):
        if seen not in (None, folder.present):
            cause = "Another pbem command has just moved this game on."
            raise Refusal.because(cause, "See where it stands with `pbem status`.", folder.path)
        return run_locked(folder, expected, allow_missing)


def run_locked(folder: Folder, expected: int | None, allow_missing: bool) -> Outcome:
    present = folder.present
    save = folder.save(present)
    settings, entry = folder.settings(save), folder.new_turn(save.position.next_turn)
    _require_due(save.position, expected)
    inbox = read_inbox(folder, save, settings)
    _require_orders(folder, inbox, allow_missing)

    given = inbox.in_force
    played = advance(save, given, bot_files(save, given))
    notices = announced(folder.events(present)) if present.is_correction else []
    used = {sent.player: sent.as_read for sent in inbox.submissions if sent.orders}
    unused = [s for s in inbox.submissions if not s.orders and len(s.raw) <= MOST_BYTES]
    others = {f"orders/unused/{portable(n, s.path.name)}": s.raw for n, s in enumerate(unused, 1)}
    pasted = [sent for sent in inbox.submissions if sent.orders and sent.raw != sent.as_read]
    others |= {f"orders/pasted/{portable(n, s.path.name)}": s.raw for n, s in enumerate(pasted, 1)}
    events = notices + _receipts(inbox) + played.events
    released, away = release(folder, save, played.save, settings), away_now(folder.path, save)
    others |= released.files | {excuse_name(name): b"" for name in played.absent if name in away}
    draft = Draft(entry, played.save, events, played.inputs, used, others)
    draft.promised = deadline_of(folder, settings).extended_to if settings.deadline else None
    draft.spells = spells_of(folder.path, played.save)
    draft.bulletins = with_the_usual(folder, played.save, settings, released.told)
    files = entry_files(draft, settings, folder.record(present).link, Recollection(folder))
    for name, orders in given.items():
        pass_on(folder.path, save, name, orders)
    with archiving(folder, entry.turn):
        write_folder(entry.path, files)
    set_aside = [sent.path for sent in unused]
    ahead = released.files.values()
    left = [path for path in waiting_files(folder) if read_bytes(path, MOST_BYTES) not in ahead]
    return Outcome(entry, played.save, settings, played.absent, set_aside, left)


def _require_due(position: Position, expected: int | None) -> None:
    if position.winner:
        cause = f"The game is over: {position.winner} won in turn {position.turn}."
        raise Refusal.because(cause, "Read the last report with `pbem show`.")
    if expected not in (None, position.next_turn):
        cause = f"The next turn is {position.next_turn}, not {expected}."
        raise Refusal.because(cause, "See where the game stands with `pbem status`.")


def _require_orders(folder: Folder, inbox: Inbox, allow_missing: bool) -> None:
    """Two files from one player always stop the run: only the moderator knows which is meant."""
    problems = [conflict for name in inbox.awaited if (conflict := inbox.conflict(name))]
    way_out = "" if problems else "Or run with --allow-missing, to play for those without orders."
    if not allow_missing:
        for name in inbox.awaited:
            if not inbox.sent_by(name):
                fix = f"Put their file in {folder.inbox}, as {name}.toml."
                problems.append(in_english(f"{name} has sent no orders.", fix))
        problems += [problem for sent in inbox.submissions for problem in sent.problems]
    if problems:
        raise Refusal(problems, f"The season was not run, and nothing has changed. {way_out}")


def _receipts(inbox: Inbox) -> list[Event]:
    """Tells each player what was wrong with their file, or else which it was and any repairs."""

    def told(problems: list[Problem]) -> list[Problem]:
        return [problem._replace(file="") for problem in problems]  # not the moderator's paths

    return [
        event_of(fact, "Y1", "orders", [name])
        for name in inbox.awaited
        for sent in inbox.sent_by(name)
        for fact in (
            OrdersRejected(told(sent.problems)),
            OrdersRepaired(told(sent.repairs)),
            OrdersUsed(sha256(sent.as_read) if sent.orders else ""),
        )
        if fact[0]
    ]
