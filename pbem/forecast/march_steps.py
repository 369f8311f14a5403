"""A forecast's step for each march, with the odds of its parley or battle."""

from collections import Counter
from typing import Any

from pbem.advice.odds import destiny_odds, odds_of
from pbem.forecast.oversights import Oversights
from pbem.forecast.rehearsal import Moment, Rehearsal
from pbem.forecast.step import Step
from pbem.orders.answering.march_orders import march_of
from pbem.orders.model import Orders
from pbem.reading.problems import Problem, problem
from pbem.rules.battle.opening import matchup
from pbem.rules.events import facts, war
from pbem.rules.events.orders import ConditionFailed, MarchPassedOver, MarchTried
from pbem.rules.marching import muster
from pbem.text import march_forecast as wording
from pbem.text.march_forecast import Premise
from pbem.text.review import left_behind
from pbem.text.voice import Voice

POOR_ODDS = 25


class MarchSteps:
    """It is given the marches in turn, since each rests on how the last contest went."""

    def __init__(
        self, orders: Orders, voice: Voice, rehearsal: Rehearsal, oversights: Oversights
    ) -> None:
        self._marches, self._voice = orders.march, voice
        self._rehearsal, self._oversights = rehearsal, oversights
        self._premise = Premise()

    def tried(self, march: MarchTried) -> Step:
        number, to, bar = march.number, march.to, march.bar
        step = Step(
            wording.tried(march, self._premise),
            [left_behind(entry, past=False) for entry in march.left_out],
            {"march": number, "to": to, "happens": not bar, "units": dict(march.units)},
        )
        if bar:
            self._warn(number, problem("march-barred", reason=bar))
            return step
        moment = next(moment for moment in self._rehearsal.moments if moment.number == number)
        self._warn_of_absentees(march, moment)
        if not moment.view.areas[to].welcomes(self._voice.me):
            self._add_contest(step, march, moment)
            self._premise = self._premise_after(march)
        return step

    def not_tried(self, march: MarchPassedOver | ConditionFailed) -> Step:
        """A march that is not tried should still be one that could be made."""
        figures = {"march": march.number, "to": march.to, "happens": False}
        step = Step(wording.not_tried(march, self._voice), [], figures)
        order = self._marches[march.number - 1]
        if not order.from_:
            return step
        decision, view, _ = self._rehearsal.moments[0]
        stepped: Any = {} if decision.card == "strategize" else None
        mustered = muster(view, view.viewer, march_of(march.number, order), stepped=stepped)
        if mustered.bar:
            self._warn(march.number, problem("reserve-barred", reason=mustered.bar))
            step.details += [left_behind(entry, past=False) for entry in mustered.left_out]
        else:
            step.details.append(wording.IF_NEEDED(mustered.units.total()))
        return step

    def _warn(self, number: int, warning: Problem, *keys: str) -> None:
        self._oversights.warn(["march", number - 1, *keys], warning)

    def _warn_of_absentees(self, march: MarchTried, moment: Moment) -> None:
        order = self._marches[march.number - 1]
        senders = muster(moment.view, self._voice.me, march_of(march.number, order)).parties
        for entry in march.left_out:
            area = entry["area"]
            # "all" asks only for whoever can go.
            asked_for = order.from_[area] != "all" or area not in senders
            if asked_for and entry["reason"] != "guard":
                self._warn(march.number, problem("left-behind", entry=entry), "from", area)

    def _add_contest(self, step: Step, march: MarchTried, moment: Moment) -> None:
        decision, view, _ = moment
        target, offered = view.areas[march.to], self._marches[march.number - 1].parley or 0
        if parleying := target.is_wild and offered > 0:
            self._add_parley(step, offered, moment)
        if not decision.may_fight:
            step.details.append(wording.must_retreat())
            return
        conquering = decision.card == "conquer" and decision.supremacy
        sides = matchup(view, view.viewer, march.to, Counter(march.units), conquering)
        odds = odds_of(view.pack, sides)
        step.figures["attacker_wins_percent"] = odds.percent
        step.details += [wording.battle_odds(target, odds, parleying), wording.losses(odds)]
        if odds.percent < POOR_ODDS and not parleying:
            step.details.append(wording.POOR_ODDS())

    def _add_parley(self, step: Step, offered: int, moment: Moment) -> None:
        decision, view, number = moment
        paid = min(offered, view.me.influence)
        if paid < offered:
            self._warn(number, problem("parley-underpaid", influence=paid), "parley")
        odds = destiny_odds(view.pack, paid + view.boon(view.viewer, "diplomacy"))
        step.figures["parley_percent"] = {name: round(p, 1) for name, p in odds.items()}
        step.details.append(wording.parley_odds(paid, odds))
        if decision.marches_left > 1:
            step.details.append(wording.ONLY_ONE_BATTLE())

    def _premise_after(self, march: MarchTried) -> Premise:
        events, to = self._rehearsal.after.events, march.to
        if battles := [battle for battle in facts(events, war.BattleEnded) if battle.area == to]:
            won = battles[0].winner == self._voice.me
            return Premise("battle-won" if won else "battle-lost", march.number)
        talked = any(talk.area == to and talk.best != "red" for talk in facts(events, war.Parleyed))
        return Premise("parley-succeeded" if talked else "parley-failed", march.number)
