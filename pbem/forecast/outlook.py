"""Tells a rehearsal as a forecast: what will happen, the odds of what may, and what looks wrong."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from pbem.forecast.hero_steps import add_duel_odds, add_quest_odds, quest_text
from pbem.forecast.imagining import BLANK
from pbem.forecast.march_steps import Fate, MarchSteps
from pbem.forecast.next_winter import hunger_steps
from pbem.forecast.oversights import Oversights
from pbem.forecast.rehearsal import Branch, Foreseen, rehearse
from pbem.forecast.step import Step
from pbem.forecast.supposing import grounds
from pbem.orders.model import SECOND_CARD, MessageOrder, Orders
from pbem.orders.replies.known import Known
from pbem.reading.document import Document
from pbem.reading.problems import Problem, in_order
from pbem.rules.events import cards, facts, heroes, realm
from pbem.rules.events.orders import ConditionUnmet, SecondCardPlayed
from pbem.text import second_card
from pbem.text.forecast import ASKS_TO_WAIT, TAKES_NO_TITLE, foretold, message_goes, with_its_cause
from pbem.text.premises import Premise, supposing
from pbem.text.voice import Voice
from pbem.view.view import View

_WORTH_TELLING_ANYWAY = (cards.ObjectiveMet, heroes.QuestTested, heroes.DuelBegan, realm.Starved)
_Key = tuple[str | int, int]
"""What is the same step on any branch: its text or march number, and how often that came before."""


class Forecast(NamedTuple):
    steps: list[Step]
    warnings: list[Problem]


def forecast(orders: Orders, view: View, document: Document, known: Known) -> Forecast:
    branches, voice = rehearse(orders, view), Voice(view)
    oversights = Oversights(orders, voice, document)
    if orders.second_card:
        steps = _with_either_card(orders, branches, voice, document, oversights)
    else:
        steps = _steps(orders, branches, voice, oversights)
    oversights.check_file(known)
    if oversights.forgets_title():
        steps.append(Step(TAKES_NO_TITLE()))
    if orders.wait:
        steps.append(Step(ASKS_TO_WAIT()))
    return Forecast(steps + message_steps(orders.message), in_order(oversights.warnings))


def _steps(
    orders: Orders, branches: list[Branch], voice: Voice, oversights: Oversights
) -> list[Step]:
    steps = _Telling(branches, voice).steps(MarchSteps(orders, voice, branches, oversights))
    oversights.check_season(branches)
    return steps + hunger_steps(voice.view, branches, oversights)


def _with_either_card(
    orders: Orders, branches: list[Branch], voice: Voice, document: Document, oversights: Oversights
) -> list[Step]:
    """The season up to the reveal, and then each card on the branches that play it.

    A card that none plays is rehearsed all the same, since rivals may bring its conditions about.
    """
    turns = [bool(facts(branch.after.events, SecondCardPlayed)) for branch in branches]
    early = [branch.split()[0] for branch in branches]
    steps = _Telling(early, voice).steps(MarchSteps(orders, voice, early, oversights))
    steps.append(_choice_of_card(orders, early, turns, voice))
    found = []
    for plan, under in ((orders.with_first_card(), ""), (orders.with_second_card(), SECOND_CARD)):
        own = [branch for branch, does in zip(branches, turns, strict=True) if does == bool(under)]
        late = [branch.split()[1] for branch in own or rehearse(plan, voice.view)]
        found.append(Oversights(plan, voice, document, under))
        for step in _steps(plan, late, voice, found[-1]):
            if "supremacy" in step.figures:
                lead = second_card.WITH_SECOND if under else second_card.WITH_FIRST
                step.text = lead(step=step.text)
            step.figures |= {"under": under} if under else {}
            steps.append(step)
    # An order that serves with one card is no oversight for being idle with the other.
    first, second = found
    also = [warning.key for warning in second.of_the_season]
    oversights.warnings += [
        w for w in first.warnings if w not in first.of_the_season or w.key in also
    ]
    oversights.warnings += [
        w for w in second.warnings if w not in second.of_the_season and w not in first.warnings
    ]
    return steps


def _choice_of_card(orders: Orders, early: list[Branch], turns: list[bool], voice: Voice) -> Step:
    assert orders.second_card
    step = Step(second_card.when_played(orders.second_card, orders.card, voice))
    step.figures["second_card"] = "always" if all(turns) else "maybe" if any(turns) else "never"
    for branch in (branch for branch, does in zip(early, turns, strict=True) if does):
        premise = grounds(branch.premises, early, turns)
        text = (
            supposing(premise, second_card.IS_PLAYED(), voice) if premise else second_card.HOLDS()
        )
        step.details += [] if text in step.details else [text]
    if not any(turns):
        unmet = facts(early[0].after.events, ConditionUnmet)
        step.details += [second_card.not_played(u, voice) for u in unmet if u.table == SECOND_CARD]
    return step


def message_steps(messages: Iterable[MessageOrder], at_once: bool = False) -> list[Step]:
    """Each exactly as it will go, so that a slip can be seen."""
    return [
        Step(message_goes(to, at_once), text.split("\n"), {"recipients": to, "message": text})
        for to, text in ((message.to, message.text) for message in messages)
    ]


class _Telling:
    """It tells the first branch, and in their places the steps that happen only on others."""

    def __init__(self, branches: list[Branch], voice: Voice) -> None:
        self._branches, self._voice = branches, voice
        self._told = [self._keyed(branch) for branch in branches]

    def steps(self, marches: MarchSteps) -> list[Step]:
        steps: dict[_Key, Step] = {}
        for key, seen in self._told[0].items():
            if isinstance(fact := seen.event.fact, Fate):
                steps[key] = marches.step(fact, seen.premises)
            else:
                steps[key] = self._step(key, seen, self._branches[0])
        order = list(steps)
        for branch, told in zip(self._branches, self._told, strict=True):
            place = len(order)
            for key, seen in reversed(told.items()):
                if key in steps:
                    place = min(place, order.index(key))
                elif self._is_of_note(key, seen):
                    steps[key] = self._step(key, seen, branch)
                    order.insert(place, key)
        return [steps[key] for key in order]

    def _keyed(self, branch: Branch) -> dict[_Key, Foreseen]:
        keyed, times = {}, Counter[str | int]()
        for seen in branch.foreseen:
            fact = seen.event.fact
            if what := fact.number if isinstance(fact, Fate) else self._text(seen, branch):
                keyed[what, times[what]] = seen
                times[what] += 1
        return keyed

    def _is_of_note(self, key: _Key, seen: Foreseen) -> bool:
        """The step of a march or of the bid speaks for every branch."""
        if isinstance(fact := seen.event.fact, Fate | cards.BidsShown):
            return False
        return isinstance(fact, _WORTH_TELLING_ANYWAY) or self._premise(key, seen) != Premise()

    def _premise(self, key: _Key, seen: Foreseen) -> Premise | None:
        return grounds(seen.premises, self._branches, [key in told for told in self._told])

    def _text(self, seen: Foreseen, branch: Branch) -> str:
        match fact := seen.event.fact:
            case heroes.QuestTested():
                return quest_text(fact, branch.notes, self._voice)
            case cards.TacticDiscarded(_, card) if card == BLANK:
                return ""
        voice, cause = self._voice, seen.event.cause
        text = foretold(fact, voice, cause)
        return text and with_its_cause(text, fact, voice, cause)

    def _step(self, key: _Key, seen: Foreseen, branch: Branch) -> Step:
        step, premise = Step(self._text(seen, branch)), self._premise(key, seen)
        if premise and not isinstance(seen.event.fact, cards.BidsShown):
            step.text = supposing(premise, step.text, self._voice)
        match fact := seen.event.fact:
            case realm.CardBegan(supremacy=supremacy):
                step.figures["supremacy"] = supremacy
            case heroes.QuestTested():
                add_quest_odds(step, fact, branch.notes, self._voice)
            case heroes.DuelBegan():
                add_duel_odds(step, fact, branch.notes, self._voice)
        return step
