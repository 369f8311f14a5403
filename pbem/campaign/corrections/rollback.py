"""Withdraws turns, keeps them, and puts their orders back in the inbox."""

import secrets
from contextlib import suppress
from dataclasses import replace

from pbem.campaign.archive import Entry
from pbem.campaign.chronicle import CORRECTION, pending
from pbem.campaign.corrections.filing import (
    Corrected,
    Filed,
    Request,
    file,
    notice,
    reason_from,
    require_original,
    taking,
)
from pbem.campaign.folder import Folder
from pbem.campaign.intray import waiting_files
from pbem.campaign.locking import locked
from pbem.campaign.publishing import Draft
from pbem.campaign.record import Link, read_record
from pbem.campaign.save import Ledger, Save
from pbem.engine.setup import reshuffled
from pbem.reading.problems import Refusal
from pbem.rules.events.campaign import RolledBack
from pbem.view.view import TooNew


def roll_back(folder: Folder, to: int, reason: str, reshuffle: bool) -> Filed:
    """It needs only the turn that it goes back to, so it is also the way out of a damaged save."""
    with locked(folder):
        lineage, before = folder.lineage, _last_link(folder)
        base = _base(folder, to)
        whole = [entry for entry in lineage[lineage.index(base) :] if folder.is_whole(entry)]
        old, last = folder.save(base), folder.save(whole[-1])
        require_original(old, folder)
        returning = _returning(folder, whole[1:])
        request = Request(
            reason_from(reason), folder.record(base).link.number, reshuffle, returning
        )
        # Once a final report has revealed the seed, only fresh chance can hide the cards again.
        is_revealed = any(_is_final(entry) for entry in folder.entries)
        shuffle = secrets.token_hex(16) if is_revealed else str(before.number + 1)
        save, notices = rolled_back(old, last.ledger, request, (to, lineage[-1].turn), shuffle)

        unannounced = pending(folder.events(whole[-1]))
        told = [event for event in folder.events(base) if event["cause"] != CORRECTION]
        draft = Draft(folder.new_correction("rollback", to), save, told + unannounced + notices, {})
        if undone := next((entry for entry in lineage if entry.turn > to), None):
            sent = [path for path in undone.path.glob("orders/*.toml") if path.stem in save.people]
            returned = {f"returned/{path.name}": path.read_bytes() for path in sent}
            draft.other_files = taking(waiting_files(folder)) | returned
        return file(folder, draft, request, before)


def rolled_back(
    old: Save, now: Ledger, request: Request, turns: tuple[int, int], shuffle: str
) -> Corrected:
    """Seats and keys stay as they are `now`, so that no old key works again."""
    bots = [name for name in now.bots if name not in request.returning]
    save = Save(old.position, replace(old.ledger, bots=bots, keys=now.keys))
    if request.reshuffle:
        save = save._replace(ledger=replace(save.ledger, shuffle=shuffle))
        save = save._replace(position=reshuffled(save.position, save.seed))
    fact = RolledBack(*turns, request.reshuffle, request.returning, request.reason)
    return Corrected(save, [notice(fact)])


def _base(folder: Folder, to: int) -> Entry:
    named = folder.at(to)
    whole = [entry for entry in folder.lineage if entry.turn == to and folder.is_whole(entry)]
    if whole[-1:] == [folder.present]:
        raise Refusal.because(f"Turn {to} is the latest already.", "Name an earlier one.")
    return whole[-1] if whole else named  # reading that will say what is wrong with it


def _last_link(folder: Folder) -> Link:
    links = []
    for entry in folder.entries:
        try:
            links.append(read_record(entry.path).link)
        except TooNew:
            raise
        except Refusal:
            continue
    return max(links, key=lambda link: link.number) if links else folder.record(folder.present).link


def _returning(folder: Folder, withdrawn: list[Entry]) -> list[str]:
    """Those who resigned in these turns, unless the moderator has since filled their seat."""
    resigned: dict[str, bool] = {}
    for entry in withdrawn:
        for event in folder.events(entry):
            if event["kind"] == "resigned" and not entry.is_correction:
                resigned[event["player"]] = True
            elif event["kind"] == "seat-changed" and event["cause"] == CORRECTION:
                resigned[event["player"]] = False
    return [name for name, has_resigned in resigned.items() if has_resigned]


def _is_final(entry: Entry) -> bool:
    with suppress(OSError):
        return b'"kind": "won"' in (entry.path / "events.json").read_bytes()
    return False
