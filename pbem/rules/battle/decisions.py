"""The choices within a battle. They carry the battle alone, so that odds are quick."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, TypeVar

from pbem.rules.battle.sides import Fighter, Side
from pbem.rules.decisions import Decision
from pbem.rules.words import Word, words_of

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

    def words(self, option: T) -> list[Word]:
        if isinstance(option, Fighter):
            state = "routed" if option.routed else "wounded" if option.damage else ""
            return [Word("unit", option.unit), Word("state", state)]
        return super().words(option)

    def record(self, option: T) -> list[str]:
        return _exactly(option) if isinstance(option, Fighter) else super().record(option)


def _exactly(fighter: Fighter) -> list[str]:
    state = (
        "routed-earlier" if fighter.routed_earlier else "routed" if fighter.routed else "standing"
    )
    return [fighter.unit, state, str(fighter.damage)]


class DrawFirst(BattleDecision[str]):
    rule = "B3"
    kinds = ("unit",)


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

    def words(self, option: tuple[Fighter, ...]) -> list[Word]:
        return words_of("unit", (fighter.unit for fighter in option))

    def record(self, option: tuple[Fighter, ...]) -> list[str]:
        return [word for fighter in option for word in _exactly(fighter)]


class PickTarget(BattleDecision[Fighter]):
    rule = "U"


class FinishOff(BattleDecision[Fighter | None]):
    """None deals plain damage."""

    rule = "U"


class Sacrifice(BattleDecision[bool]):
    rule = "U"
    kinds = ("flag",)


class UseDefences(BattleDecision[bool]):
    rule = "K4"
    kinds = ("flag",)


class Regroup(BattleDecision[Fighter]):
    """A routed unit stands again."""

    rule = "K2"
