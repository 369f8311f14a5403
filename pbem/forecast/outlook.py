"""Tells a rehearsal as a forecast: what will happen, the odds of what may, and what looks wrong."""

from collections.abc import Iterator
from typing import NamedTuple

from pbem.forecast.hero_steps import add_duel_odds, add_quest_odds, quest_text
from pbem.forecast.imagining import BLANK
from pbem.forecast.march_steps import MarchSteps
from pbem.forecast.oversights import Oversights
from pbem.forecast.rehearsal import Branch, Foreseen, rehearse
from pbem.forecast.step import Step
from pbem.forecast.supposing import grounds
from pbem.orders.model import Orders
from pbem.orders.replies.known import Known
from pbem.reading.document import Document
from pbem.reading.problems import Problem, in_order
from pbem.rules.events import cards, heroes, realm
from pbem.rules.events.orders import ConditionFailed, MarchPassedOver, MarchTried
from pbem.text.forecast import ASKS_TO_WAIT, TAKES_NO_TITLE, foretold, message_goes
from pbem.text.premises import supposing
from pbem.text.voice import Voice
from pbem.view.view import View

_WORTH_TELLING_ANYWAY = (cards.ObjectiveMet, heroes.QuestTested, heroes.DuelBegan)


class Forecast(NamedTuple):
    steps: list[Step]
    warnings: list[Problem]


def forecast(orders: Orders, view: View, document: Document, known: Known) -> Forecast:
    branches, voice = rehearse(orders, view), Voice(view)
    oversights = Oversights(orders, voice, document)
    steps = list(_Telling(branches, voice).steps(MarchSteps(orders, voice, branches, oversights)))
    oversights.check_season(branches)
    oversights.check_file(known)
    if oversights.forgets_title():
        steps.append(Step(TAKES_NO_TITLE()))
    if orders.wait:
        steps.append(Step(ASKS_TO_WAIT()))
    return Forecast(steps + message_steps(orders), in_order(oversights.warnings))


def message_steps(orders: Orders) -> list[Step]:
    """Each exactly as it will go, so that a slip can be seen."""
    return [
        Step(message_goes(to), text.split("\n"), {"recipients": to, "message": text})
        for to, text in ((message.to, message.text) for message in orders.message)
    ]


class _Telling:
    """It tells the first branch, and then whatever of note happens only on others."""

    def __init__(self, branches: list[Branch], voice: Voice) -> None:
        self._branches, self._voice = branches, voice
        self._texts = [{self._text(seen, b) for seen in b.foreseen} for b in branches]

    def steps(self, marches: MarchSteps) -> Iterator[Step]:
        first, *others = self._branches
        for seen in first.foreseen:
            if isinstance(fact := seen.event.fact, MarchTried | MarchPassedOver | ConditionFailed):
                yield marches.step(fact, seen.premises)
            elif text := self._text(seen, first):
                yield self._step(text, seen, first)
        told = {"", *self._texts[0]}
        for branch in others:
            for seen in branch.foreseen:
                is_of_note = isinstance(seen.event.fact, _WORTH_TELLING_ANYWAY)
                if is_of_note and (text := self._text(seen, branch)) not in told:
                    told.add(text)
                    yield self._step(text, seen, branch)

    def _text(self, seen: Foreseen, branch: Branch) -> str:
        match fact := seen.event.fact:
            case heroes.QuestTested():
                return quest_text(fact, branch.notes, self._voice)
            case cards.TacticDiscarded(_, card) if card == BLANK:
                return ""
        return foretold(fact, self._voice, seen.event.cause)

    def _step(self, text: str, seen: Foreseen, branch: Branch) -> Step:
        step, happens = Step(text), [text in texts for texts in self._texts]
        # The bid's own step has said what the rest of the event supposes.
        if not all(happens) and seen.event.cause != "event":
            premise = grounds(seen.premises, self._branches, happens)
            step.text = supposing(premise, text, self._voice)
        match fact := seen.event.fact:
            case realm.CardBegan(supremacy=supremacy):
                step.figures["supremacy"] = supremacy
            case heroes.QuestTested():
                add_quest_odds(step, fact, branch.notes, self._voice)
            case heroes.DuelBegan():
                add_duel_odds(step, fact, branch.notes, self._voice)
        return step
