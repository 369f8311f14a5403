"""Reads mail from an .eml file, an mbox, a Maildir or a folder of .eml files. It changes none."""

import mailbox
import re
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from pathlib import Path
from typing import NamedTuple

from pbem.mail.incoming import MOST_MAIL_BYTES
from pbem.reading.document import read_bytes
from pbem.reading.problems import Refusal

_LONG_AGO = datetime(1971, 1, 1, tzinfo=UTC)
_HEADER_BYTES = 20_000


class Arrival(NamedTuple):
    when: datetime
    """By the receiving side's clock. The Date line is the sender's word, and is not used."""
    label: str
    raw: bytes | None
    """None if it cannot be had. Of one that is too large, only a little more than the limit."""


def arrivals_in(path: Path) -> Iterator[Arrival]:
    """Oldest first."""
    if path.is_dir():
        is_maildir = (path / "cur").is_dir() or (path / "new").is_dir()
        patterns = ("cur/[!.]*", "new/[!.]*") if is_maildir else ("[!.]*.[eE][mM][lL]",)
        files = [file for pattern in patterns for file in path.glob(pattern) if file.is_file()]
    elif (start := read_bytes(path, _HEADER_BYTES)).startswith(b"From "):
        yield from _mbox(path)
        return
    elif start and not re.match(rb"(\xef\xbb\xbf)?\s*[!-9;-~]+:", start):
        fix = "Give an .eml file, an mbox or a Maildir. An order file goes straight into orders/."
        raise Refusal.because("This is not mail.", fix, path)
    else:
        files = [path] if start else []
    yield from arrivals_from(files)


def arrivals_from(files: Iterable[Path]) -> Iterator[Arrival]:
    """Each file is one mail."""
    for when, _, file in sorted((_delivered(file), file.name, file) for file in files):
        raw = read_bytes(file, MOST_MAIL_BYTES + _HEADER_BYTES)
        yield Arrival(when, file.name, raw.removeprefix(b"\xef\xbb\xbf").lstrip())


def _mbox(path: Path) -> Iterator[Arrival]:
    when = _LONG_AGO
    with closing(mailbox.mbox(path, create=False)) as box:
        for number, key in enumerate(box.keys(), 1):
            with box.get_file(key, from_=True) as file:
                postmark, raw = file.readline(1000), file.read(MOST_MAIL_BYTES + 1)
            # Its order is the order of arrival, whatever the dates say.
            stamped = _received(raw) or _date(postmark.split(None, 2)[-1]) or _modified(path)
            when = max(when, stamped)
            yield Arrival(when, f"mail {number}", raw)


def _delivered(file: Path) -> datetime:
    return _received(read_bytes(file, _HEADER_BYTES)) or _modified(file)


def _modified(file: Path) -> datetime:
    return datetime.fromtimestamp(file.stat().st_mtime, UTC)


def _received(raw: bytes) -> datetime | None:
    """The top Received line is the last server's, and ends with the time (RFC 5321, 4.4)."""
    headers = re.split(rb"\n\r?\n", raw[:_HEADER_BYTES], maxsplit=1)[0]
    found = re.search(rb"(?im)^received:(.*(?:\n[ \t].*)*)", headers)
    return _date(found[1].rpartition(b";")[2]) if found else None


def _date(text: bytes) -> datetime | None:
    with suppress(ValueError, OverflowError):
        moment = parsedate_to_datetime(text.decode(errors="replace"))
        return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC)
    return None
