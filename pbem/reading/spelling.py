"""Matches a word as it was typed against the names that it could mean."""

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache

from pbem.reading.problems import Hint, Misread, glimpse

_SEPARATORS = re.compile(r"[\s_'\u2019\u00ad\u200b-\u2015\u2060\ufeff-]+")
_MOST_LISTED = 12


def fold(word: str) -> str:
    """The word without the things that people vary: case, width, spaces, hyphens, underscores."""
    if word.isascii() and (bare := word.replace("-", "").replace(" ", "")).isalnum():
        return bare.lower()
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
    """The one name that was meant. Never guesses between two.

    `noun` is the id of the kind of thing, which `text.problems.nouns` has words for.
    """
    if isinstance(typed, bool) or not isinstance(typed, str | int):
        raise Misread("not-a-name", noun=noun, found=glimpse(typed), hint=choices(names))
    meant = meanings(str(typed), names, plurals)
    if len(meant) > 1:
        raise Misread("ambiguous-name", found=glimpse(typed), names=meant)
    if not meant:
        hint = suggestion(str(typed), names)
        raise Misread("no-such-name", noun=noun, found=glimpse(typed), hint=hint)
    return meant[0]


def suggestion(typed: str, names: Collection[str]) -> Hint:
    import difflib  # only a mistake pays for this import

    folded = {fold(name): name for name in names if name}
    near = difflib.get_close_matches(fold(typed)[:60], folded, n=2, cutoff=0.7)
    return Hint(kind="near", names=[folded[word] for word in near]) if near else choices(names)


def choices(names: Collection[str]) -> Hint:
    listed = [name for name in names if name]
    return Hint(kind="some" if len(listed) > _MOST_LISTED else "all", names=listed[:_MOST_LISTED])
