"""Default answers within a battle. They look at the battle alone."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from pbem.advice.worst_case import is_won
from pbem.advice.worth import worths
from pbem.pack.terms import NEUTRAL
from pbem.rules.battle import decisions as ask
from pbem.rules.battle.decisions import BattleDecision
from pbem.rules.battle.field import Battle, in_harms_way
from pbem.rules.battle.sides import Fighter, Side

T = TypeVar("T")
_LAST_OF_FACTION = 1000


def in_battle(decision: BattleDecision[T]) -> T:
    answer: T = _ANSWERS[type(decision)](decision)
    return answer


def _value(battle: Battle, side: Side, fighter: Fighter) -> int:
    """What the side would lose with this unit: more while it stands, and has yet to fight."""
    worth = worths(battle.pack)[fighter.unit]
    if fighter.routed:
        return worth // 2
    return worth + 100 if fighter.unit in side.acted else worth + 130


def _loss(battle: Battle, side: Side, fighter: Fighter) -> int:
    """The same, but allies turn wild without a unit of the faction to lead them (A3)."""
    value, units = _value(battle, side, fighter), battle.units
    if units[fighter.unit].side == NEUTRAL:
        return value
    for ranks in (side.standing, side.routed):
        for other, count in ranks.items():
            if (count > 1 or other != fighter) and units[other.unit].side != NEUTRAL:
                return value
    return value + _LAST_OF_FACTION


def _life(battle: Battle, side: Side, fighter: Fighter) -> int:
    return (side.health.get(fighter.unit) or battle.units[fighter.unit].health) - fighter.damage


def _draw_first(decision: ask.DrawFirst) -> str:
    """The type with most to lose by falling before it draws."""
    worth, side = worths(decision.battle.pack), decision.side
    return max(decision.options, key=lambda unit: side.waiting[unit] * worth[unit])


def _take_rout(decision: ask.TakeRout) -> Fighter:
    """One that has acted; then the most wounded; then the cheapest."""
    worth, acted = worths(decision.battle.pack), decision.side.acted
    best, least = decision.options[0], None
    for fighter in decision.options:
        cost = fighter.unit not in acted, -fighter.damage, worth[fighter.unit]
        if least is None or cost < least:
            best, least = fighter, cost
    return best


def _take_damage(decision: ask.TakeDamage) -> Fighter:
    """A unit that will live through all that is coming; else the least loss for each point."""
    battle, side, options = decision.battle, decision.side, decision.options
    sturdiest, most = None, decision.amount
    for fighter in options:
        if (life := _life(battle, side, fighter)) > most:
            sturdiest, most = fighter, life
    return sturdiest or _cheapest_to_wound(battle, side, options)


def _cheapest_to_wound(battle: Battle, side: Side, options: Sequence[Fighter]) -> Fighter:
    return min(options, key=lambda f: _loss(battle, side, f) * 60 // (_life(battle, side, f) + 1))


def _take_blow(decision: ask.TakeBlow) -> Fighter:
    battle, side = decision.battle, decision.side

    def cost(fighter: Fighter) -> int:
        life = _life(battle, side, fighter)
        survives = decision.harm == "damage" and life > decision.amount
        return -life if survives else _loss(battle, side, fighter)

    return min(decision.options, key=cost)


def _pay_tribute(decision: ask.PayTribute) -> tuple[Fighter, ...]:
    battle, side = decision.battle, decision.side
    return min(decision.options, key=lambda paid: sum(_loss(battle, side, f) for f in paid))


def _pick_target(decision: ask.PickTarget) -> Fighter:
    battle, harm, amount = decision.battle, decision.harm, decision.amount
    foe, best, most = battle.foe(decision.side), decision.options[0], -1
    for fighter in decision.options:
        gain = 0 if harm == "banish" and fighter.routed else _value(battle, foe, fighter)
        if harm == "damage" and (life := _life(battle, foe, fighter)) > amount:
            gain //= 4 * life
        elif harm == "swoop" and battle.units[fighter.unit].shape == "triangle":
            gain *= min(amount, _triangles(battle, foe))
        if gain > most:
            best, most = fighter, gain
    return best


def _triangles(battle: Battle, side: Side) -> int:
    return sum([n for f, n in side.standing.items() if battle.units[f.unit].shape == "triangle"])


def _finish_off(decision: ask.FinishOff) -> Fighter | None:
    battle = decision.battle
    foe = battle.foe(decision.side)
    best = max(filter(None, decision.options), key=lambda f: _value(battle, foe, f))
    # While a unit stands, plain damage may cost the foe strength; a routed unit has none to lose.
    return None if best.routed and foe.standing and None in decision.options else best


def _sacrifice(decision: ask.Sacrifice) -> bool:
    return _is_good_trade(decision) and not is_won(decision.battle, decision.side)


def _is_good_trade(decision: ask.Sacrifice) -> bool:
    """The sacrifice is sure to cost the foe more, and leaves someone to hold the field."""
    battle, side = decision.battle, decision.side
    foe = battle.foe(side)
    if sum(side.standing.values()) < 2 or not foe.standing:
        return False
    toughest = max(_life(battle, foe, fighter) for fighter in in_harms_way(foe))
    lives = sum(_life(battle, foe, fighter) * count for fighter, count in foe.standing.items())
    return toughest <= decision.amount <= lives


def _use_defences(decision: ask.UseDefences) -> bool:
    """Only if the battle is lost without them; a defeat would remove them anyway (B9)."""
    battle = decision.battle
    return battle.attacker.strength > battle.defender.strength + battle.walls


def _regroup(decision: ask.Regroup) -> Fighter:
    return max(decision.options, key=lambda fighter: worths(decision.battle.pack)[fighter.unit])


_ANSWERS: dict[type, Callable[[Any], Any]] = {
    ask.DrawFirst: _draw_first,
    ask.TakeRout: _take_rout,
    ask.TakeDamage: _take_damage,
    ask.TakeBlow: _take_blow,
    ask.PayTribute: _pay_tribute,
    ask.PickTarget: _pick_target,
    ask.FinishOff: _finish_off,
    ask.Sacrifice: _sacrifice,
    ask.UseDefences: _use_defences,
    ask.Regroup: _regroup,
}
