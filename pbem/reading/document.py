"""A TOML file that has been read, and can say where each of its keys stands."""

import logging
import re
from functools import cached_property
from pathlib import Path
from typing import Any

import tomli

from pbem.reading.decoding import decode
from pbem.reading.markers import form_lines
from pbem.reading.places import Place, survey
from pbem.reading.problems import (
    Hint,
    KeyPath,
    Problem,
    Refusal,
    in_english,
    in_order,
    printable,
    problem,
    refusing,
)
from pbem.reading.spelling import meanings
from pbem.reading.tokens import has_huge_number, line_too_deep, tokens
from pbem.reading.writing import toml_key

MOST_BYTES = 1_000_000


class Document:
    def __init__(self, name: str, data: dict[str, Any], text: str = "", under: KeyPath = ()):
        self.name, self.data, self.text = name, data, text
        self._under = under
        self.typed = text
        """Before any repair; `text` is strict TOML with the same lines."""
        self.form = range(0)
        """The lines between a form's markers."""
        self.repairs: list[Problem] = []
        self.problems: list[Problem] = []

    @cached_property
    def _places(self) -> Place:
        return survey(self.text)

    def locate(self, path: KeyPath, problem: Problem) -> Problem:
        path = [*self._under, *path]
        return problem.at(self.name, self._places.line_of(path), dotted(path))

    def problem(self, path: KeyPath, cause: str, fix: str | Hint = "") -> Problem:
        """For a moderator's file, whose own faults are told in English."""
        return self.locate(path, in_english(cause, fix))

    def line_after(self, line: int) -> int:
        """The first later line that holds a key or a heading, or 0."""
        return next((t.line for t in tokens(self.text) if t.line > line and t.kind != "newline"), 0)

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
        absent = problem("is-a-folder") if path.is_dir() else problem("no-such-file")
        raise Refusal([absent.at(path)])
    with path.open("rb") as file:
        # With a count, Python would set aside that many bytes for even the smallest file.
        return file.read(most_bytes + 1 if path.stat().st_size > most_bytes else -1)


def read_document(path: Path) -> Document:
    return sound(parse_document(read_bytes(path), str(path)))


def sound(document: Document) -> Document:
    """Refuses a document that could not all be read, and logs each repair as a `Problem`."""
    if document.problems:
        raise Refusal(document.problems)
    for repair in document.repairs:
        logging.getLogger(__name__).warning(repair)
    return document


def parse_document(
    raw: bytes, name: str, most_bytes: int = MOST_BYTES, root: type | None = None
) -> Document:
    """Strict TOML if it is that; else as much as can be read, with `repairs` and `problems`.

    With the `root` table's type, looser ways of writing its keys are known too.
    """
    if len(raw) > most_bytes:
        raise Refusal([problem("file-too-large", most=most_bytes).at(name)])
    with refusing(name):
        text, encoding = decode(raw)
        form = form_lines(text)
    data = _strict(text)
    document = _mended(text, name, root, form) if data is None else Document(name, data, text)
    _unify_headings(document)
    document.typed, document.form = text, form
    if encoding:
        document.repairs.insert(0, problem("other-encoding", encoding=encoding).at(name))
    return document


def _unify_headings(document: Document) -> None:
    """[[march]] and [[March]] are one list, whose order only the text still knows."""
    lists = [key for key, value in document.data.items() if isinstance(value, list)][:50]
    text = document.text
    for number, key in enumerate(lists):
        if earlier := meanings(key, lists[:number]):
            heading = rf"(?m)^[ \t]*\[\[ *{re.escape(toml_key(key))} *\]\]"
            text = re.sub(heading, f"[[{toml_key(earlier[0])}]]".replace("\\", r"\\"), text)
    if text != document.text and (data := _strict(text)):
        document.data, document.text = data, text


def _strict(text: str) -> dict[str, Any] | None:
    # Measured first, since tomli takes quadratic time over a deep key, and recurses on brackets.
    if line_too_deep(text) or has_huge_number(text):
        return None
    try:
        return tomli.loads(text)
    except (ValueError, RecursionError):
        return None


def _mended(text: str, name: str, root: type | None, form: range) -> Document:
    from pbem.reading.mending.assembly import assembled
    from pbem.reading.mending.lines import mend
    from pbem.reading.mending.outline import outline_of

    statements, repairs, problems = mend(text, outline_of(root), form)
    document = Document(name, *assembled(statements, problems))
    document.repairs = [repair.at(name) for repair in repairs]
    document.problems = in_order(each.at(name) for each in problems)
    return document
