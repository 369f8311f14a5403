"""Names, numbers and lists as a person would write them."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from pbem.pack.cards import Named
from pbem.pack.content import DECKS
from pbem.reading.spelling import plural, series
from pbem.rules.order_cards import NUMBER
from pbem.rules.position import WILD, season_of, year_of
from pbem.view.view import View

_SMALL_WORDS = {"a", "and", "at", "for", "from", "in", "of", "on", "the"}


class Grid(NamedTuple):
    """A table, which the Markdown and HTML reports each lay out in their own way."""

    headings: list[str]
    rows: list[list[str]]


def name_of(name: str, card: Named) -> str:
    return card.name or titled(name)


def spaced(name: str) -> str:
    return name.replace("-", " ")


@lru_cache(maxsize=1024)
def titled(name: str) -> str:
    first, *rest = name.split("-")
    words = [word if word in _SMALL_WORDS else word[:1].upper() + word[1:] for word in rest]
    return " ".join([first[:1].upper() + first[1:], *words])


def one(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"


@lru_cache(maxsize=1024)
def count(number: int, noun: str) -> str:
    """Always with a figure: "1 step", "2 steps"."""
    return f"{number} {noun if number == 1 else plural(noun)}"


def some(number: int, unit: str) -> str:
    """As in a story: "a footman", "2 footmen"."""
    return one(spaced(unit)) if number == 1 else count(number, spaced(unit))


def army(units: Mapping[str, int]) -> str:
    ranked = sorted(units.items(), key=lambda item: (-item[1], item[0]))
    return series(some(number, unit) for unit, number in ranked if number) or "nobody"


def roster(units: Mapping[str, int], state: str = "") -> str:
    """As in a table: "2 footmen, 1 knight"."""
    ranked = sorted(units.items(), key=lambda item: (-item[1], item[0]))
    return ", ".join(count(number, f"{state} {spaced(unit)}".strip()) for unit, number in ranked)


def amounts(values: Mapping[str, int], names: Iterable[str]) -> str:
    return ", ".join(f"{values.get(name, 0)} {name}" for name in names)


def card_name(card: str) -> str:
    return f"{titled(card)} ({NUMBER[card]})"


def turn_name(turn: int) -> str:
    return f"{season_of(turn)} of year {year_of(turn)}"


class Voice:
    """Speaks to one viewer, who is "you"."""

    def __init__(self, view: View) -> None:
        self.view, self.pack = view, view.pack

    def who(self, player: str) -> str:
        if player == WILD:
            return "the wild units"
        return "you" if player == self.view.viewer else player

    def whose(self, player: str) -> str:
        if player == WILD:
            return "the wild"
        return "your" if player == self.view.viewer else f"{player}'s"

    def was(self, player: str) -> str:
        return f"{self.who(player)} {'were' if player in (WILD, self.view.viewer) else 'was'}"

    def card(self, name: str, deck: str) -> str:
        return name_of(name, getattr(self.pack, deck)[name])

    def hero(self, name: str) -> str:
        return self.card(name, "heroes")

    def titled(self, name: str) -> str:
        """A card's or hero's title, given its id. Any other word is left as it is."""
        if name not in self.view.players and name not in self.view.areas:
            for deck in (*DECKS, "titles"):
                if name in getattr(self.pack, deck):
                    return self.card(name, deck)
        return name

    def spoken(self, name: str) -> str:
        """The same, with a unit's id as words too."""
        return spaced(name) if name in self.pack.units else self.titled(name)

    def place(self, code: str) -> str:
        """For the first mention; later the code alone will do."""
        name = self.view.areas[code].name
        return f"{name} ({code})" if name else code

    def opening(self, text: str) -> str:
        """With a capital, unless it begins with a name, which stays as its owner spells it."""
        names = (*self.view.players, *self.view.areas)
        if text in names or any(
            text.startswith((f"{name} ", f"{name}'", f"{name}:", f"{name},")) for name in names
        ):
            return text
        return text[:1].upper() + text[1:]
