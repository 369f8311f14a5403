"""Takes files out of the inbox, without ever losing one that arrives meanwhile."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from pbem.campaign.inbox import held
from pbem.campaign.storage.accents import composed
from pbem.campaign.storage.archive import Entry
from pbem.campaign.storage.changes import counted_apart
from pbem.campaign.storage.disk import flush_folder, patiently, write_file
from pbem.campaign.storage.folder import Folder
from pbem.orders.model import MOST_BYTES
from pbem.reading.document import read_bytes

_NOTE = ".archiving"
_CLAIMED = ".claimed"
_CLUTTER = ("thumbs.db", "desktop.ini")

Marked = set[tuple[str, bytes]]
"""Files by name and content, since two players' can be the same. An empty name stands for any."""


def waiting_files(folder: Folder) -> list[Path]:
    paths = sorted(folder.inbox.iterdir()) if folder.inbox.is_dir() else []
    return [path for path in paths if path.is_file() and not _is_clutter(path.name)]


def portable(number: int, name: str) -> str:
    """A name for a stranger's file that any system will take."""
    return f"{number}-{_plain(name)}"


def mark(path: Path, raw: bytes) -> tuple[str, bytes]:
    return _plain(path.name), raw


def is_marked(path: Path, raw: bytes, marked: Marked) -> bool:
    return mark(path, raw) in marked or ("", raw) in marked


def taken_by(correction: Entry) -> Marked:
    return {(p.name.partition("-")[2], p.read_bytes()) for p in correction.path.glob("taken/*")}


@contextmanager
def archiving(folder: Folder, entry: Entry) -> Iterator[None]:
    """Empties the inbox of what the turn or question, written meanwhile, has archived.

    A note says that this is under way, so that if the run is killed the next command can finish it.
    """
    try:
        with counted_apart():
            write_file(folder.inbox / _NOTE, _label(entry))
        yield
    finally:
        with suppress(OSError):
            clear_archived(folder)


def is_being_cleared(folder: Folder) -> bool:
    return (folder.inbox / _NOTE).exists() or (folder.inbox / _CLAIMED).exists()


def clear_archived(folder: Folder) -> None:
    if (folder.inbox / _NOTE).exists():
        take_out(folder, spent(folder))
        if _is_archived(folder) and not folder.question:
            _bring_in_held(folder)
        patiently((folder.inbox / _NOTE).unlink)


def _label(entry: Entry) -> str:
    return entry.path.name if entry.question else str(entry.turn)


def _is_archived(folder: Folder) -> bool:
    """Whether the turn that the note tells of was written."""
    with suppress(FileNotFoundError):
        return (folder.inbox / _NOTE).read_bytes() == _label(folder.latest).encode()
    return False


def _bring_in_held(folder: Folder) -> None:
    """Never over another file, which can only have come during the run."""
    for path in sorted(folder.present.path.glob(f"{held.FOLDER}/*.toml")):
        raw, place = path.read_bytes(), folder.inbox / path.name
        if place.exists() and read_bytes(place, MOST_BYTES) != raw:
            place = place.with_suffix(".held.toml")
        write_file(place, raw)


def spent(folder: Folder) -> Marked:
    """Files that the archive has, and that a killed command has yet to take out."""
    if correction := folder.unsettled:
        return taken_by(correction)
    archived = (folder.latest.path / "orders").rglob("*") if _is_archived(folder) else ()
    return {("", path.read_bytes()) for path in archived if path.is_file()}


def take_out(folder: Folder, unwanted: Marked) -> None:
    """Each is renamed and read again before it goes, in case it has just been replaced."""
    claimed = folder.inbox / _CLAIMED

    def judge(name: str) -> None:
        if read_bytes(claimed, MOST_BYTES) in {raw for _, raw in unwanted}:
            patiently(claimed.unlink)
        else:
            names = (folder.inbox / (f"{n}-{name}" if n else name) for n in count())
            patiently(claimed.rename, next(path for path in names if not path.exists()))

    if claimed.exists():
        judge("recovered.toml")
    for path in waiting_files(folder):
        if is_marked(path, read_bytes(path, MOST_BYTES), unwanted):
            patiently(path.rename, claimed)
            judge(path.name)
    if folder.inbox.is_dir():
        flush_folder(folder.inbox)


def _plain(name: str) -> str:
    coded = re.sub(r"[^ -~]", lambda letter: f"{ord(letter[0]):x}", composed(name))
    return re.sub(r"[^A-Za-z0-9._-]", "_", coded[-60:]).rstrip(".")


def _is_clutter(name: str) -> bool:
    """What file managers and editors leave lying about."""
    return name.startswith((".", "~$")) or name.endswith("~") or name.lower() in _CLUTTER
