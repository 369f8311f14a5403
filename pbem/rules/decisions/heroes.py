"""Choices of and for heroes (chapter H). `about` is the hero."""

from dataclasses import dataclass

from pbem.pack.terms import Attribute
from pbem.rules.decisions import Decision

ABILITY = "ability"
"""Stands for a hero's own power where the other options are rewards."""


class KeepFirstHero(Decision[str]):
    rule, routine = "S7", True


class PlaceFirstHero(Decision[str]):
    rule, routine = "S7", True


class Hire(Decision[int]):
    """The influence to pay; 0 hires nobody."""

    rule = "O6"


class KeepHero(Decision[str]):
    rule = "O6"


class PlaceHero(Decision[str]):
    rule = "O6"


class NextHero(Decision[str]):
    rule, routine = "H2", True


class SetTask(Decision[str]):
    """One of "move", "heal", "train" and "rest"."""

    rule = "H2"


class MoveHero(Decision[str | None]):
    rule = "H2"


class Venture(Decision[tuple[str, str] | None]):
    """After a move: "quest" and the quest, or "duel" and the other hero."""

    rule = "H2"


@dataclass(eq=False, kw_only=True)
class Train(Decision[Attribute | None]):
    """One point. `points` counts those that this training has offered before."""

    points: int
    by_card: bool

    rule = "H2"


class Wield(Decision[str | None]):
    """The reward, or the hero's own ability, that answers a special. None is 1 damage."""

    rule = "H5"


class HeroRetreat(Decision[str]):
    rule = "H6"


class TradeRewards(Decision[bool]):
    rule = "K3"


class TradeReward(Decision[tuple[str, str]]):
    """A reward, and the hero who gives it up."""

    rule = "K3"
