"""What is wrong with some input, said so that its author can mend it."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple, TypedDict

# Overrides and isolates can make a line read as something that it does not say.
_BIDI_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufffe\uffff")


MOST_PROBLEMS = 50


class Hint(TypedDict):
    """Names to offer in place of a wrong one: those near it, all that there are, or some."""

    kind: Literal["near", "all", "some"]
    names: list[str]


class Glimpse(TypedDict):
    """Enough of a value of any type for its author to know it again."""

    kind: Literal["text", "bare", "table", "list"]
    text: str


KeyPath = Sequence[str | int]
Fault = tuple[KeyPath, str, str | Hint]
"""A fault in a moderator's file, as yet with no file or line: where, the cause, and the fix."""

IN_ENGLISH = "in-english"


class Problem(NamedTuple):
    """`text.problems` words it by its id. Its arguments are JSON values, so it can be stored."""

    id: str
    arguments: Mapping[str, Any]
    file: str = ""
    line: int = 0
    key: str = ""

    def at(self, file: object = "", line: int = 0, key: str = "") -> "Problem":
        return self._replace(
            file=str(file) or self.file, line=line or self.line, key=key or self.key
        )


def problem(id: str, /, **arguments: object) -> Problem:
    return Problem(id, arguments)


def in_english(cause: str, fix: str | Hint = "", file: object = "", line: int = 0) -> Problem:
    """For what only a moderator or a pack's designer is ever told."""
    return problem(IN_ENGLISH, cause=cause, fix=fix).at(file, line)


class Refusal(Exception):
    """The work was not done, and nothing has changed."""

    def __init__(self, problems: Iterable[Problem], way_out: str = "") -> None:
        self.problems = list(problems)
        self.way_out = way_out
        super().__init__(self.problems)

    @classmethod
    def because(cls, cause: str, fix: str = "", file: object = "", line: int = 0) -> "Refusal":
        return cls([in_english(cause, fix, file, line)])


class Misread(ValueError):
    """One value is wrong. Whoever catches this knows where the value stands."""

    def __init__(self, id: str, /, **arguments: object) -> None:
        super().__init__(id)
        self.problem = Problem(id, arguments)

    @classmethod
    def because(cls, cause: str, fix: str | Hint = "") -> "Misread":
        return cls(IN_ENGLISH, cause=cause, fix=fix)


@contextmanager
def refusing(where: object = "") -> Iterator[None]:
    """Refuses the work if a value is misread. `where` is the file or option that it came from."""
    try:
        yield
    except Misread as misread:
        raise Refusal([misread.problem.at(where)]) from None


def printable(text: str) -> str:
    """The text with a visible mark in place of anything that could steer a terminal or viewer."""
    if text.replace("\n", "").isprintable():
        return text
    return "".join("\ufffd" if _steers(letter) else letter for letter in text.replace("\t", " "))


def _steers(letter: str) -> bool:
    category = unicodedata.category(letter)
    return letter != "\n" and (category in ("Cc", "Cs", "Zl", "Zp") or letter in _BIDI_CONTROLS)


def shortened(value: object) -> str:
    """A typed value, short enough to repeat in a message."""
    text = str(value).lower() if isinstance(value, bool) else str(value)
    return printable(text if len(text) <= 40 else text[:37] + "...").replace("\n", " ")


def glimpse(value: object) -> Glimpse:
    if isinstance(value, dict | list):
        return Glimpse(kind="table" if isinstance(value, dict) else "list", text="")
    return Glimpse(kind="text" if isinstance(value, str) else "bare", text=shortened(value))


def quoted(value: object) -> str:
    """A typed value, for a message that is `in_english`."""
    return f'"{shortened(value)}"' if isinstance(value, str) else shortened(value)


def in_order(problems: Iterable[Problem]) -> list[Problem]:
    """In reading order, and no more of them than anyone would read."""
    found = sorted({repr(each): each for each in problems}.values(), key=lambda p: (p.file, p.line))
    if len(found) > MOST_PROBLEMS:
        last = found[MOST_PROBLEMS - 1]
        found[MOST_PROBLEMS:] = [problem("more-problems").at(last.file, last.line)]
    return found
