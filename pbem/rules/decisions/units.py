"""Choices of where units go, and which are lost."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Self

from pbem.pack.terms import Units
from pbem.reading.tables import counter
from pbem.rules.battle.opening import Matchup
from pbem.rules.decisions import Decision
from pbem.rules.marching import March, Parties
from pbem.rules.order_cards import Card
from pbem.rules.words import Word


class Piece(NamedTuple):
    unit: str
    area: str


@dataclass(eq=False, repr=False, kw_only=True)
class ChooseMarch(Decision[March | None]):
    """Asked until the answer is None. Any march may be proposed; M8 cuts it to what is legal."""

    card: Card
    supremacy: bool = False
    marches_left: int
    last_happened: bool
    may_fight: bool = True
    stepped: Parties | None = None

    rule = "M8"

    def allows(self, answer: March | None) -> bool:
        return answer is None or self.marches_left > 0

    def words(self, option: March | None) -> list[Word]:
        return [Word("number", option.number), Word("area", option.to)] if option else []


@dataclass(eq=False, repr=False, kw_only=True)
class ReckonOdds(Decision[int]):
    """Tenths of a per cent, for a march's condition. They rest on the defaults of a battle, so they
    are asked, and stored, like any other judgement.
    """

    march: int
    match: Matchup
    wanted: int
    rule, routine = "M8", True
    kinds = ("number",)


@dataclass(eq=False, repr=False, kw_only=True)
class StayBehind(Decision[Piece]):
    """One of too many marchers stays where it is."""

    march: March
    parties: Parties

    rule = "M9"
    kinds = ("unit", "area")


@dataclass(eq=False, repr=False, kw_only=True)
class GiveUp(Decision[str]):
    """One unit of `among` must go."""

    among: Units
    gone: Units
    kinds = ("unit",)

    @classmethod
    def down_to(
        cls, keep: int, player: str, code: str, among: Units, answer: Callable[[Self], str]
    ) -> Units:
        """The units that their owner picks, one by one, until `keep` are left."""
        gone: Units = counter()
        for _ in range(among.total() - keep):
            left = among - gone
            gone[answer(cls(player, sorted(left), code, among=left, gone=counter(gone)))] += 1
        return gone


class Starve(GiveUp):
    rule = "Y8"


class Crowd(GiveUp):
    rule = "A4"


class SendBack(GiveUp):
    """One of a winner's excess retreats."""

    rule = "B8"


@dataclass(eq=False, repr=False, kw_only=True)
class Retreat(Decision[str]):
    units: Units

    rule = "R1"
    kinds = ("area",)


class Scatter(GiveUp):
    """A tactics card routs one of these."""

    rule = "K2"


@dataclass(eq=False, repr=False, kw_only=True)
class PlaceRecruit(Decision[Piece]):
    placed: Parties

    rule = "O5"
    kinds = ("unit", "area")


class Desert(GiveUp):
    """A card takes one of these."""

    rule = "Y1"
