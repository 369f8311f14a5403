"""The format of each kind of file that pbem writes, and the migrations from its older ones.

A file is migrated in memory, as it is read, and an archived one is never written again. To change
a format, add a step to its line below. Files that people type have no number: their keys only grow.
"""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from pbem import __version__
from pbem.formats.format_1 import events_with_ids, record_with_formats
from pbem.reading.problems import Refusal, printable, problem
from pbem.reading.tables import convert

T = TypeVar("T")


class TooNew(Refusal):
    """A file is whole, but from a later release."""


class Format:
    """Each step takes a file's data from one format to the next, starting from 1."""

    def __init__(self, *steps: Callable[[Any], Any]) -> None:
        self.steps, self.number = steps, 1 + len(steps)

    def require_readable(self, found: object, file: object, written_by: object = "") -> int:
        if type(found) is not int or found < 1:
            raise Refusal([problem("no-format").at(file)])
        if found > self.number:
            by = printable(str(written_by or ""))[:20]
            newer = problem(
                "too-new", format=found, written_by=by, version=__version__, most=self.number
            )
            raise TooNew([newer.at(file)])
        return found

    def migrated(self, data: Any, found: object, file: object, written_by: object = "") -> Any:
        for step in self.steps[self.require_readable(found, file, written_by) - 1 :]:
            data = step(data)
        return data

    def read(self, table: dict[str, Any], file: object, written_by: object = "") -> dict[str, Any]:
        """For a file that says its own format. Those that began without a number are in 1."""
        rest = {key: value for key, value in table.items() if key != "format"}
        data: dict[str, Any] = self.migrated(rest, table.get("format", 1), file, written_by)
        return data

    @contextmanager
    def parsed(self, raw: bytes, file: object, fix: str = "") -> Iterator[dict[str, Any]]:
        """A JSON file's table. It is refused as damaged if the block cannot make sense of it."""
        try:
            yield self.read(dict(json.loads(raw)), file)
        except (ValueError, KeyError, TypeError, OverflowError, RecursionError):
            raise Refusal.because("This file is damaged.", fix, file) from None

    def state(self, kind: type[T], path: Path, fix: str) -> T:
        """From a JSON file that may be missing, and then has every default."""
        try:
            raw = path.read_bytes()
        except FileNotFoundError:
            return kind()
        with self.parsed(raw, path, fix) as table:
            try:
                return convert(kind, table, lambda _, problem: problem, {})
            except Refusal:
                raise ValueError from None

    def stamped(self, table: dict[str, Any]) -> dict[str, Any]:
        return {"format": self.number, **table}


# A save's keys are as in format 1. Its number keeps an older pbem away from the files beside it.
SAVE = Format(dict)
RECORD = Format(record_with_formats)
EVENTS = Format(events_with_ids)
"""`events.json` is a bare list, so its number stands in the record beside it."""
ANSWERS = Format()
AWAY = Format()
CHAT_STATE = Format()
CORRECTION = Format()
COURSE = Format()
DEADLINE = Format()
HELD = Format()
LETTER = Format()
LINKS = Format()
MAIL_STATE = Format()
SUBMITTED = Format()
REPORT = Format()
"""`report.json` only gains keys, so it stays in format 1, and so do the events in it."""
