"""What a rollback must carry forward from the entries that it withdraws, however damaged."""

import secrets
from contextlib import suppress
from dataclasses import replace

from pbem.campaign.corrections.filing import REQUEST, Request, request_in
from pbem.campaign.corrections.seat import reseated
from pbem.campaign.founding import key_from
from pbem.campaign.storage.archive import Entry, turns_in
from pbem.campaign.storage.folder import Folder
from pbem.campaign.storage.record import Link, read_record
from pbem.campaign.storage.save import Ledger, Save
from pbem.formats import TooNew
from pbem.reading.document import read_document
from pbem.reading.problems import Refusal
from pbem.rules.position import Rules


def seats_now(folder: Folder, last_whole: Entry) -> tuple[Ledger, list[str]]:
    """Who holds each seat, and the seats that need a new key, lest an old one work again.

    Withdrawn corrections count too, since a change of seat outlasts a rollback.
    """
    save, rekeyed = folder.save(last_whole), set[str]()
    for entry in folder.since(last_whole):
        if entry.is_correction and folder.is_whole(entry):
            save, rekeyed = folder.save(entry), set()
        elif entry.kind == "seat":
            for request in _changes_of_seat(folder, entry, save):
                save = reseated(save, request, key_from(secrets.token_bytes(32))).save
                rekeyed.add(request.player)
    return save.ledger, [name for name in save.readers if name in rekeyed]


def _changes_of_seat(folder: Folder, entry: Entry, save: Save) -> list[Request]:
    """If nothing says whose seat it was, it may have been anyone's."""
    if not _link_of(entry) or folder.is_as_recorded(entry, [REQUEST]):
        with suppress(Refusal):
            request = request_in(read_document(entry.path / REQUEST))
            if request.player in save.position.players:
                return [request]
    bots = save.ledger.bots
    return [Request("", player=name, to_bot=name in bots) for name in save.position.players]


def last_link(folder: Folder, rules: Rules) -> Link:
    """The last that can be read, numbered past any that are lost: reports have carried those."""
    links = {entry: link for entry in folder.entries if (link := _link_of(entry))}
    last = max(links.values(), key=lambda link: link.number)
    anchor = next(entry for entry in reversed(folder.lineage) if entry in links)
    if not (since := folder.since(anchor)):
        return last
    emptied = [e for e in since if e.kind == "rollback" and not turns_in(e.path / "withdrawn")]
    at_most_withdrawn = len(emptied) * rules.last_turn
    known = max(last.number + 1, links[anchor].number + len(since))
    return replace(last, number=known + at_most_withdrawn)


def _link_of(entry: Entry) -> Link | None:
    try:
        return read_record(entry.path).link
    except TooNew:
        raise
    except Refusal:
        return None
