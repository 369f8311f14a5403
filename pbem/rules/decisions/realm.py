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


@dataclass(eq=False, kw_only=True)
class Deploy(Decision[Piece]):
    """Places one starting unit. `before` is where the defaults had put them all."""

    before: Parties
    placed: Parties

    rule, routine = "S6", True


class PlaceDecoy(Decision[str]):
    rule, routine = "S8", True


class ChooseCard(Decision[Card]):
    rule = "Y1"


class TakeAutumn(Decision[str]):
    rule = "Y7"


class Collect(Decision[Resource]):
    """What a `resources` development gives."""

    rule = "K4"


class Develop(Decision[tuple[str, str] | None]):
    """A development, and the area for it."""

    rule = "O4"


class TakeTitle(Decision[tuple[str, int] | None]):
    """A title, and what is paid for it."""

    rule = "O7"


@dataclass(eq=False, kw_only=True)
class ChooseDial(Decision[Resource]):
    chosen: Sequence[Resource]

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


class DiscardDecoy(Decision[str | None]):
    rule = "A7"


class HideReal(Decision[str | None]):
    """None leaves it to secret chance."""

    rule, routine = "A7", True


class HideDecoy(Decision[str | None]):
    rule, routine = "A7", True


class HideToken(Decision[str]):
    """A place for a token, with chance to say which."""

    rule = "A7"
