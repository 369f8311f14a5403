"""The default answer to every decision."""

from collections.abc import Callable
from typing import Any, TypeVar

from pbem.advice.battle import in_battle
from pbem.advice.cards import cautious_card
from pbem.advice.worth import garrison, menace, worth_of, worths
from pbem.pack.terms import Resource
from pbem.rules import decisions as ask
from pbem.rules import realm
from pbem.rules.battle.decisions import BattleDecision
from pbem.rules.decisions import Decision, Piece
from pbem.rules.position import WILD
from pbem.rules.retreat import able_to_cross
from pbem.view.commander import Answer, Look
from pbem.view.view import View

T = TypeVar("T")


def default(decision: Decision[T], look: Look) -> T:
    if len(decision.options) == 1:
        return decision.options[0]
    answer: T
    if isinstance(decision, BattleDecision):
        answer = in_battle(decision)
    else:
        answer = _ANSWERS[type(decision)](decision, look())
    return answer


class Defaults:
    """A commander with no orders at all. It answers for wild units (B11)."""

    def answer(self, decision: Decision[T], look: Look) -> Answer[T]:
        return Answer(default(decision, look), "default")


def _decline(decision: Decision[Any], view: View) -> None:
    """What costs something, or may start a fight, is done only if ordered."""


def _holds_itself(view: View, player: str, code: str) -> bool:
    area = view.areas[code]
    return area.home == player or (area.owner == player and bool(area.stronghold))


def _give_up(decision: ask.GiveUp, view: View) -> str:
    """The cheapest, but not the unit that holds the area."""
    alone = view.own_units(decision.among) == 1
    needed = alone and not _holds_itself(view, decision.player, decision.area)
    sent_back = isinstance(decision, ask.SendBack)
    routed = view.areas[decision.area].routed - decision.gone

    def cost(unit: str) -> tuple[int, ...]:
        holds = needed and not view.is_neutral(unit)
        return holds, sent_back and not routed[unit], worths(view.pack)[unit]

    return min(decision.options, key=cost)


def _stay_behind(decision: ask.StayBehind, view: View) -> Piece:
    """One that keeps an area from being abandoned; else the cheapest."""

    def cost(piece: Piece) -> tuple[int, ...]:
        staying = view.areas[piece.area].everyone - decision.parties[piece.area]
        held = view.own_units(staying) or _holds_itself(view, decision.player, piece.area)
        return bool(held) or view.is_neutral(piece.unit), worths(view.pack)[piece.unit]

    return min(decision.options, key=cost)


def _retreat(decision: ask.Retreat, view: View) -> str:
    """Where fewest are lost on the way; then where they are least likely to be caught."""
    player = decision.player

    def merit(code: str) -> tuple[int, ...]:
        area = view.areas[code]
        crossing = able_to_cross(view, decision.area, code, decision.units)
        saved = min(crossing.total(), area.room)
        safety = garrison(view, code) - menace(view, player, code)
        if player == WILD:
            return saved, safety
        still_mine = area.owner == player or view.own_units(crossing) > 0
        fed = min(saved, view.players[player].dials["food"] - area.size)
        return saved * still_mine, min(safety, 0), area.owner == player, fed, safety

    return max(decision.options, key=merit)


def _choose_dial(decision: ask.ChooseDial, view: View) -> Resource:
    def gain(dial: Resource) -> int:
        units = realm.levy(view, decision.player, [*decision.chosen, dial])
        return worth_of(view.pack, realm.in_supply(view, units))

    return max(decision.options, key=gain)


def _place_recruit(decision: ask.PlaceRecruit, view: View) -> Piece:
    """The best unit first, where it will be fed, and where it is most needed."""

    def merit(piece: Piece) -> tuple[int, ...]:
        size = view.areas[piece.area].size
        need = menace(view, decision.player, piece.area) - size
        return worths(view.pack)[piece.unit], size < view.me.dials["food"], need

    return max(decision.options, key=merit)


def _take_offer(decision: ask.TakeOffer, view: View) -> str:
    area = view.areas[decision.area]
    assert area.city
    units = realm.in_supply(view, area.city.units)
    fed = area.size + units.total() <= view.me.dials["food"]
    gains = {"units": fed * worth_of(view.pack, units), "influence": 70 * area.city.influence}
    return max(decision.options, key=gains.__getitem__)


_ANSWERS: dict[type, Callable[[Any, View], Any]] = {
    ask.ChooseCard: lambda _, view: cautious_card(view),
    ask.ChooseMarch: _decline,
    ask.StayBehind: _stay_behind,
    ask.Starve: _give_up,
    ask.Crowd: _give_up,
    ask.SendBack: _give_up,
    ask.Retreat: _retreat,
    ask.ChooseDial: _choose_dial,
    ask.PlaceRecruit: _place_recruit,
    ask.TakeOffer: _take_offer,
    ask.Build: _decline,
    ask.Repair: _decline,
    ask.TakeUpRunes: _decline,
    ask.SwapRunes: lambda *_: False,
}
