"""The names of a pack's things, and amounts of them.

Where the reader's language has no name for a thing, the pack's own is used, which may be only an
English id. Its plural and its article are made here, and nowhere else.
"""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from pbem.pack.cards import Named
from pbem.pack.content import City, Face
from pbem.pack.terms import NEUTRAL
from pbem.reading.spelling import plural
from pbem.rules.order_cards import NUMBER
from pbem.rules.position import season_of, year_of
from pbem.text.catalogue import Name, Plural, Term, capital, counted, language, per_language, say
from pbem.text.grammar import commas, series
from pbem.text.terms import term

_LATIN = re.compile("[A-Za-z]")
_SMALL_WORDS = {"a", "and", "at", "for", "from", "in", "of", "on", "the"}
_A = Term("one unit, before a consonant", "a {unit}")
_AN = Term("one unit, before a vowel", "an {unit}")
_MEASURED = Term("so many units that have a measure word", "{number} {measure} {units}")
_SO_MANY_CARDS = Term("so many cards of a deck", "{number} {thing}")
_BLANK, _SPECIAL = Term("fate card's face", "blank"), Term("fate card's face", "special")
_DAMAGE = Term("fate card's face", "damage {number}")
_ROUT = Term("fate card's face", "rout {number}")
_CARDS = {
    "tactics": Plural("{number} tactics card", "{number} tactics cards"),
    "quests": Plural("{number} quest", "{number} quests"),
    "rewards": Plural("{number} reward", "{number} rewards"),
    "objectives": Plural("{number} objective", "{number} objectives"),
}


@per_language
@per_language
def rendered(wording: str, id_: str = "") -> str:
    """A name or a line of flavour, as the pack has it, in the reader's language."""
    called = language().names.of(wording, id_) if wording else None
    return called.name if called else wording


def name_of(name: str, card: Named | City) -> str:
    return rendered(card.name or _titled(name), name)


def shown_as(player: str, names: Mapping[str, str]) -> str:
    """A newcomer's own name never hides the seat's, which orders and letters need."""
    if player not in names:
        return Name(player)
    return Name(say("{name} ({player})", name=names[player], player=player))


def spaced(name: str) -> str:
    """The id of a faction, or of a season card's choice, as words."""
    return rendered(name.replace("-", " "))


def titled(faction: str) -> str:
    return capital(rendered(_titled(faction)))


@lru_cache(maxsize=1024)
def _titled(name: str) -> str:
    first, *rest = name.split("-")
    words = [word if word in _SMALL_WORDS else word[:1].upper() + word[1:] for word in rest]
    return " ".join([first[:1].upper() + first[1:], *words])


def side_name(side: str) -> str:
    return term("alignment", side) if side == NEUTRAL else spaced(side)


@per_language
def unit_name(unit: str, number: int = 1) -> str:
    if called := language().names.of(unit):
        forms = [called.name, *called.plural]
        return forms[min(_form_for(number), len(forms) - 1)]
    has_ending = number != 1 and _LATIN.search(unit)  # an id in another script takes none
    return plural(spaced(unit)) if has_ending else spaced(unit)


def _form_for(number: int) -> int:
    """As the catalogue's `Plural-Forms` says."""
    return int(getattr(language().translations, "plural", lambda n: n != 1)(number))


@per_language
def so_many(number: int, unit: str, state: str = "") -> str:
    """Always with a figure: "1 footman", "2 routed footmen"."""
    name, called = _in_state(unit_name(unit, number), state), language().names.of(unit)
    if called and called.measure:
        return _MEASURED(number=number, measure=called.measure, units=name)
    return say("{number} {units}", number=number, units=name)


@per_language
def some(number: int, unit: str, state: str = "") -> str:
    """As in a story: "a footman", "2 footmen"."""
    if number != 1 or ((called := language().names.of(unit)) and called.measure):
        return so_many(number, unit, state)
    name = _in_state(unit_name(unit), state)
    return (_AN if name[:1].lower() in "aeiou" else _A)(unit=name)


def _in_state(name: str, state: str) -> str:
    return say("{state} {unit}", state=term("state", state), unit=name) if state else name


def army(units: Mapping[str, int]) -> str:
    return series(some(number, unit) for unit, number in _largest_first(units)) or say("nobody")


def roster(units: Mapping[str, int], state: str = "") -> str:
    """As in a table: "2 footmen, 1 knight"."""
    return _roster(tuple(units.items()), state) if units else ""


@per_language
def _roster(units: tuple[tuple[str, int], ...], state: str) -> str:
    return commas(so_many(number, unit, state) for unit, number in _largest_first(dict(units)))


def _largest_first(units: Mapping[str, int]) -> list[tuple[str, int]]:
    return sorted((pair for pair in units.items() if pair[1]), key=lambda pair: (-pair[1], pair[0]))


def units(number: int) -> str:
    return counted("{number} unit", "{number} units", number)


def cards_of(deck: str, number: int) -> str:
    return _CARDS[deck](number)


@per_language
def amount(number: int, kind: str, word: str) -> str:
    """So much of a term: "2 wood", "1 wisdom"."""
    if kind == "offer" and word in _CARDS:
        return _SO_MANY_CARDS(number=number, thing=term(kind, word))
    return say("{number} {thing}", number=number, thing=term(kind, word))


def cost(resources: Mapping[Any, int]) -> str:
    return series(amount(number, "resource", dial) for dial, number in resources.items())


@per_language
def face_name(text: str) -> str:
    shown = Face(text)
    specials, routs, damage = shown.specials, shown.routs, shown.damage
    if routs or damage:
        return _ROUT(number=routs) if routs else _DAMAGE(number=damage)
    return _SPECIAL() if specials else _BLANK()


def card_name(card: str) -> str:
    """An order card, with its number."""
    return say("{card} ({number})", card=term("order card", card), number=NUMBER[card])


def turn_name(turn: int) -> str:
    season = term("season", season_of(turn))
    return say("{season} of year {year}", season=season, year=year_of(turn))
