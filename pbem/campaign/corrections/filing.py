"""What every correction has in common."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import field
from pathlib import Path
from typing import Annotated, NamedTuple

from pbem import formats
from pbem.campaign.absence.spells import spells_of
from pbem.campaign.briefings import Recollection
from pbem.campaign.bulletins import with_the_usual
from pbem.campaign.deadlines import deadline_of
from pbem.campaign.inbox.clearing import portable
from pbem.campaign.publishing import Draft, entry_files
from pbem.campaign.settings.game_file import Settings
from pbem.campaign.storage.archive import UNSETTLED, Entry
from pbem.campaign.storage.disk import Files, write_folder
from pbem.campaign.storage.event_file import CORRECTION
from pbem.campaign.storage.folder import Folder
from pbem.campaign.storage.locking import tidy
from pbem.campaign.storage.record import Link
from pbem.campaign.storage.save import Save
from pbem.orders.model import MOST_BYTES
from pbem.reading.document import Document, read_bytes
from pbem.reading.fields import Between, Flag, Label, Many, Prose
from pbem.reading.problems import Refusal, refusing
from pbem.reading.tables import Table, convert, plain
from pbem.reading.writing import toml_text
from pbem.rules.events import EVERYONE, Event, Fact, event_of

REQUEST = "correction.toml"
_REASON = Prose(500)


class Request(Table, frozen=True):
    """What the moderator asked for. It is kept, so that a replay can do the same."""

    reason: Annotated[str, _REASON]
    base: Annotated[int, Between(0, 999_999)] | None = None
    """The number of the link that a rollback goes back to."""
    base_head: Label = ""
    reshuffle: Flag = False
    returning: Many[Label] = field(default_factory=list)
    player: Label = ""
    to_bot: Flag = False
    missed: Annotated[int, Between(0, 999)] = 0
    """The turns in a row without orders, for a seat that is lost by absence and has no `reason`."""
    name: Label = ""


class Corrected(NamedTuple):
    save: Save
    notices: list[Event]


class Filed(NamedTuple):
    entry: Entry
    save: Save
    settings: Settings


def reason_from(typed: str) -> str:
    with refusing("--reason"):
        reason = _REASON.read(typed, {})
    if not reason:
        raise Refusal.because("A correction needs a reason.", "Every player will be shown it.")
    return reason


def request_in(document: Document) -> Request:
    return convert(
        Request, formats.CORRECTION.read(document.data, document.name), document.locate, {}
    )


def notice(fact: Fact, audience: str = EVERYONE) -> Event:
    return event_of(fact, "", CORRECTION, [audience])


def taking(paths: Iterable[Path]) -> dict[str, bytes]:
    """Files that are to leave the inbox, and be kept with the correction."""
    read = [(path.name, read_bytes(path, MOST_BYTES)) for path in paths]
    small = [(name, raw) for name, raw in read if len(raw) <= MOST_BYTES]
    return {f"taken/{portable(n, name)}": raw for n, (name, raw) in enumerate(small, 1)}


def file(folder: Folder, draft: Draft, request: Request, before: Link) -> Filed:
    """The rename is the moment that it takes effect. What follows, any later command can finish."""
    settings = folder.settings(draft.save)
    draft.inputs = {**draft.inputs, REQUEST: toml_text(formats.CORRECTION.stamped(plain(request)))}
    if draft.entry.kind != "rollback":
        draft.promised = deadline_of(folder, settings).due
    else:
        with suppress(Refusal):  # the present may be damaged
            draft.promised = deadline_of(folder, settings).extended_to
    draft.spells = spells_of(folder.path, draft.save)
    draft.bulletins = with_the_usual(folder, draft.save, settings, draft.bulletins)
    files: Files = entry_files(draft, settings, before, Recollection(folder)) | {UNSETTLED: ""}
    write_folder(draft.entry.path, files)
    with suppress(OSError):
        tidy(folder)
    return Filed(draft.entry, draft.save, settings)
