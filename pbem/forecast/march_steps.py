"""A forecast's step for each march, with the odds of its parley or battle."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from pbem.advice.odds import destiny_odds, odds_of
from pbem.forecast.oversights import Oversights
from pbem.forecast.rehearsal import Branch
from pbem.forecast.steering import Fight, Moment, is_conquering
from pbem.forecast.step import Step
from pbem.forecast.supposing import grounds
from pbem.orders.answering.march_orders import march_of, parley_of
from pbem.orders.model import Orders
from pbem.pack.terms import MOST_UNITS, Destiny
from pbem.reading.problems import Problem, problem
from pbem.rules.battle.opening import matchup
from pbem.rules.events import facts
from pbem.rules.events.orders import ConditionFailed, MarchPassedOver, MarchTried
from pbem.rules.events.realm import StrongholdGivenUp
from pbem.rules.events.war import StrongholdFell
from pbem.rules.marching import Muster, muster
from pbem.text import march_forecast as wording
from pbem.text.premises import Premise, supposing
from pbem.text.review import left_behind
from pbem.text.voice import Voice
from pbem.text.words import units
from pbem.view.view import View

POOR_ODDS = 25
Fate = MarchTried | MarchPassedOver | ConditionFailed


class _Course(NamedTuple):
    """What becomes of one march on one branch."""

    fate: Fate
    premises: Sequence[Premise]
    branch: Branch

    @property
    def made(self) -> MarchTried | None:
        return self.fate if isinstance(self.fate, MarchTried) and not self.fate.bar else None

    @property
    def units(self) -> dict[str, int]:
        return dict(self.made.units) if self.made else {}

    @property
    def moment(self) -> Moment:
        return next(m for m in self.branch.notes.moments if m.number == self.fate.number)

    @property
    def meets_fugitives(self) -> bool:
        """Whether an earlier march has driven units into this one's target."""
        if not isinstance(self.fate, MarchTried):
            return False
        first, view = self.branch.notes.moments[0].view, self.moment.view
        before, now = first.areas[self.fate.to], view.areas[self.fate.to]
        return not now.welcomes(view.viewer) and now.size > before.size


class _Slip(NamedTuple):
    """A part of a march's order that is not followed."""

    keys: list[str]
    unit: str
    warning: Problem


def _grounds(course: _Course, courses: list[_Course]) -> Premise | None:
    happens = [other.units == course.units for other in courses]
    return grounds(course.premises, [other.branch for other in courses], happens)


def _once_won(army: int, view: View) -> Iterator[str]:
    """What so many would suffer in the area that they win."""
    if army > MOST_UNITS:
        yield wording.TOO_MANY_TO_STAY(units=units(MOST_UNITS))
    if view.season == "autumn" and army > (food := view.me.dials["food"]):
        yield wording.HUNGER_NEXT(food=food)


class MarchSteps:
    def __init__(
        self, orders: Orders, voice: Voice, branches: list[Branch], oversights: Oversights
    ) -> None:
        self._marches, self._voice = orders.march, voice
        self._branches, self._oversights = branches, oversights
        self._courses: dict[int, dict[int, _Course]] = {}
        """By the number of the march, and then of the branch."""
        for index, branch in enumerate(branches):
            for event, premises in branch.foreseen:
                if isinstance(fate := event.fact, Fate):
                    courses = self._courses.setdefault(fate.number, {})
                    courses.setdefault(index, _Course(fate, premises, branch))

    def step(self, fate: Fate, premises: Sequence[Premise]) -> Step:
        """`fate` is the march's on the first branch."""
        course = _Course(fate, premises, self._branches[0])
        courses = list(self._courses[fate.number].values())
        figures = {"march": fate.number, "to": fate.to, "happens": bool(course.made)}
        step = Step(self._headline(fate, _grounds(course, courses)), [], figures)
        if isinstance(fate, MarchTried):
            step.figures["units"] = dict(fate.units)
            step.details += [left_behind(entry, past=False) for entry in fate.left_out]
        elif reserve := self._as_reserve(course):
            if reserve.bar:
                step.details += [left_behind(entry, past=False) for entry in reserve.left_out]
            else:
                step.details.append(wording.IF_NEEDED(reserve.units.total()))
        self._add_contest(step, course)
        if fate is courses[0].fate:  # a march has a fact for each condition that fails
            self._add_forced_retreat(step, courses)
            self._add_other_courses(step, courses)
            if any(course.meets_fugitives for course in courses):
                step.details.append(wording.IN_THE_WAY(area=fate.to))
            self._warn(fate.number, courses)
        return step

    def _headline(self, fate: Fate, premise: Premise | None) -> str:
        if premise and premise.march and isinstance(fate, MarchTried):
            return wording.tried(fate, premise)
        return self._text(fate, premise)

    def _text(self, fate: Fate, premise: Premise | None) -> str:
        if isinstance(fate, MarchTried):
            text = wording.tried(fate, Premise())
        else:
            text = wording.not_tried(fate, self._voice)
        return supposing(premise, text, self._voice) if premise else text

    def _add_forced_retreat(self, step: Step, courses: list[_Course]) -> None:
        """After a battle on another branch, a failed parley cannot be fought out as was told."""
        made = [course for course in courses if course.made]
        if "parley_percent" not in step.figures or not made[0].moment.decision.may_fight:
            return
        barred = [not course.moment.decision.may_fight for course in made]
        if any(barred):
            premise = grounds(made[barred.index(True)].premises, [c.branch for c in made], barred)
            step.details.append(
                supposing(premise or Premise(), wording.must_retreat(), self._voice)
            )

    def _add_other_courses(self, step: Step, courses: list[_Course]) -> None:
        """Tells each branch that the lines before it do not cover."""
        told = [(courses[0].units, _grounds(courses[0], courses))]
        for course in courses:
            premise = _grounds(course, courses)
            if any((course.units, p) in told for p in (premise, *course.premises)):
                continue
            step.details.append(self._text(course.fate, premise))
            if not any(sent for sent, _ in told):
                self._add_contest(step, course)
            told.append((course.units, premise))

    def _as_reserve(self, course: _Course) -> Muster | None:
        """A march that is not tried should still be one that could be made."""
        number = course.fate.number
        if not (order := self._marches[number - 1]).from_:
            return None
        decision, view, *_ = course.branch.notes.moments[0]
        stepped: Any = {} if decision.card == "strategize" else None
        return muster(view, view.viewer, march_of(number, order, lambda: view), stepped=stepped)

    def _warn(self, number: int, courses: list[_Course]) -> None:
        """Warns of what goes wrong on the first branch that makes the march, or that none can."""
        path: list[str | int] = ["march", number - 1]
        if made := [list(self._slips(c.made, c.moment)) for c in courses if c.made]:
            told = courses[0].fate
            if isinstance(told, MarchTried) and told.bar:
                self._oversights.warn(path, problem("march-barred", reason=told.bar), is_sure=False)
            for slip in made[0]:
                is_sure = all(any(other[:2] == slip[:2] for other in slips) for slips in made)
                self._oversights.warn([*path, *slip.keys], slip.warning, is_sure)
        elif bars := [c.fate.bar for c in courses if isinstance(c.fate, MarchTried)]:
            self._oversights.warn(path, problem("march-barred", reason=bars[0]))
        elif all(bars := [r.bar if r else "" for r in map(self._as_reserve, courses)]):
            self._oversights.warn(path, problem("reserve-barred", reason=bars[0]))

    def _slips(self, march: MarchTried, moment: Moment) -> Iterator[_Slip]:
        order, view = self._marches[march.number - 1], moment.view
        senders = muster(view, view.viewer, march_of(march.number, order, lambda: view)).parties
        for entry in march.left_out:
            area = entry["area"]
            # "all" asks only for whoever can go.
            asked_for = order.from_[area] != "all" or area not in senders
            if asked_for and entry["reason"] != "guard":
                yield _Slip(["from", area], entry["unit"], problem("left-behind", entry=entry))
        if view.areas[march.to].is_wild and view.me.influence < parley_of(order, lambda: view):
            key = "parley_per" if order.parley_per else "parley"
            yield _Slip([key], "", problem("parley-underpaid", influence=view.me.influence))

    def _add_contest(self, step: Step, course: _Course) -> None:
        if not (march := course.made):
            return
        decision, view, number, deck = moment = course.moment
        target, offered = view.areas[march.to], parley_of(self._marches[number - 1], lambda: view)
        if target.welcomes(view.viewer):
            return
        parleying = target.is_wild and offered > 0
        parley = self._add_parley(step, offered, moment) if parleying else None
        may_fail = parley is None or parley["red"] > 0
        if not decision.may_fight:
            if may_fail:
                step.details.append(wording.must_retreat())
            step.figures["odds"] = wording.odds_in_brief(parley, None)
            return
        sides = matchup(view, view.viewer, march.to, Counter(march.units), is_conquering(decision))
        fights = (b.notes.fights.get(number) for b in (course.branch, *self._branches))
        fight = next((f for f in fights if f and f.match == sides), Fight(sides, [], deck))
        odds = informed = odds_of(view.pack, sides)
        lines = [wording.battle_odds(target, odds, parleying), wording.losses(odds)]
        if fight.tactics or fight.deck.discards:
            informed = odds_of(view.pack, sides, tactics=tuple(fight.tactics), deck=fight.deck)
            names = [self._voice.card(card, "tactics") for card in fight.tactics]
            lines.append(wording.informed_odds(informed, names, bool(fight.deck.discards)))
        if may_fail:
            step.details += lines
            step.stakes.append(lines[0])
        step.figures["odds"] = wording.odds_in_brief(parley, informed if may_fail else None)
        step.figures["attacker_wins_percent"] = odds.percent
        step.figures["informed_wins_percent"] = informed.percent
        if informed.percent < POOR_ODDS and not parleying:
            step.details.append(wording.POOR_ODDS())
        if may_fail:
            step.details += _once_won(sum(march.units.values()), view)
        self._add_capture(step, number)

    def _add_capture(self, step: Step, number: int) -> None:
        """Nothing is said of a stronghold that is simply taken over."""
        for course in self._courses[number].values():
            events = course.branch.after.events if course.made else []
            for fell in (f for f in facts(events, StrongholdFell) if f.area == course.fate.to):
                given_up = "".join(fact.area for fact in facts(events, StrongholdGivenUp))
                if given_up or not fell.replaced:
                    step.details.append(wording.capture(fell, given_up))
                return

    def _add_parley(self, step: Step, offered: int, moment: Moment) -> Mapping[Destiny, float]:
        """Returns its odds, given the cards that are known to be out of the deck."""
        decision, view, _, deck = moment
        paid = min(offered, view.me.influence)
        count = paid + view.boon(view.viewer, "diplomacy")
        fresh, informed = destiny_odds(view.pack, count), destiny_odds(view.pack, count, deck)
        for key, odds in (("parley_percent", fresh), ("informed_parley_percent", informed)):
            step.figures[key] = {name: round(percent, 1) for name, percent in odds.items()}
        step.details.append(wording.parley_odds(paid, fresh))
        step.stakes.append(step.details[-1])
        if deck.discards:
            step.details.append(wording.informed_parley_odds(informed))
        if informed["red"] > 0 and decision.marches_left > 1:
            step.details.append(wording.ONLY_ONE_BATTLE())
        return informed
