"""The choices within a battle. They carry the battle alone, so that odds are quick."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, TypeVar

from pbem.rules.battle.sides import Fighter, Side
from pbem.rules.decisions import Decision

if TYPE_CHECKING:
    from pbem.rules.battle.field import Battle

T = TypeVar("T")
Harm = Literal["damage", "rout", "destroy", "swoop", "banish", "terrify"]


class BattleDecision(Decision[T]):
    """`side` is the chooser's. `amount` is how much harm is still to come from this cause."""

    def __init__(
        self, battle: "Battle", side: Side, options: Sequence[T], amount: int, harm: Harm
    ) -> None:
        self.player, self.options, self.area = side.player, options, battle.area
        self.battle, self.side, self.amount, self.harm = battle, side, amount, harm

    def words(self, option: T) -> list[str]:
        if isinstance(option, Fighter):
            state = "routed" if option.routed else "wounded" if option.damage else ""
            return [option.unit, state]
        return super().words(option)


class DrawFirst(BattleDecision[str]):
    rule = "B3"


class TakeRout(BattleDecision[Fighter]):
    rule = "B5"


class TakeDamage(BattleDecision[Fighter]):
    """`amount` counts the points that will follow, which B6 may force on the same unit."""

    rule = "B6"


class TakeBlow(BattleDecision[Fighter]):
    """All of `amount` falls on the one unit, or it is destroyed outright."""

    rule = "U"


class PayTribute(BattleDecision[tuple[Fighter, ...]]):
    rule = "U"

    def words(self, option: tuple[Fighter, ...]) -> list[str]:
        return [fighter.unit for fighter in option]


class PickTarget(BattleDecision[Fighter]):
    rule = "U"


class FinishOff(BattleDecision[Fighter | None]):
    """None deals plain damage."""

    rule = "U"


class Sacrifice(BattleDecision[bool]):
    rule = "U"


class UseDefences(BattleDecision[bool]):
    rule = "K4"


class Regroup(BattleDecision[Fighter]):
    """A routed unit stands again."""

    rule = "K2"
