"""Choices of and for heroes (chapter H). `about` is the hero."""

from dataclasses import dataclass

from pbem.pack.terms import Attribute
from pbem.rules.decisions import Decision
from pbem.rules.words import Word


class KeepFirstHero(Decision[str]):
    rule, routine = "S7", True
    kinds = ("heroes",)


class PlaceFirstHero(Decision[str]):
    rule, routine = "S7", True
    kinds = ("area",)


class Hire(Decision[int]):
    """The influence to pay; 0 hires nobody."""

    rule = "O6"
    kinds = ("number",)


class KeepHero(Decision[str]):
    rule = "O6"
    kinds = ("heroes",)


class PlaceHero(Decision[str]):
    rule = "O6"
    kinds = ("area",)


class NextHero(Decision[str]):
    rule, routine = "H2", True
    kinds = ("heroes",)


class SetTask(Decision[str]):
    """One of "move", "heal", "train" and "rest"."""

    rule = "H2"
    kinds = ("task",)


class MoveHero(Decision[str | None]):
    rule = "H2"
    kinds = ("area",)


class Venture(Decision[tuple[str, str] | None]):
    """After a move: "quest" and the quest, or "duel" and the other hero."""

    rule = "H2"

    def words(self, option: tuple[str, str] | None) -> list[Word]:
        if not option:
            return []
        venture, name = option
        return [Word("venture", venture), Word("quests" if venture == "quest" else "heroes", name)]


@dataclass(eq=False, repr=False, kw_only=True)
class Train(Decision[Attribute | None]):
    """One point. `points` counts those that this training has offered before."""

    points: int
    by_card: bool

    rule = "H2"
    kinds = ("attribute",)


class Wield(Decision[str | None]):
    """The reward that answers a special, or "" for the hero's own ability. None is 1 damage."""

    rule = "H5"

    def words(self, option: str | None) -> list[Word]:
        if option is None:
            return []
        return [Word("rewards", option) if option else Word("ability", "ability")]

    def record(self, option: str | None) -> list[str]:
        return [] if option is None else [option]


class HeroRetreat(Decision[str]):
    rule = "H6"
    kinds = ("area",)


class TradeRewards(Decision[bool]):
    rule = "K3"
    kinds = ("flag",)


class TradeReward(Decision[tuple[str, str]]):
    """A reward, and the hero who gives it up."""

    rule = "K3"
    kinds = ("rewards", "heroes")
