"""Lists, and runs of sentences, as the reader's language joins them."""

from collections.abc import Iterable
from typing import Literal

from pbem.text.catalogue import Phrase, Term, say

NOTED = Phrase("{text} ({note})")
_COMMA = Term("between the items of a bare list", ", ")
_SEMICOLON = Term("between items that have commas of their own", "; ")
SPACE = Term("between sentences", " ")
_AND, _OR = Term("nouns", "{earlier} and {last}"), Term("nouns", "{earlier} or {last}")
_ALL_OF = Term("clauses that all hold", "{earlier} and {last}")
_ANY_OF = Term("phrases that may have an 'or' of their own", "{earlier} or {last}")
_TALLY = Term("names, each with its figure", "{earlier} and {last}")
_CARD = Term("a card's name within a sentence", "{card}")


def series(items: Iterable[str], joiner: Literal["and", "or"] = "and") -> str:
    """As in a sentence: "a, b and c"."""
    return _ending_with(_OR if joiner == "or" else _AND, items)


def all_of(clauses: Iterable[str]) -> str:
    """Some languages join clauses otherwise than nouns."""
    return _ending_with(_ALL_OF, clauses)


def any_of(phrases: Iterable[str]) -> str:
    return _ending_with(_ANY_OF, phrases)


def tally(entries: Iterable[str]) -> str:
    """As in a score: "ann 2, bob 0 and cat 1"."""
    return _ending_with(_TALLY, entries)


def _ending_with(joint: Term, items: Iterable[str]) -> str:
    *earlier, last = list(items) or [""]
    return joint(earlier=commas(earlier), last=last) if earlier else last


def commas(items: Iterable[str]) -> str:
    """As in a table: "a, b, c". Empty items are left out."""
    return _COMMA().join(filter(None, items))


def semicolons(items: Iterable[str]) -> str:
    return _SEMICOLON().join(filter(None, items))


def paragraph(*sentences: str) -> str:
    return SPACE().join(filter(None, sentences))


def in_quotes(text: str) -> str:
    return say('"{text}"', text=text)


def cited(card: str) -> str:
    """A script with no capitals marks a card's name in some other way."""
    return _CARD(card=card)


def noted(text: str, note: str) -> str:
    return NOTED(text=text, note=note) if note else text


def percentage(number: float) -> str:
    """Within a sentence, gettext's tools would take "% of" for a slot."""
    return say("{number}%", number=number)
