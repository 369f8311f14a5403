"""Lists, and runs of sentences, as the reader's language joins them."""

from collections.abc import Iterable
from itertools import chain, zip_longest
from typing import Literal

from pbem.text.catalogue import Phrase, Term, language, per_language, say, set_apart

NOTED = Phrase("{text} ({note})")
_COMMA = Term("between the items of a bare list", ", ")
_SEMICOLON = Term("between items that have commas of their own", "; ")
_SPACE = Term("between sentences", " ")


def series(items: Iterable[str], joiner: Literal["and", "or"] = "and") -> str:
    """As in a sentence: "a, b and c"."""
    if len(listed := list(items)) < 2:
        return listed[0] if listed else ""
    pieces = chain(*zip_longest(_joints(len(listed), joiner), listed, fillvalue=""))
    return "".join(map(str, set_apart(pieces)))


def commas(items: Iterable[str]) -> str:
    """As in a table: "a, b, c". Empty items are left out."""
    return _COMMA().join(filter(None, items))


def semicolons(items: Iterable[str]) -> str:
    return _SEMICOLON().join(filter(None, items))


def paragraph(*sentences: str) -> str:
    return _SPACE().join(filter(None, sentences))


def in_quotes(text: str) -> str:
    return say('"{text}"', text=text)


def noted(text: str, note: str) -> str:
    return NOTED(text=text, note=note) if note else text


def percentage(number: float) -> str:
    """Within a sentence, gettext's tools would take "% of" for a slot."""
    return say("{number}%", number=number)


@per_language
def _joints(count: int, joiner: str) -> list[str]:
    """What stands before each of so many items, and after the last."""
    from babel.lists import format_list

    style: Literal["or", "standard"] = "or" if joiner == "or" else "standard"
    return format_list(["\0"] * count, style, language().locale).split("\0")
