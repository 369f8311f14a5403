"""Lists, and runs of sentences, as the reader's language joins them."""

from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, Literal

from pbem.text.catalogue import Phrase, Term, language, say

if TYPE_CHECKING:
    from babel import Locale

NOTED = Phrase("{text} ({note})")
_COMMA = Term("between the items of a bare list", ", ")
_SEMICOLON = Term("between items that have commas of their own", "; ")
_SPACE = Term("between sentences", " ")


def series(items: Iterable[str], joiner: Literal["and", "or"] = "and") -> str:
    """As in a sentence: "a, b and c"."""
    if len(listed := list(items)) < 2:
        return listed[0] if listed else ""
    from babel.lists import format_list

    return format_list(listed, "or" if joiner == "or" else "standard", _locale(language().locale))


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


@cache
def _locale(name: str) -> "Locale":
    from babel import Locale

    return Locale.parse(name)
