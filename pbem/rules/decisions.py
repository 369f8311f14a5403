"""Every choice that the rules give outside a battle, with its legal options."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, NamedTuple, TypeVar

from pbem.pack.terms import Resource, Units
from pbem.rules.cards import Card
from pbem.rules.marching import March, Parties

T = TypeVar("T")


@dataclass(eq=False)
class Decision(Generic[T]):
    """The answer is one of the options. None among them means that the player may decline."""

    player: str
    options: Sequence[T]
    area: str = ""

    rule: ClassVar[str]

    def allows(self, answer: T) -> bool:
        return answer in self.options

    def words(self, option: T) -> list[str]:
        """The option as the ids that it is made of, for the record."""
        if option is None:
            return []
        return list(map(str, option)) if isinstance(option, tuple) else [str(option)]


class Piece(NamedTuple):
    unit: str
    area: str


class ChooseCard(Decision[Card]):
    rule = "Y1"


@dataclass(eq=False, kw_only=True)
class ChooseMarch(Decision[March | None]):
    """Asked until the answer is None. Any march may be proposed; M8 cuts it to what is legal."""

    card: Card
    marches_left: int
    last_happened: bool
    may_fight: bool = True
    stepped: Parties | None = None

    rule = "M8"

    def allows(self, answer: March | None) -> bool:
        return answer is None or self.marches_left > 0


@dataclass(eq=False, kw_only=True)
class StayBehind(Decision[Piece]):
    """One of too many marchers stays where it is."""

    march: March
    parties: Parties

    rule = "M9"


@dataclass(eq=False, kw_only=True)
class GiveUp(Decision[str]):
    """One unit of `among` must go."""

    among: Units
    gone: Units


class Starve(GiveUp):
    rule = "Y8"


class Crowd(GiveUp):
    rule = "A4"


class SendBack(GiveUp):
    """One of a winner's excess retreats."""

    rule = "B8"


@dataclass(eq=False, kw_only=True)
class Retreat(Decision[str]):
    units: Units

    rule = "R1"


@dataclass(eq=False, kw_only=True)
class ChooseDial(Decision[Resource]):
    chosen: Sequence[Resource]

    rule = "O5"


@dataclass(eq=False, kw_only=True)
class PlaceRecruit(Decision[Piece]):
    placed: Parties

    rule = "O5"


class TakeOffer(Decision[str]):
    rule = "O6"


class Build(Decision[str | None]):
    rule = "O8"


class Repair(Decision[str | None]):
    rule = "O8"


class TakeUpRunes(Decision[tuple[str, str] | None]):
    rule = "O8"


class SwapRunes(Decision[bool]):
    rule = "O8"
