"""Plays the coming season on a position imagined from a view, with every rival idle."""

from typing import Any, NamedTuple, TypeVar

from pbem.advice.defaults import Defaults
from pbem.engine.season import play_season
from pbem.engine.setup.new_game import from_scenario
from pbem.engine.views import view_of
from pbem.forecast.imagining import imagined
from pbem.orders.answering.commander import OrdersCommander
from pbem.orders.model import Orders
from pbem.rules.decisions import Decision
from pbem.rules.decisions.realm import ChooseCard
from pbem.rules.decisions.units import ChooseMarch
from pbem.rules.events import Fact, heroes, war
from pbem.rules.order_cards import MARCHING_CARDS
from pbem.rules.position import WILD
from pbem.view.commander import Answer, Commander, Look
from pbem.view.view import View

T = TypeVar("T")
MOST_TRIES = 12


class Moment(NamedTuple):
    """The player's view as a march was about to be chosen, and the number of the march made."""

    decision: ChooseMarch
    view: View
    number: int


class Rehearsal(NamedTuple):
    after: View
    moments: list[Moment]


def rehearse(orders: Orders, view: View) -> Rehearsal:
    """With luck in battle, since later marches count on it; and with none in quests."""
    tries = []
    for number in range(MOST_TRIES):
        tries.append(_play(orders, view, f"rehearsal {number}".encode()))
        if not _surprises(tries[-1], orders, view.viewer):
            break
    return min(tries, key=lambda rehearsal: _surprises(rehearsal, orders, view.viewer))


def _surprises(rehearsal: Rehearsal, orders: Orders, me: str) -> int:
    def is_surprise(fact: Fact) -> bool:
        match fact:
            case war.BattleEnded(_, winner):
                return winner != me
            case war.Parleyed(best=best):
                return best == "red"
            case war.Retreated(to=to):
                return any(march.to == to for march in orders.march)
            case heroes.HeroMoved(player, routed=routed):
                return routed and player == me
        return isinstance(fact, heroes.QuestDone | heroes.HeroDied)

    return sum(is_surprise(event.fact) for event in rehearsal.after.events)


class _Idle(Defaults):
    def answer(self, decision: Decision[T], look: Look) -> Answer[T]:
        if isinstance(decision, ChooseCard):
            harmless = [c for c in decision.options if c in (*MARCHING_CARDS, "fortify")]
            card: Any = (harmless or decision.options)[-1]
            return Answer(card, "default")
        return super().answer(decision, look)


class _Watched:
    def __init__(self, commander: Commander) -> None:
        self._commander = commander
        self.moments: list[Moment] = []

    def answer(self, decision: Decision[T], look: Look) -> Answer[T]:
        answer = self._commander.answer(decision, look)
        if isinstance(decision, ChooseMarch):
            self.moments.append(Moment(decision, look(), getattr(answer.value, "number", 0)))
        return answer


def _play(orders: Orders, view: View, seed: bytes) -> Rehearsal:
    position = from_scenario(imagined(view), seed).position
    me = position.players[view.viewer]
    me.standing = me.standing.updated(orders.standing)
    watched = _Watched(OrdersCommander(orders, me.standing))
    commanders: dict[str, Commander] = {name: _Idle() for name in (*position.players, WILD)}
    after, events = play_season(position, seed, commanders | {view.viewer: watched})
    return Rehearsal(view_of(after, view.viewer, events), watched.moments)
