"""A march's `if`, judged on the player's view at the moment of the march."""

from collections.abc import Iterator

from pbem.advice.defaults import Judge
from pbem.orders.model import Conditions
from pbem.rules.battle.opening import matchup
from pbem.rules.decisions.units import ChooseMarch, ReckonOdds
from pbem.rules.events.orders import ConditionFailed
from pbem.rules.marching import March, muster, room_for
from pbem.rules.position import WILD
from pbem.view.commander import Look


def failed_conditions(
    wanted: Conditions, march: March, decision: ChooseMarch, look: Look, judge: Judge
) -> Iterator[ConditionFailed]:
    def failure(condition: str, found: object) -> ConditionFailed:
        asked = getattr(wanted, condition)
        asked = asked if isinstance(asked, list) else [str(asked)]
        return ConditionFailed(march.number, march.to, condition, asked, str(found))

    if wanted == Conditions():
        return
    view, me = look(), decision.player
    target = view.areas[march.to]
    holder = target.owner or (WILD if target.is_wild else "nobody")
    if wanted.held_by and holder not in [me if name == "me" else name for name in wanted.held_by]:
        yield failure("held_by", holder)

    enemies = 0 if target.owner == me else target.units.total()
    if wanted.enemies_at_most is not None and enemies > wanted.enemies_at_most:
        yield failure("enemies_at_most", enemies)

    units = muster(view, me, march, decision.may_fight, decision.stepped).units
    # A step's room is known only once every step is made (O1).
    room = None if decision.card == "strategize" else room_for(view, me, march)
    arriving = units.total() if room is None else min(room, units.total())
    if arriving < (wanted.arriving_at_least or 0):
        yield failure("arriving_at_least", arriving)

    if wanted.odds_at_least and not target.welcomes(me):
        conquering = decision.card == "conquer" and decision.supremacy
        match = matchup(view, me, march.to, units, conquering)
        odds = ReckonOdds(
            me, range(1001), march=march.number, match=match, wanted=wanted.odds_at_least
        )
        percent = judge(odds, odds.options, look) / 10 if units else 0.0
        if percent < wanted.odds_at_least:
            yield failure("odds_at_least", percent)
