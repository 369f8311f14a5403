"""Works through the marches of an order file, one proposal at a time."""

from collections.abc import Sequence

from pbem.advice.defaults import Judge
from pbem.orders.answering.conditions import failures, holder_of
from pbem.orders.answering.wishes import Wish
from pbem.orders.model import MarchOrder
from pbem.rules.battle.opening import matchup
from pbem.rules.decisions.units import ChooseMarch, ReckonOdds
from pbem.rules.events import Fact
from pbem.rules.events.orders import ConditionFailed, MarchPassedOver
from pbem.rules.marching import MOST_PARLEY, March, muster, room_for
from pbem.view.commander import Look
from pbem.view.view import View


def march_of(number: int, order: MarchOrder, look: Look) -> March:
    return March(number, order.to, order.from_, order.leave, parley_of(order, look), order.heroes)


def parley_of(order: MarchOrder, look: Look) -> int:
    """What it offers, for the wild units that are there now."""
    if not order.parley_per or not (target := look().areas[order.to]).is_wild:
        return order.parley
    more = sum(order.parley_per.get(unit, 0) for unit in target.everyone.elements())
    return min(order.parley + more, MOST_PARLEY)


class Marches:
    def __init__(self, marches: Sequence[MarchOrder], judge: Judge) -> None:
        self._judge = judge
        self._waiting = list(enumerate(marches, 1))
        self._done = False  # by the last march that was no fallback, or by one of its fallbacks
        self.under_way: MarchOrder | None = None

    def next(self, decision: ChooseMarch, look: Look) -> Wish:
        self._done |= decision.last_happened
        notes: list[Fact] = []
        while self._waiting:
            number, order = self._waiting.pop(0)
            self._done &= order.fallback
            if self._done:
                notes.append(MarchPassedOver(number, order.to, "not-needed"))
            elif not decision.marches_left:
                notes.append(MarchPassedOver(number, order.to, "no-march-left"))
            elif failed := self._failed(number, order, decision, look):
                notes += failed
            else:
                self.under_way = order
                return Wish([march_of(number, order, look)], "march", "rules", notes)
        self.under_way = None
        return Wish([None], "march", "rules", notes)

    def _failed(
        self, number: int, order: MarchOrder, decision: ChooseMarch, look: Look
    ) -> list[ConditionFailed]:
        def of_target(key: str, view: View) -> object:
            me, march = decision.player, march_of(number, order, look)
            target = view.areas[order.to]
            if key == "held_by":
                return holder_of(order.to, view)
            if key == "enemies_at_most":
                return 0 if target.owner == me else target.units.total()
            units = muster(view, me, march, decision.may_fight, decision.stepped).units
            if key == "arriving_at_least":
                # A step's room is known only once every step is made (O1).
                room = None if decision.card == "strategize" else room_for(view, me, march)
                return units.total() if room is None else min(room, units.total())
            if not (wanted := order.if_.odds_at_least) or target.welcomes(me):
                return None
            conquering = decision.card == "conquer" and decision.supremacy
            match = matchup(view, me, order.to, units, conquering)
            odds = ReckonOdds(me, range(1001), march=number, match=match, wanted=wanted)
            return self._judge(odds, odds.options, look) / 10 if units else 0.0

        return [ConditionFailed(number, order.to, *f) for f in failures(order.if_, look, of_target)]
