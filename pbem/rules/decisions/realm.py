"""Choices of the set-up, the year and the order cards."""

from collections.abc import Sequence
from dataclasses import dataclass

from pbem.pack.terms import Resource
from pbem.rules.decisions import Decision
from pbem.rules.decisions.units import Piece
from pbem.rules.marching import Parties
from pbem.rules.order_cards import Card


class SiteStronghold(Decision[str]):
    rule, routine = "S5", True
    kinds = ("area",)


@dataclass(eq=False, repr=False, kw_only=True)
class Deploy(Decision[Piece]):
    """Places one starting unit. `before` is where the defaults had put them all."""

    before: Parties
    placed: Parties

    rule, routine = "S6", True
    kinds = ("unit", "area")


class PlaceDecoy(Decision[str]):
    rule, routine = "S8", True
    kinds = ("area",)


class ChooseCard(Decision[Card]):
    rule = "Y1"
    kinds = ("order card",)


class TakeAutumn(Decision[str]):
    rule = "Y7"
    kinds = ("offer",)


class Collect(Decision[Resource]):
    """What a `resources` development gives."""

    rule = "K4"
    kinds = ("resource",)


class Develop(Decision[tuple[str, str] | None]):
    """A development, and the area for it."""

    rule = "O4"
    kinds = ("development", "area")


class TakeTitle(Decision[tuple[str, int] | None]):
    """A title, and what is paid for it."""

    rule = "O7"
    kinds = ("titles", "number")


@dataclass(eq=False, repr=False, kw_only=True)
class ChooseDial(Decision[Resource]):
    chosen: Sequence[Resource]

    rule = "O5"
    kinds = ("resource",)


class TakeOffer(Decision[str]):
    rule = "O6"
    kinds = ("offer",)


class Build(Decision[str | None]):
    rule = "O8"
    kinds = ("area",)


class GiveUpToBuild(Decision[str | None]):
    """One of the player's strongholds, when all are on the map. Another must then be built."""

    rule, routine = "O8", True
    kinds = ("area",)


class Raze(Decision[bool]):
    """The stronghold that has just been captured."""

    rule, routine = "B9", True
    kinds = ("flag",)


class GiveUpToHold(Decision[str | None]):
    """One of the winner's strongholds, when all are on the map, for the captured one."""

    rule = "B9"
    kinds = ("area",)


class Repair(Decision[str | None]):
    rule = "O8"
    kinds = ("area",)


class TakeUpRunes(Decision[tuple[str, str] | None]):
    rule = "O8"
    kinds = ("area", "area")


class SwapRunes(Decision[bool]):
    rule = "O8"
    kinds = ("flag",)


class DiscardDecoy(Decision[str | None]):
    rule = "A7"
    kinds = ("area",)


class HideReal(Decision[str | None]):
    """None leaves it to secret chance, as the default does unless the rune wins."""

    rule, routine = "A7", True
    kinds = ("area",)


class HideDecoy(Decision[str | None]):
    rule, routine = "A7", True
    kinds = ("area",)


class HideToken(Decision[str]):
    """A place for a token, with chance to say which."""

    rule = "A7"
    kinds = ("area",)
