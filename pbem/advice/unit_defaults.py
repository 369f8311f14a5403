"""Default answers on where units go, and which are lost."""

from collections.abc import Callable
from typing import Any

from pbem.advice.odds import odds_of
from pbem.advice.worth import garrison, menace, menaces, worths
from pbem.rules.decisions import units as ask
from pbem.rules.decisions.units import Piece
from pbem.rules.position import WILD
from pbem.rules.retreat import able_to_cross
from pbem.view.view import View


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
        crossing = able_to_cross(view, player, decision.area, code, decision.units)
        saved = min(crossing.total(), area.room)
        safety = garrison(view, code) - menace(view, player, code)
        if player == WILD:
            return saved, safety
        still_mine = area.owner == player or view.own_units(crossing) > 0
        fed = min(saved, view.players[player].dials["food"] - area.size)
        return saved * still_mine, min(safety, 0), area.owner == player, fed, safety

    return max(decision.options, key=merit)


def _place_recruit(decision: ask.PlaceRecruit, view: View) -> Piece:
    """The best unit first, where it will be fed, and where it is most needed."""
    danger = menaces(view, decision.player, {piece.area for piece in decision.options})

    def merit(piece: Piece) -> tuple[int, ...]:
        size = view.areas[piece.area].size
        need = danger[piece.area] - size
        return worths(view.pack)[piece.unit], size < view.me.dials["food"], need

    return max(decision.options, key=merit)


ANSWERS: dict[type, Callable[[Any, View], Any]] = {
    ask.ReckonOdds: lambda asked, view: round(10 * odds_of(view.pack, asked.match).percent),
    ask.StayBehind: _stay_behind,
    ask.Starve: _give_up,
    ask.Crowd: _give_up,
    ask.SendBack: _give_up,
    ask.Desert: _give_up,
    ask.Scatter: _give_up,
    ask.Retreat: _retreat,
    ask.PlaceRecruit: _place_recruit,
}
