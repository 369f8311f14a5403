"""Default answers for the choices that season cards and tactics cards give."""

from collections.abc import Callable
from typing import Any, cast

from pbem.advice.worth import menace, worth_of
from pbem.pack.terms import Resource
from pbem.rules.decisions import cards as ask
from pbem.view.view import View


def lead(view: View, player: str) -> tuple[int, int]:
    """How well a player seems to be doing, by what everyone can see."""
    realm = view.realm(player).values()
    return sum(bool(area.rune) for area in realm), len(realm)


def _aim(decision: ask.Aim, view: View) -> str:
    merit = {"area": _area, "rival": _rival, "hero": _hero, "resource": _resource}[decision.what]
    return max(decision.options, key=lambda option: merit(decision, view, option))


def _area(decision: ask.Aim, view: View, code: str) -> tuple[int, ...]:
    area, verb, danger = view.areas[code], decision.effect.do, menace(view, decision.player, code)
    if verb == "muster":
        return (
            area.size + decision.effect.amount <= view.me.dials["food"],
            danger,
            bool(area.stronghold),
        )
    if verb == "desert":
        # An area is lost with its last unit, and any rune with the area.
        stays = area.size > decision.effect.amount
        is_held = stays or area.home == decision.player or bool(area.stronghold)
        return is_held or area.rune != "real", is_held, -danger
    if verb == "ruin":
        return (-danger,)
    if verb == "lift-token":
        return area.owner == decision.player, worth_of(view.pack, area.units)
    if verb == "rally":
        return (worth_of(view.pack, area.routed),)
    if verb == "repair":
        return (danger,)
    steps = min(
        (view.board.distances(code)[mine] for mine in view.realm(decision.player)), default=0
    )
    is_news = verb != "scout" or code not in view.me.seen
    return is_news, bool(area.owner), -steps, bool(area.rune), worth_of(view.pack, area.units)


def _rival(decision: ask.Aim, view: View, rival: str) -> tuple[int, ...]:
    purse = min(view.players[rival].influence, decision.effect.amount)
    return purse * (decision.effect.do == "extort"), *lead(view, rival)


def _hero(decision: ask.Aim, view: View, name: str) -> tuple[int, ...]:
    return (view.pack.heroes[name].health - view.heroes[name].damage,)


def _resource(decision: ask.Aim, view: View, resource: str) -> tuple[int, ...]:
    """Food matters most: it is what a raid takes, and what a gift raises while it is low."""
    level = view.players[decision.rival or decision.player].dials[cast(Resource, resource)]
    if decision.rival:
        return min(level, decision.effect.amount), resource == "food"
    if decision.effect.amount < 0:
        return resource != "food", level
    return (2 * (resource == "food" and level < 8) - level,)


def _break_tie(decision: ask.BreakTie, view: View) -> str:
    return min(decision.options, key=lambda player: (player != decision.player, lead(view, player)))


ANSWERS: dict[type, Callable[[Any, View], Any]] = {ask.Aim: _aim, ask.BreakTie: _break_tie}
