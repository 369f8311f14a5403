"""Default answers in the set-up and the order cards."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from pbem.advice.cautious_card import cautious_card
from pbem.advice.worth import worth_of
from pbem.pack.terms import Resource
from pbem.rules import economy
from pbem.rules.decisions import realm as ask
from pbem.rules.decisions.units import Piece
from pbem.rules.position import MOST_QUESTS, MOST_TACTICS
from pbem.view.view import View


def _deploy(decision: ask.Deploy, view: View) -> Piece:
    """Where it was. If the orders have put others there, wherever is emptiest."""

    def merit(piece: Piece) -> tuple[int, ...]:
        before, placed = (p.get(piece.area, Counter()) for p in (decision.before, decision.placed))
        return before[piece.unit] > placed[piece.unit], -placed.total()

    return max(decision.options, key=merit)


def _choose_dial(decision: ask.ChooseDial, view: View) -> Resource:
    def gain(dial: Resource) -> int:
        units = economy.levy(view, decision.player, [*decision.chosen, dial])
        return worth_of(view.pack, economy.in_supply(view, units))

    return max(decision.options, key=gain)


def _take_offer(decision: ask.TakeOffer, view: View) -> str:
    area, me = view.areas[decision.area], view.me
    assert area.city
    units = economy.in_supply(view, area.city.units)
    fed = area.size + units.total() <= me.dials["food"]
    gains = {
        "units": fed * worth_of(view.pack, units),
        "influence": 70 * area.city.influence,
        "tactics": 60 * min(area.city.tactics, MOST_TACTICS - me.hand_size),
        "quests": 50 * min(area.city.quests, MOST_QUESTS - len(me.quests)),
    }
    return max(decision.options, key=gains.__getitem__)


def _collect(decision: ask.Collect, view: View) -> Resource:
    return min(decision.options, key=lambda dial: view.me.dials[dial])


ANSWERS: dict[type, Callable[[Any, View], Any]] = {
    ask.Deploy: _deploy,
    ask.ChooseCard: lambda _, view: cautious_card(view),
    ask.ChooseDial: _choose_dial,
    ask.TakeOffer: _take_offer,
    ask.Collect: _collect,
}
