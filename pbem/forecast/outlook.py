"""Tells a rehearsal as a forecast: what will happen, the odds of what may, and what looks wrong."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pbem.forecast.march_steps import MarchSteps
from pbem.forecast.oversights import Oversights
from pbem.forecast.rehearsal import rehearse
from pbem.forecast.step import Step
from pbem.orders.model import Orders
from pbem.orders.replies.known import Known
from pbem.orders.unused import unused_orders
from pbem.reading.document import Document
from pbem.reading.problems import Problem, in_order
from pbem.rules.events import Event, cards, heroes, realm, war
from pbem.rules.events.orders import Chose, ConditionFailed, MarchPassedOver, MarchTried, Unmet
from pbem.text.forecast import ASKS_TO_WAIT, TAKES_NO_TITLE, foretold, message_goes
from pbem.text.voice import Voice
from pbem.view.view import View

_BY_CHANCE = (war.BattleBegan, war.Parleyed, heroes.DuelBegan, heroes.QuestTested)
_ORDERED = (MarchTried, MarchPassedOver, ConditionFailed, Unmet, Chose)


class Forecast(NamedTuple):
    steps: list[Step]
    warnings: list[Problem]


def forecast(orders: Orders, view: View, document: Document, known: Known) -> Forecast:
    rehearsal, voice = rehearse(orders, view), Voice(view)
    oversights = Oversights(orders, voice, document)
    marches = MarchSteps(orders, voice, rehearsal, oversights)
    steps = []
    for event in _foreseeable(rehearsal.after.events):
        fact, figures = event.fact, {}
        match fact:
            case MarchTried():
                steps.append(marches.tried(fact))
            case MarchPassedOver() | ConditionFailed():
                steps.append(marches.not_tried(fact))
            case Unmet():
                oversights.unmet(fact)
            case cards.BidsShown(bids):
                oversights.check_bid(bids[view.viewer])
            case realm.CardBegan(supremacy=supremacy):
                figures = {"supremacy": supremacy}
        if text := foretold(fact, voice, event.cause):
            steps.append(Step(text, [], figures))
    for unmet in unused_orders(orders, rehearsal.after):
        oversights.unmet(unmet)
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


def _foreseeable(events: Iterable[Event]) -> Iterator[Event]:
    """What a fight or a test leads to is chance, up to the next thing that was ordered."""
    by_chance = ""
    for event in events:
        if isinstance(event.fact, _ORDERED) or event.cause != by_chance:
            by_chance = ""
            yield event
        if isinstance(event.fact, _BY_CHANCE):
            by_chance = event.cause
