"""Takes files out of the inbox, without ever losing one that arrives meanwhile."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from pbem.campaign.disk import flush_folder, write_file
from pbem.campaign.folder import Folder
from pbem.orders.model import MOST_BYTES
from pbem.reading.document import read_bytes

_NOTE = ".archiving"
_CLAIMED = ".claimed"
_CLUTTER = ("thumbs.db", "desktop.ini")


def waiting_files(folder: Folder) -> list[Path]:
    paths = sorted(folder.inbox.iterdir()) if folder.inbox.is_dir() else []
    return [path for path in paths if path.is_file() and not _is_clutter(path.name)]


def portable(number: int, name: str) -> str:
    """A name for a stranger's file that any system will take."""
    return f"{number}-{re.sub(r'[^A-Za-z0-9._-]', '_', name[-60:]).rstrip('.')}"


@contextmanager
def archiving(folder: Folder, turn: int) -> Iterator[None]:
    """Empties the inbox of what the turn, written meanwhile, has archived.

    A note says that this is under way, so that if the run is killed the next command can finish it.
    """
    try:
        write_file(folder.inbox / _NOTE, str(turn))
        yield
    finally:
        with suppress(OSError):
            clear_archived(folder)


def is_being_cleared(folder: Folder) -> bool:
    return (folder.inbox / _NOTE).exists() or (folder.inbox / _CLAIMED).exists()


def clear_archived(folder: Folder) -> None:
    if (folder.inbox / _NOTE).exists():
        take_out(folder, spent(folder))
        (folder.inbox / _NOTE).unlink()


def spent(folder: Folder) -> set[bytes]:
    """Files that the archive has, and that a killed command has yet to take out."""
    if correction := folder.unsettled:
        return {path.read_bytes() for path in correction.path.glob("taken/*")}
    with suppress(FileNotFoundError):
        if (folder.inbox / _NOTE).read_bytes() == str(folder.present.turn).encode():
            archived = (folder.present.path / "orders").rglob("*")
            return {path.read_bytes() for path in archived if path.is_file()}
    return set()


def take_out(folder: Folder, unwanted: Collection[bytes]) -> None:
    """Each is renamed and read again before it goes, in case it has just been replaced."""
    claimed = folder.inbox / _CLAIMED

    def judge(name: str) -> None:
        if read_bytes(claimed, MOST_BYTES) in unwanted:
            claimed.unlink()
        else:
            names = (folder.inbox / (f"{n}-{name}" if n else name) for n in count())
            claimed.rename(next(path for path in names if not path.exists()))

    if claimed.exists():
        judge("recovered.toml")
    for path in waiting_files(folder):
        if read_bytes(path, MOST_BYTES) in unwanted:
            path.rename(claimed)
            judge(path.name)
    if folder.inbox.is_dir():
        flush_folder(folder.inbox)


def _is_clutter(name: str) -> bool:
    """What file managers and editors leave lying about."""
    return name.startswith((".", "~$")) or name.endswith("~") or name.lower() in _CLUTTER
