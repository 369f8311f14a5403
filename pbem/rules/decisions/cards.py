"""Choices that season cards and tactics cards give. `about` is the card."""

from collections.abc import Sequence
from dataclasses import dataclass

from pbem.pack.content import Deck
from pbem.pack.effects import Aimed, Effect
from pbem.rules.battle.field import Battle
from pbem.rules.decisions import Decision
from pbem.rules.words import Kind, Word

TARGETS: dict[Aimed, Kind] = {
    "area": "area",
    "rival": "player",
    "hero": "heroes",
    "resource": "resource",
}


class Bid(Decision[int]):
    rule = "Y10"
    kinds = ("number",)
    about_kind = "seasons"


class BreakTie(Decision[str]):
    rule = "Y10"
    kinds = ("player",)
    about_kind = "seasons"


class ChooseEffect(Decision[str]):
    rule = "Y1"
    kinds = ("choice",)
    about_kind = "seasons"


@dataclass(eq=False, repr=False, kw_only=True)
class PlayTactic(Decision[str | None]):
    """Asked until the answer is None, even of a player with no card, so that it tells nothing."""

    played: Sequence[str]
    timely: Sequence[str] = ()
    """The cards in hand whose moment this is, whether or not they can be played."""
    battle: Battle | None = None

    rule, routine = "K2", True
    kinds = ("tactics",)


@dataclass(eq=False, repr=False, kw_only=True)
class ByCard(Decision[str]):
    """A choice that an effect gives, on a card of any `deck`."""

    deck: Deck

    @property
    def subject(self) -> Word:
        return Word(self.deck, self.about)


@dataclass(eq=False, repr=False, kw_only=True)
class Aim(ByCard):
    """Picks an effect's area, rival, hero or resource."""

    what: Aimed
    effect: Effect
    rival: str = ""

    rule = "K2"

    def words(self, option: str) -> list[Word]:
        return [Word(TARGETS[self.what], option)]


class DiscardTactic(ByCard):
    rule = "K2"
    kinds = ("tactics",)
