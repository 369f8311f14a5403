"""A TOML file that has been read, and can say where each of its keys stands."""

import re
import tomllib
from functools import cached_property
from pathlib import Path
from typing import Any

from pbem.reading.places import Place, survey
from pbem.reading.problems import KeyPath, Problem, Refusal, printable
from pbem.reading.spelling import meanings
from pbem.reading.tokens import line_deeper_than

MOST_BYTES = 1_000_000
MOST_DEPTH = 12


class Document:
    def __init__(self, name: str, data: dict[str, Any], text: str = "", under: KeyPath = ()):
        self.name, self.data, self.text = name, data, text
        self._under = under

    @cached_property
    def _places(self) -> Place:
        return survey(self.text)

    def problem(self, path: KeyPath, cause: str, fix: str = "") -> Problem:
        path = [*self._under, *path]
        return Problem(cause, fix, self.name, self._places.line_of(path), dotted(path))

    def get(self, key: str) -> Any:
        """A top-level value, however its key is spelt."""
        found = meanings(key, self.data)
        return self.data[found[0]] if found else None

    def take(self, key: str) -> "Document | None":
        """Takes a top-level table out, as a document that still knows its lines."""
        if not isinstance(self.get(key), dict):
            return None
        table = self.data.pop(meanings(key, self.data)[0])
        return Document(self.name, table, self.text, [*self._under, key])

    def depth_of(self, path: KeyPath) -> int:
        """How many of the path's keys are here."""
        table: Any = self.data
        for depth, step in enumerate(path):
            if not (isinstance(table, dict) and (found := meanings(str(step), table))):
                return depth
            table = table[found[0]]
        return len(path)


def dotted(path: KeyPath) -> str:
    """A path as a person counts it: the second march's `to` is "march 2.to"."""
    parts = (f" {step + 1}" if isinstance(step, int) else f".{step[:40]}" for step in path)
    return printable("".join(parts).removeprefix(".")).replace("\n", " ")


def read_bytes(path: Path, most_bytes: int = MOST_BYTES) -> bytes:
    """At most one byte past the limit: enough to refuse a huge file without reading it."""
    if not path.is_file():
        cause = "This is a folder, not a file." if path.is_dir() else "There is no such file."
        raise Refusal.because(cause, "Check the name and the folder.", path)
    with path.open("rb") as file:
        return file.read(most_bytes + 1)


def read_document(path: Path) -> Document:
    return parse_document(read_bytes(path), str(path))


def parse_document(raw: bytes, name: str, most_bytes: int = MOST_BYTES) -> Document:
    if len(raw) > most_bytes:
        cause = f"The file is larger than the limit of {most_bytes:,} bytes."
        raise Refusal.because(cause, "Check that it is the right file.", name)
    try:
        text = raw.decode("utf-8-sig").replace("\r\n", "\n")
    except UnicodeDecodeError:
        raise Refusal.because("The file is not UTF-8 text.", "Save it as UTF-8.", name) from None
    if line := line_deeper_than(MOST_DEPTH, text):
        cause = f"Brackets or dots go more than {MOST_DEPTH} deep here."
        raise Refusal.because(cause, "Check that every bracket is closed.", name, line)
    try:
        return Document(name, tomllib.loads(text), text)
    except ValueError as error:
        found = re.search(r" \(at line (\d+)", str(error))
        cause = f"This is not valid TOML: {str(error).partition(' (at ')[0].lower()}."
        line = int(found[1]) if found else text.count("\n")
        raise Refusal.because(cause, "Check the quotes and brackets.", name, line) from None
