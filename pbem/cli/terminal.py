"""Results go to standard output, and messages to standard error."""

import json
import logging
import os
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

from pbem.reading.problems import Problem, printable
from pbem.text.problems import worded
from pbem.text.widths import breadth


def say(*lines: str) -> None:
    print(printable("\n".join(lines)))


def say_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def complain(*lines: str) -> None:
    print(printable("\n".join(filter(None, lines)).rstrip()), file=sys.stderr)


class _Repairs(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        assert isinstance(record.msg, Problem)
        complain(worded(record.msg))


_REPAIRS = _Repairs()


def tell_of_repairs() -> None:
    """The reader logs what it mends in a moderator's files, but has no words for it."""
    logging.getLogger("pbem.reading").addHandler(_REPAIRS)


def say_table(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(breadth, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (
            cell + " " * (wide - breadth(cell)) for cell, wide in zip(row, widths, strict=True)
        )
        say(("  " + "  ".join(cells)).rstrip())


def command(verb: str, path: Path) -> str:
    """A command that can be copied into this system's shell."""
    word = shlex.quote(str(path))
    if os.name == "nt":
        word = f'"{path}"' if " " in str(path) else str(path)
    return f"pbem {verb} {word}"
