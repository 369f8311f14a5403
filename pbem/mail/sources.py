"""Reads mail from an .eml file, a folder of them, an mbox, a Maildir or Apple Mail's folder.

It changes none of them, and takes no lock, so it looks again if one changes while it is being read.
"""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from pathlib import Path
from typing import NamedTuple

from pbem.campaign import clock
from pbem.mail.incoming import MOST_MAIL_BYTES
from pbem.mail.seen import Seen, mark_of
from pbem.reading.document import read_bytes
from pbem.reading.problems import Refusal

_LONG_AGO = datetime(1971, 1, 1, tzinfo=UTC)
_LAST_SECOND = 2**32
"""Every system can make a date of it."""
_HEADER_BYTES = 20_000
_MOST_BYTES = MOST_MAIL_BYTES + _HEADER_BYTES
_BLOCK_BYTES = 2**20
_BOM = b"\xef\xbb\xbf"
_SEPARATOR = b"\nFrom "


class Arrival(NamedTuple):
    when: datetime
    """By the receiving side's clock. The Date line is the sender's word, and is not used."""
    label: str
    raw: bytes
    """Of one that is too large, only a little more than the limit."""
    flaw: str = ""
    """Why it cannot be had. Then `raw` serves only to tell it from others."""


def arrivals_in(path: Path, seen: Seen) -> Iterator[Arrival]:
    """Those not yet seen, oldest first. Each counts as seen once it has been dealt with."""
    try:
        if (exported := path / "mbox").is_file():  # by Apple Mail
            yield from arrivals_in(exported, seen)
        elif path.is_dir():
            yield from _folder(path, seen)
        elif (start := read_bytes(path, _HEADER_BYTES).removeprefix(_BOM)).startswith(b"From "):
            yield from _mbox(path, seen)
        elif re.match(rb"\s*[!-9;-~]+:", start) or path.suffix == ".emlx":
            yield from _files({mark_of(_stamp(path)): str(path)}, seen)
        elif start:
            fix = (
                "Give an .eml file, an mbox or a Maildir. An order file goes straight into orders/."
            )
            raise Refusal.because("This is not mail.", fix, path)
    except OSError as error:
        fix = "Nothing is lost. No season is run until this can be read."
        raise Refusal.because(f"{error.strerror}.", fix, error.filename or path) from None


def arrivals_from(files: Iterable[Path]) -> Iterator[Arrival]:
    """Each file is one mail."""
    return _files({mark_of(bytes(file)): str(file) for file in files}, Seen())


def _folder(path: Path, seen: Seen) -> Iterator[Arrival]:
    while unseen := {mark: file for mark, file in _listing(path) if mark not in seen}:
        yield from _files(unseen, seen)


def _listing(path: Path) -> Iterator[tuple[bytes, str]]:
    """Paths are strings here, since an idle tick may list tens of thousands."""
    # A mail moves from new to cur, so in this order none can slip by.
    if maildir := [part for part in (path / "new", path / "cur") if part.is_dir()]:
        for entry in (entry for part in maildir for entry in _entries(part)):
            yield mark_of(os.fsencode(entry.name.partition(":")[0])), entry.path  # without flags
        return
    apples = path.rglob("Messages") if path.suffix == ".mbox" else ()
    for entry in (entry for part in (path, *apples) for entry in _entries(part)):
        if entry.name.lower().endswith((".eml", ".emlx")):
            with suppress(FileNotFoundError):
                yield mark_of(_stamp(entry)), entry.path


def _entries(folder: Path) -> list[os.DirEntry[str]]:
    with os.scandir(folder) as entries:
        return [entry for entry in entries if entry.is_file() and not entry.name.startswith(".")]


def _stamp(file: Path | os.DirEntry[str]) -> bytes:
    """It changes whenever the file does, even if a mail program puts back the time of writing."""
    stat = file.stat()
    return ascii([file.name, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns]).encode()


def _files(files: dict[bytes, str], seen: Seen) -> Iterator[Arrival]:
    """One that has moved since it was listed is left for the next listing."""
    dated = []
    for mark, name in files.items():
        if mark not in seen:
            with suppress(FileNotFoundError):
                when = received_at(_start(file := Path(name), _HEADER_BYTES)) or _modified(file)
                dated.append((when, file.name, mark, file))
    for when, name, mark, file in sorted(dated):
        try:
            raw = _start(file, _MOST_BYTES)
        except FileNotFoundError:
            continue
        if name.endswith(".partial.emlx"):
            why = "Apple Mail keeps its attachments elsewhere. Export the mailbox, and read that"
            yield Arrival(when, name, raw, why)
        else:
            yield Arrival(when, name, raw)
        seen.add(mark)


def _start(path: Path, most_bytes: int) -> bytes:
    with path.open("rb") as file:
        raw = file.read(most_bytes)
    if path.suffix == ".emlx" and (length := re.match(rb"(\d{1,12}) *\r?\n", raw)):
        return raw[length.end() :][: int(length[1])]  # Apple's own notes follow
    return raw.removeprefix(_BOM).lstrip()


def _mbox(path: Path, seen: Seen) -> Iterator[Arrival]:
    """A mail is known by its content, since a mail program may rewrite the file in any way."""
    while mark_of(stamp := _stamp(path)) not in seen:
        for mark, arrival in _in_order(path, stamp, seen):
            yield arrival
            seen.add(mark)
        if _stamp(path) == stamp:
            seen.add(mark_of(stamp))


def _in_order(path: Path, stamp: bytes, seen: Seen) -> Iterator[tuple[bytes, Arrival]]:
    """An mbox has the order of arrival, whatever the dates say. One with none takes the next's."""
    when, held = _LONG_AGO, []
    for number, piece in enumerate(_pieces(path, stamp), 1):
        postmark, _, raw = piece.partition(b"\n")
        raw = raw[: MOST_MAIL_BYTES + 1]
        if (mark := mark_of(raw.rstrip())) not in seen:
            held.append((mark, f"mail {number}", _unescaped(raw)))
            if dated := received_at(raw) or _date(b" ".join(postmark[:1000].split()[1:])):
                when = max(when, dated)
                yield from ((mark, Arrival(when, label, raw)) for mark, label, raw in held)
                held = []
    if _stamp(path) == stamp:
        when = max(when, _modified(path))
        yield from ((mark, Arrival(when, label, raw)) for mark, label, raw in held)


def _pieces(path: Path, stamp: bytes) -> Iterator[bytes]:
    """Each mail, after its "From ". It stops if the file changes, rather than give half of one."""
    with path.open("rb") as file:
        held = file.read(_BLOCK_BYTES).removeprefix(_BOM).removeprefix(b"From ")
        while True:
            block = file.read(_BLOCK_BYTES)
            if _stamp(path) != stamp:
                return
            *whole, held = (held + block).split(_SEPARATOR)
            yield from whole
            if not block:
                yield held.removesuffix(b"\n") if held.endswith(b"\n\n") else held
                return
            if len(held) > _MOST_BYTES:
                held = held[:_MOST_BYTES] + b"\0" + held[-len(_SEPARATOR) :]


def _unescaped(raw: bytes) -> bytes:
    """An mbox puts ">" before a line that starts with "From ", which would make it a quotation."""
    return raw if len(raw) > MOST_MAIL_BYTES else re.sub(rb"\n>(>*From )", rb"\n\1", raw)


def _modified(file: Path) -> datetime:
    return datetime.fromtimestamp(max(0, min(file.stat().st_mtime, _LAST_SECOND)), UTC)


def received_at(raw: bytes) -> datetime | None:
    """The top Received line is the last server's, and ends with the time (RFC 5321, 4.4)."""
    headers = re.split(rb"\n\r?\n", raw[:_HEADER_BYTES], maxsplit=1)[0]
    found = re.search(rb"(?im)^received:(.*(?:\n[ \t].*)*)", headers)
    return _date(found[1].rpartition(b";")[2]) if found else None


def _date(text: bytes) -> datetime | None:
    with suppress(ValueError, OverflowError):
        moment = parsedate_to_datetime(text.decode(errors="replace"))
        return believable(moment.replace(tzinfo=moment.tzinfo or UTC))
    return None


def believable(moment: datetime | None) -> datetime | None:
    """In UTC. A time of arrival that is yet to come, or ages ago, is as good as none."""
    with suppress(ValueError, OverflowError):
        if moment and moment >= _LONG_AGO and not clock.is_to_come(moment.timestamp()):
            return moment.astimezone(UTC)
    return None
