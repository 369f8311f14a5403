"""Withdraws turns, keeps them, and puts their orders back in the inbox."""

import secrets
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from pbem.campaign.bulletins import old_orders
from pbem.campaign.corrections.filing import (
    Corrected,
    Filed,
    Request,
    file,
    notice,
    reason_from,
)
from pbem.campaign.corrections.in_the_setup import start_again
from pbem.campaign.corrections.restarting import restart_notice, undoing
from pbem.campaign.corrections.salvage import last_link, seats_now
from pbem.campaign.inbox import held
from pbem.campaign.publishing import Draft
from pbem.campaign.storage.archive import Entry
from pbem.campaign.storage.event_file import CORRECTION, EVENTS, pending
from pbem.campaign.storage.folder import Folder, require_original
from pbem.campaign.storage.locking import locked
from pbem.campaign.storage.save import Ledger, Save
from pbem.engine.setup.new_game import reshuffled
from pbem.reading.problems import Refusal
from pbem.rules.events import campaign
from pbem.rules.events.campaign import RolledBack


class Withdrawal(NamedTuple):
    filed: Filed
    returning: list[str]
    is_seed_known: bool
    """A final report has revealed it, and no reshuffle has hidden the cards since."""
    rekeyed: list[str]
    """Seats whose keys were lost with a damaged correction."""


def roll_back(folder: Folder, to: int, reason: str, reshuffle: bool) -> Withdrawal:
    """It needs only the turn that it goes back to, so it is also the way out of a damaged save."""
    with locked(folder):
        if folder.at(to).is_in_setup:
            return Withdrawal(start_again(folder, reason, reshuffle), [], False, [])
        lineage, base = folder.lineage, _base(folder, to, reshuffle)
        old, goal = folder.save(base), folder.record(base).link
        require_original(old, folder)
        before = last_link(folder, old.position.rules)
        later = lineage[lineage.index(base) + 1 :]
        whole = list(filter(folder.is_whole, later))
        returning = _returning(folder, whole)
        request = Request(reason_from(reason), goal.number, goal.head, reshuffle, returning)
        # Once a final report has revealed the seed, only fresh chance can hide the cards again.
        is_revealed = any(map(_is_final, folder.entries))
        shuffle = secrets.token_hex(16) if is_revealed else str(before.number + 1)
        seats, rekeyed = seats_now(folder, whole[-1] if whole else base)
        save, notices = rolled_back(old, seats, request, (to, lineage[-1].turn), shuffle)

        # What was amended later is withdrawn too, so it is no longer news.
        told = folder.events(base)
        unannounced = pending(folder.events(whole[-1])) if whole else []
        told += [
            e
            for e in unannounced
            if e not in told and not isinstance(e.fact, campaign.Amended | campaign.AmendedInSecret)
        ]
        told += restart_notice(folder) if to == lineage[-1].turn else []
        draft = Draft(folder.new_correction("rollback", to), save, told + notices, {})
        undone = next((entry for entry in later if entry.turn > to), folder.question)
        sent, draft.other_files = undoing(folder, undone, save)
        draft.bulletins = old_orders(folder, save, sent, _sent_ahead(folder, bool(undone)))
        filed = file(folder, draft, request, before)
        return Withdrawal(filed, returning, is_revealed and not reshuffle, rekeyed)


def _sent_ahead(folder: Folder, is_undoing: bool) -> list[str]:
    """Those whose orders are held, or were until the latest turn, if that is to be withdrawn."""
    with suppress(Refusal):
        save, latest = folder.save(), folder.new_turn(folder.present.turn)
        return [
            name
            for name in save.people
            if held.held_for(folder, save, name)
            or (is_undoing and latest.file(f"{held.FOLDER}/{name}.toml").is_file())
        ]
    return []


def rolled_back(
    old: Save, now: Ledger, request: Request, turns: tuple[int, int], shuffle: str
) -> Corrected:
    """Seats and keys stay as they are `now`, so that no old key works again."""
    bots = [name for name in now.bots if name not in request.returning]
    save = Save(old.position, replace(old.ledger, bots=bots, names=now.names, keys=now.keys))
    if request.reshuffle:
        save = save._replace(ledger=replace(save.ledger, shuffle=shuffle))
        save = save._replace(position=reshuffled(save.position, save.seed))
    fact = RolledBack(*turns, request.reshuffle, request.returning, request.reason)
    return Corrected(save, [notice(fact)])


def _base(folder: Folder, to: int, reshuffle: bool) -> Entry:
    named = folder.at(to)
    whole = [entry for entry in folder.lineage if entry.turn == to and folder.is_whole(entry)]
    if whole[-1:] == [folder.latest] and not reshuffle:
        whole.pop()  # a correction that has lost any file will not verify, so it may be withdrawn
        if not whole or folder.is_as_recorded(folder.present):
            raise Refusal.because(f"Turn {to} is the latest already.", "Name an earlier one.")
    return whole[-1] if whole else named  # reading that will say what is wrong with it


def _returning(folder: Folder, withdrawn: list[Entry]) -> list[str]:
    """Those who resigned in these turns, unless the moderator has since filled their seat."""
    resigned: dict[str, bool] = {}
    for entry in withdrawn:
        for event in folder.events(entry):
            if isinstance(event.fact, campaign.Resigned) and not entry.is_correction:
                resigned[event.fact.player] = True
            elif isinstance(event.fact, campaign.SeatChanged) and event.cause == CORRECTION:
                resigned[event.fact.player] = False
    return [name for name, has_resigned in resigned.items() if has_resigned]


def _is_final(entry: Entry) -> bool:
    with suppress(OSError):
        return b'"kind": "won"' in (entry.path / EVENTS).read_bytes()
    return False
