"""A line around the orders that speaks of the game may be meant as one, so it is an error."""

import re
from collections.abc import Iterable, Iterator

from pbem.orders.model import Orders
from pbem.reading.document import Document
from pbem.reading.fields import OTHER_NAMES, OtherNames
from pbem.reading.mending.lines import NOT_READ, unmarked
from pbem.reading.mending.outline import outline_of
from pbem.reading.mending.statements import plain_text
from pbem.reading.problems import Problem, problem, shortened
from pbem.reading.spelling import fold, plural
from pbem.rules.order_cards import CARDS
from pbem.view.view import View

# Keys that any sentence may hold; and keys that any may hold, but few begin with.
_EVERYDAY = "to from at if do then with when name text take keep game turn player key message"
_EVERYDAY += " title place of lay side question"
_COMMON = "card wait event march hero heroes leave pay build standing against autumn"
_COMMON += " choice target quest train favour setup collect resource faction rotation"
_DATED = re.compile(r"@|\d:\d\d|(?<!\d)20\d\d(?!\d)")
_UNFINISHED = re.compile(r"(?:\S++ ++){4,}+\S*[\w,]")
"""A line of a paragraph that has been wrapped, such as a firm's footer."""
_LONGEST = 1000


def meant_as_orders(document: Document, view: View) -> Iterator[Problem]:
    """In the headers of a mail, only an area counts."""
    lines, header, runs_on = document.typed.split("\n"), 0, -1
    if not (unread := [repair.line for repair in document.repairs if repair.id == NOT_READ]):
        return
    areas, things = _patterns(view, document.typed)
    for number in unread:
        line = plain_text(unmarked(lines[number - 1])[1]).strip()[:_LONGEST]
        if _DATED.search(line) or (header and header == number - 1 and ":" in line):
            header = number
        words = _without_names(line, view)
        named = areas.search(words)
        if not named and header != number:
            named = things.search(words) or _leading_key(words, runs_on == number - 1)
        if _UNFINISHED.fullmatch(line):
            runs_on = number
        if named:
            found = problem("may-be-an-order", text=shortened(line), word=shortened(named[0]))
            yield found.at(document.name, number)


def _patterns(view: View, typed: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """A code such as HA counts only in capitals, since it may be a word too."""
    areas = [*view.areas, *(view.pack.tile_of if view.setup_step else ())]
    codes = [re.escape(c) if c.isalpha() else f"(?i:{re.escape(c)})" for c in areas]
    keys = outline_of(Orders).keys - {*_EVERYDAY.split(), *_COMMON.split()}
    names = [*view.pack.units, *map(plural, view.pack.units), *CARDS, *view.me.tactics, *keys]
    names += [*view.company(view.viewer), *(area.name for area in view.areas.values()), "odds"]
    names += [*view.pack.titles, *(view.pack.factions if view.setup_step else ())]
    spelt = ("[ _-]?".join(map(re.escape, re.split("[ _-]", name))) for name in names if name)
    things = [_whole(f"(?i:{name})" for name in spelt)]
    if not typed.isascii():  # or the other languages need not be loaded
        things += map(re.escape, _in_other_scripts([*names, *areas], view))
    return re.compile(_whole(codes)), re.compile("|".join(things))


def _whole(patterns: Iterable[str]) -> str:
    """Chinese has no spaces, so only a Latin letter or a figure can make a longer word."""
    return rf"(?<![A-Za-z0-9])(?:{'|'.join(patterns)})(?![A-Za-z0-9])"


def _in_other_scripts(names: Iterable[str], view: View) -> list[str]:
    """Longest first. One character alone is a part of too many everyday words."""
    others, known = view.lexicon[OTHER_NAMES], set(map(fold, names))
    assert isinstance(others, OtherNames)
    found = [
        spelling
        for spelling, meant in others.by_spelling.items()
        if len(spelling) > 1 and not spelling.isascii() and known.intersection(map(fold, meant))
    ]
    return sorted(found, key=len, reverse=True)


def _without_names(line: str, view: View) -> str:
    """Addresses, links and people's names, such as Ann Knight's, are not the game's words."""
    words = " ".join(word for word in line.split() if "@" not in word and "://" not in word)
    for name in (f"[{view.game}]", *view.players):
        words = re.sub(rf"(?i)(?<!\w){re.escape(name)}(?!\w)(?-i:\s[A-Z][a-z]+)?", "", words)
        if not name.isascii():  # no space parts it from the next word
            words = words.replace(name, " ")
    return re.sub(r"^(?:[A-Z][a-z]+,? ){1,2}(?:Knight|Archer|Bowman)$", "", words).strip()


def _leading_key(line: str, is_mid_sentence: bool) -> re.Match[str] | None:
    """A key that is no everyday word; or something like one, with a value after it."""
    from difflib import get_close_matches  # only a loose line pays for this import

    outline = outline_of(Orders)
    if not (first := re.match(r"\W*+([^\W\d][\w-]*+)\W*?([:=]\s*\S)?", line)):
        return None
    if is_mid_sentence and not first[2]:
        return None
    keys = outline.keys - set(_EVERYDAY.split())
    is_near = first[2] and get_close_matches(fold(first[1]), keys, 1, 0.8)
    return (
        re.search(re.escape(first[1]), line)
        if is_near or outline.key_named(first[1]) in keys
        else None
    )
