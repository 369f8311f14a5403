"""A rollback or an amendment withdraws a season that has stopped, and its first orders return."""

from collections.abc import Iterator
from contextlib import suppress

from pbem.campaign.corrections.filing import notice, taking
from pbem.campaign.inbox.clearing import waiting_files
from pbem.campaign.inbox.waiting import read_inbox
from pbem.campaign.storage.archive import Entry
from pbem.campaign.storage.folder import Folder
from pbem.campaign.storage.record import checksum, read_record
from pbem.campaign.storage.save import Save
from pbem.reading.problems import Refusal
from pbem.rules.events import Event
from pbem.rules.events.campaign import Restarted


def restart_notice(folder: Folder) -> list[Event]:
    return [notice(Restarted())] if folder.question else []


def undoing(
    folder: Folder, season: Entry | None, save: Save
) -> tuple[dict[str, bytes], dict[str, bytes]]:
    """The orders that will be in the inbox, by player; and the correction's files.

    With no season to undo, the inbox stays as it is.
    """
    if not season:
        waiting = read_inbox(folder, save, folder.settings(save)).submissions
        return {each.player: each.as_read for each in waiting}, {}
    sent, files = dict(_sent_for(season, save)), taking(waiting_files(folder))
    if asked := folder.question:
        kept = [path for path in (asked.path / "orders").rglob("*") if path.is_file()]
        files |= {f"stopped/{p.relative_to(asked.path).as_posix()}": p.read_bytes() for p in kept}
    return sent, files | {f"returned/{name}.toml": raw for name, raw in sent.items()}


def _sent_for(turn: Entry, save: Save) -> Iterator[tuple[str, bytes]]:
    """A file that has been changed since it was used is not the player's, and stays where it is."""
    recorded: dict[str, str] = {}
    with suppress(Refusal):
        recorded = read_record(turn.path).files
    for player in save.people:
        if (path := turn.file(name := f"orders/{player}.toml")).is_file():
            raw = path.read_bytes()
            if not recorded or recorded.get(name) == checksum(raw):
                yield player, raw
