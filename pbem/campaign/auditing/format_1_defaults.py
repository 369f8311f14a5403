"""The answers of a format 1 turn, which stored none.

Its events tell of the players' choices, so those are taken from there; a routine or a newer one had
its first option. They are silent on the wild units' choices, on where the first units were placed
again, and on which of two like units was meant. These need the defaults of their day: before you
change one, keep a copy in `KEPT`.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from pbem.advice.defaults import judged
from pbem.campaign.auditing.stored_answers import Replayer
from pbem.rules.battle.decisions import Sacrifice
from pbem.rules.battle.field import in_harms_way
from pbem.rules.decisions import Decision
from pbem.rules.decisions.realm import Deploy
from pbem.rules.decisions.units import ReckonOdds
from pbem.rules.events import Event
from pbem.rules.events.orders import Chose, ConditionFailed
from pbem.rules.position import WILD
from pbem.view.commander import Look

T = TypeVar("T")


def _sacrifice(decision: Sacrifice, _: Look) -> bool:
    """Even in a battle already won. A house pack can give wild units this choice."""
    battle, side = decision.battle, decision.side
    foe = battle.foe(side)
    if sum(side.standing.values()) < 2 or not foe.standing:
        return False
    life = {f: battle.health(foe, f.unit) - f.damage for f in foe.standing}
    lives = sum(life[fighter] * count for fighter, count in foe.standing.items())
    return max(life[fighter] for fighter in in_harms_way(foe)) <= decision.amount <= lives


KEPT: dict[str, Callable[[Any, Look], Any]] = {
    "sacrifice": _sacrifice,
}
"""By question: the default as format 1 had it, for just those that have changed since."""


class Format1Answers(Replayer):
    def __init__(self, events: Sequence[Event]) -> None:
        super().__init__()
        self._told: defaultdict[str, deque[Chose]] = defaultdict(deque)
        self._poor_odds: dict[tuple[str, int], int] = {}
        for fact, _, _, audience in events:
            if isinstance(fact, Chose):
                self._told[audience[0]].append(fact)
            elif isinstance(fact, ConditionFailed) and fact.condition == "odds_at_least":
                self._poor_odds[audience[0], fact.number] = round(10 * float(fact.found))

    def recalled(self, decision: Decision[T], allowed: Sequence[T], look: Look) -> T:
        answer: Any
        if isinstance(decision, ReckonOdds):
            # Only odds that called a march off were recorded. Any others were good enough.
            answer = self._poor_odds.get((decision.player, decision.march))
            if answer is None:
                answer = max(10 * decision.wanted, judged(decision, decision.options, look))
        else:
            told = self._as_told(decision, allowed)
            if not (told or decision.player == WILD or isinstance(decision, Deploy)):
                return allowed[0]
            allowed = told or allowed
            kept = KEPT.get(decision.question) if len(allowed) > 1 else None
            answer = (
                kept(decision.narrowed(allowed), look) if kept else judged(decision, allowed, look)
            )
        return answer  # type: ignore[no-any-return]

    def _as_told(self, decision: Decision[T], allowed: Sequence[T]) -> list[T]:
        """The options that fit the player's next reported choice, if it is of this decision."""
        if not (told := self._told[decision.player]):
            return []
        chose = told[0]
        is_same = (chose.question, chose.area, chose.about, bool(chose.others)) == (
            decision.question,
            decision.area,
            decision.about,
            len(decision.options) > 1,
        )
        # A routine choice was told only if the orders made it, and then they narrow it now too.
        if not is_same or (decision.routine and allowed is decision.options):
            return []
        if fitting := [option for option in allowed if decision.words(option) == chose.choice]:
            told.popleft()
        return fitting
