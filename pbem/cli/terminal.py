"""Results go to standard output, and messages to standard error."""

import json
import os
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

from pbem.reading.problems import printable


def say(*lines: str) -> None:
    print(printable("\n".join(lines)))


def say_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def complain(*lines: str) -> None:
    print(printable("\n".join(filter(None, lines)).rstrip()), file=sys.stderr)


def say_table(rows: Sequence[Sequence[str]]) -> None:
    from rich.cells import cell_len  # a Chinese letter is two cells wide

    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (
            cell + " " * (wide - cell_len(cell)) for cell, wide in zip(row, widths, strict=True)
        )
        say(("  " + "  ".join(cells)).rstrip())


def command(verb: str, path: Path) -> str:
    """A command that can be copied into this system's shell."""
    word = shlex.quote(str(path))
    if os.name == "nt":
        word = f'"{path}"' if " " in str(path) else str(path)
    return f"pbem {verb} {word}"
