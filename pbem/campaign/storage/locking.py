"""One command at a time changes a game, and it first finishes whatever a killed one began."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pbem.campaign.inbox.clearing import (
    clear_archived,
    is_being_cleared,
    mark,
    take_out,
    taken_by,
    waiting_files,
)
from pbem.campaign.storage.accents import composed
from pbem.campaign.storage.archive import UNSETTLED, Entry, turns_in
from pbem.campaign.storage.changes import counted_apart
from pbem.campaign.storage.disk import (
    UNFINISHED,
    discard,
    drafts_in,
    flush_folder,
    move,
    write_file,
)
from pbem.campaign.storage.folder import Folder
from pbem.reading.problems import Refusal

_WRITTEN_IN = (
    ".",
    "turns",
    "corrections",
    "questions",
    "orders",
    "held",
    "letters",
    "outbox",
    "mail",
    "mail/received",
)


class Busy(Refusal):
    """Another command holds the lock."""


def opened(path: Path) -> Folder:
    """For a command that only reads. It tidies up if it can, and reads rightly if it cannot."""
    folder = Folder(path)
    is_cluttered = len(folder.questions) > bool(folder.question) or _drafts(folder)
    if folder.unsettled or is_being_cleared(folder) or is_cluttered:
        with suppress(Refusal, OSError), locked(folder):
            pass
    return folder


@contextmanager
def locked(folder: Folder, wait: float = 0) -> Iterator[None]:
    """Waits so many seconds. The system frees a dead holder's lock, so no crash blocks the game."""
    from filelock import FileLock, Timeout  # a command that only reads never needs it

    # With the file preserved, filelock never resorts to a marker file, which would outlive a crash.
    lock = FileLock(folder.path / ".lock", timeout=wait, mode=0o600, preserve_lock_file=True)
    try:
        held = lock.acquire()
    except Timeout:
        cause = "Another pbem command is working on this game."
        raise Busy.because(cause, "Wait for it to finish.", folder.path) from None
    with held:
        tidy(folder)
        yield


@counted_apart()
def tidy(folder: Folder) -> None:
    """Only the holder of the lock may. It can itself be killed, and done again."""
    for draft in _drafts(folder):
        discard(draft)
    clear_archived(folder)
    if correction := folder.unsettled:
        _settle(folder, correction)
    drop_closed_questions(folder)


def drop_closed_questions(folder: Folder) -> None:
    """Whatever they were sent, a later question, a turn or a correction now has."""
    for entry in folder.questions:
        if entry != folder.question:
            # Renamed first, so that no kill leaves half a folder under a question's name.
            move(entry.path, draft := entry.path.with_name(UNFINISHED + entry.path.name))
            discard(draft)


def _settle(folder: Folder, correction: Entry) -> None:
    for turn in reversed(turns_in(folder.path / "turns")):
        if turn.turn > correction.turn:
            move(turn.path, correction.path / "withdrawn" / turn.path.name)
    returned = {path.name: path.read_bytes() for path in correction.path.glob("returned/*")}
    take_out(folder, taken_by(correction) - {mark(Path(n), raw) for n, raw in returned.items()})
    waiting = [composed(path.name) for path in waiting_files(folder)]
    for name, raw in returned.items():
        if composed(name) not in waiting:  # or else it is back already, or a newer one has come
            write_file(folder.inbox / name, raw)
    (correction.path / UNSETTLED).unlink()
    flush_folder(correction.path)


def _drafts(folder: Folder) -> list[Path]:
    places = [*(folder.path / name for name in _WRITTEN_IN), *folder.path.glob("correspondence/*")]
    return [draft for place in places for draft in drafts_in(place)]
