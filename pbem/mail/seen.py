"""`mail/seen.txt`: a short mark for each mail of `read_from` that has been dealt with.

Losing a line only makes a mail be looked at again, so lines are appended and never flushed to disk.
"""

import hashlib
from contextlib import suppress
from pathlib import Path

from pbem.campaign.storage.disk import write_file

SEEN = "mail/seen.txt"


def mark_of(identity: bytes) -> bytes:
    return hashlib.sha256(identity).hexdigest()[:20].encode()


class Seen:
    """With no file, it lasts for one fetch."""

    def __init__(self, file: Path | None = None) -> None:
        self.file = file
        self.marks: set[bytes] = set()
        if file:
            with suppress(FileNotFoundError):
                self.marks.update(file.read_bytes().split())

    def __contains__(self, mark: bytes) -> bool:
        return mark in self.marks

    def add(self, mark: bytes) -> None:
        self.marks.add(mark)
        if self.file:
            if not self.file.exists():
                write_file(self.file, b"")
            with self.file.open("ab") as file:
                file.write(b"\n" + mark)
