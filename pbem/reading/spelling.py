"""Matches a word as it was typed against the names that it could mean."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from functools import lru_cache

from pbem.reading.problems import Misread, quoted

_SEPARATORS = re.compile(r"[\s_'\u2019\u00ad\u200b-\u2015\u2060\ufeff-]+")
_MOST_LISTED = 12


def fold(word: str) -> str:
    """The word without the things that people vary: case, width, spaces, hyphens, underscores."""
    return _SEPARATORS.sub("", unicodedata.normalize("NFKC", word).casefold())


@lru_cache(maxsize=1024)
def plural(word: str) -> str:
    if word.endswith("man"):
        return word[:-3] + "men"
    if re.search(r"[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "ch", "sh", "ero")) else "s")


def meanings(typed: str, names: Collection[str], plurals: bool = True) -> list[str]:
    """The names that fit best: the exact one, else those spelt alike, else singular or plural."""
    if typed in names:
        return [typed]
    word = fold(typed)
    folded = {name: fold(name) for name in names}
    found = [name for name in names if folded[name] == word]
    if found or not plurals:
        return found
    return [
        name
        for name, known in folded.items()
        if word in (plural(known), known + "s") or known == plural(word)
    ]


def resolve(typed: object, names: Collection[str], noun: str, plurals: bool = True) -> str:
    """The one name that was meant. Never guesses between two."""
    if isinstance(typed, bool) or not isinstance(typed, str | int):
        raise Misread.because(
            f"This should name {_one(noun)}, but it is {quoted(typed)}.", choices(names)
        )
    found = meanings(str(typed), names, plurals)
    if len(found) > 1:
        raise Misread.because(
            f"{quoted(typed)} could mean {either(found)}.", "Write the one you mean."
        )
    if not found:
        raise Misread.because(
            f"There is no {noun} called {quoted(typed)}.", suggestion(str(typed), names)
        )
    return found[0]


def suggestion(typed: str, names: Collection[str]) -> str:
    import difflib  # only a mistake pays for this import

    folded = {fold(name): name for name in names if name}
    near = difflib.get_close_matches(fold(typed)[:60], folded, n=2, cutoff=0.7)
    return f"Did you mean {either(folded[word] for word in near)}?" if near else choices(names)


def choices(names: Collection[str]) -> str:
    listed = [name for name in names if name]
    if not listed:
        return "There is none to choose from; take this out."
    if len(listed) > _MOST_LISTED:
        return f"Use one such as {either(listed[:_MOST_LISTED])}."
    return f"Use {either(listed)}."


def either(names: Iterable[str]) -> str:
    return series((f'"{name}"' for name in names), "or")


def series(items: Iterable[str], joiner: str = "and") -> str:
    """The items as in a sentence: "a, b and c"."""
    *most, last = list(items) or [""]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def _one(noun: str) -> str:
    return f"an {noun}" if noun[0] in "aeio" else f"a {noun}"
