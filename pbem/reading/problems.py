"""What is wrong with some input, said so that its author can mend it."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

# Overrides and isolates can make a line read as something that it does not say.
_BIDI_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufffe\uffff")


MOST_PROBLEMS = 50

KeyPath = Sequence[str | int]
Fault = tuple[KeyPath, str, str]
"""A problem that does not yet know its file and line: where, the cause, and the fix."""


class Problem(NamedTuple):
    cause: str
    fix: str = ""
    file: str = ""
    line: int = 0
    key: str = ""

    def __str__(self) -> str:
        where = ", ".join(filter(None, [self.file, f"line {self.line}" if self.line else ""]))
        if self.key:
            where = f"{where} ({self.key})" if where else self.key
        return ": ".join(filter(None, [where, f"{self.cause} {self.fix}".strip()]))


class Refusal(Exception):
    """The work was not done, and nothing has changed."""

    def __init__(self, problems: Iterable[Problem], way_out: str = "") -> None:
        self.problems = list(problems)
        self.way_out = way_out
        super().__init__("\n".join(map(str, self.problems)))

    @classmethod
    def because(cls, cause: str, fix: str = "", file: object = "", line: int = 0) -> "Refusal":
        return cls([Problem(cause, fix, str(file), line)])


class Misread(ValueError):
    """One value is wrong. Whoever catches this knows where the value stands."""

    def __init__(self, cause: str, fix: str = "") -> None:
        super().__init__(cause, fix)
        self.cause, self.fix = cause, fix


@contextmanager
def refusing(where: object = "") -> Iterator[None]:
    """Refuses the work if a value is misread. `where` is the file or option that it came from."""
    try:
        yield
    except Misread as misread:
        raise Refusal.because(misread.cause, misread.fix, where) from None


def printable(text: str) -> str:
    """The text with a visible mark in place of anything that could steer a terminal or viewer."""
    if text.replace("\n", "").isprintable():
        return text
    return "".join("\ufffd" if _steers(letter) else letter for letter in text.replace("\t", " "))


def _steers(letter: str) -> bool:
    category = unicodedata.category(letter)
    return letter != "\n" and (category in ("Cc", "Cs", "Zl", "Zp") or letter in _BIDI_CONTROLS)


def quoted(value: object) -> str:
    """A typed value, short enough to repeat in a message."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, dict):
        return "a table"
    if isinstance(value, list):
        return "a list"
    text = printable(str(value)).replace("\n", " ")
    text = text if len(text) <= 40 else text[:37] + "..."
    return f'"{text}"' if isinstance(value, str) else text


def in_order(problems: Iterable[Problem]) -> list[Problem]:
    """In reading order, and no more of them than anyone would read."""
    found = sorted(dict.fromkeys(problems), key=lambda problem: (problem.file, problem.line))
    if len(found) > MOST_PROBLEMS:
        last = found[MOST_PROBLEMS - 1]
        found[MOST_PROBLEMS:] = [
            Problem("There are more problems.", "Mend these first.", last.file, last.line)
        ]
    return found
