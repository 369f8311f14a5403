"""Works through the marches of an order file, one proposal at a time."""

from collections.abc import Sequence

from pbem.advice.defaults import Judge
from pbem.orders.answering.conditions import failed_conditions
from pbem.orders.answering.wishes import Wish
from pbem.orders.model import MarchOrder
from pbem.rules.decisions.units import ChooseMarch
from pbem.rules.events import Fact
from pbem.rules.events.orders import MarchPassedOver
from pbem.rules.marching import March
from pbem.view.commander import Look


def march_of(number: int, order: MarchOrder) -> March:
    return March(number, order.to, order.from_, order.leave, order.parley, order.heroes)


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
            elif failures := list(
                failed_conditions(order.if_, march_of(number, order), decision, look, self._judge)
            ):
                notes += failures
            else:
                self.under_way = order
                return Wish([march_of(number, order)], "march", "rules", notes)
        self.under_way = None
        return Wish([None], "march", "rules", notes)
