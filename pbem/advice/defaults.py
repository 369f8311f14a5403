"""The default answer to every decision."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

from pbem.advice import aim_defaults, hero_defaults, realm_defaults, rune_defaults, unit_defaults
from pbem.advice.battle_defaults import in_battle
from pbem.rules.battle.decisions import BattleDecision
from pbem.rules.decisions import Decision
from pbem.view.commander import Answer, Look

T = TypeVar("T")
_JUDGED = (
    aim_defaults.ANSWERS
    | hero_defaults.ANSWERS
    | realm_defaults.ANSWERS
    | rune_defaults.ANSWERS
    | unit_defaults.ANSWERS
)


def default(decision: Decision[T], look: Look) -> T:
    """Where there is nothing to judge, it is the first option.

    The engine lists first the option that spends nothing, starts nothing and changes nothing.
    """
    answer: T = decision.options[0]
    if len(decision.options) == 1:
        return answer
    if isinstance(decision, BattleDecision):
        answer = in_battle(decision)
    elif judge := _JUDGED.get(type(decision)):
        answer = judge(decision, look())
    return answer


class Judge(Protocol):
    """Picks among the options that a player's orders leave open. A replay has its own."""

    def __call__(self, decision: Decision[T], allowed: Sequence[T], look: Look) -> T: ...


def judged(decision: Decision[T], allowed: Sequence[T], look: Look) -> T:
    return default(decision if allowed is decision.options else decision.narrowed(allowed), look)


class Defaults:
    """A commander with no orders at all. It answers for wild units (B11)."""

    def __init__(self, judge: Judge = judged) -> None:
        self._judge = judge

    def answer(self, decision: Decision[T], look: Look) -> Answer[T]:
        return Answer(self._judge(decision, decision.options, look), "default")
