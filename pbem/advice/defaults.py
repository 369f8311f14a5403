"""The default answer to every decision."""

from typing import TypeVar

from pbem.advice import aims, heroes, realm, units
from pbem.advice.battle import in_battle
from pbem.rules.battle.decisions import BattleDecision
from pbem.rules.decisions import Decision
from pbem.view.commander import Answer, Look

T = TypeVar("T")
_JUDGED = aims.ANSWERS | heroes.ANSWERS | realm.ANSWERS | units.ANSWERS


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


class Defaults:
    """A commander with no orders at all. It answers for wild units (B11)."""

    def answer(self, decision: Decision[T], look: Look) -> Answer[T]:
        return Answer(default(decision, look), "default")
