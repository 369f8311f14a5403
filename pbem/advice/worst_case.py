"""Whether a side has won a battle already, whatever cards are still to be drawn."""

from collections.abc import Iterable
from typing import NamedTuple

from pbem.pack.effects import Effect
from pbem.rules.battle.field import Battle
from pbem.rules.battle.sides import Side

_HARMLESS = {"toughen", "harden", "tactics", "withdraw", "extra-card"}
_FELLS_ONE = {"press", "snipe", "cull"}
_BRINGS_UNITS = {"raise", "reinforce", "regroup"}
_HARM_OF_A_NEWCOMER = 2


class Threat(NamedTuple):
    """The most that something can do for the foe."""

    felled: int = 0
    """Standing units that it takes from the other side."""
    gained: int = 0
    """Strength that it adds to its own."""


def is_won(battle: Battle, side: Side) -> bool:
    """The side wins B7 even if its own cards to come are blank, and the foe's are their best."""
    foe = battle.foe(side)
    to_draw: list[Threat] = []
    for fighter, count in foe.standing.items():
        card = Threat() if fighter.unit in foe.acted else _of_a_card(battle, fighter.unit)
        to_draw += [card] * count
    survivors = sorted(to_draw, key=sum)[_sure_to_fall(battle, foe) :]
    threats = survivors + _drawn(battle, foe)
    if foe is battle.defender and battle.has_defences:
        threats.append(_of_effects(battle.pack.factions[foe.faction].defences))
    felled, gained = _total(threats)
    mine = max(0, sum(side.standing.values()) - felled) + side.bonus
    theirs = len(survivors) + gained + foe.bonus
    if side is battle.attacker:
        return mine > theirs + battle.walls
    return mine + battle.walls >= theirs


def _sure_to_fall(battle: Battle, victim: Side) -> int:
    """The fewest standing units that the cards on the table will rout or destroy."""
    volleys = [volley for volley in battle.volleys if volley.victim is victim]
    fallen, damage = sum(v.routs for v in volleys), sum(v.damage for v in volleys)
    lives = [
        battle.health(victim, fighter.unit) - fighter.damage
        for fighter, count in victim.standing.items()
        for _ in range(count)
    ]
    for life in sorted(lives, reverse=True):
        if (damage := damage - life) >= 0:
            fallen += 1
    return fallen


def _drawn(battle: Battle, side: Side) -> list[Threat]:
    """What the side has drawn in this exchange, which counts even if the unit falls (B4)."""
    threats = []
    for volley in battle.volleys:
        if volley.side is side:
            threats.append(Threat(volley.routs + volley.damage))
            threats += [_of_a_special(battle, volley.unit)] * volley.specials
    return threats


def _of_a_card(battle: Battle, unit: str) -> Threat:
    special = _of_a_special(battle, unit)
    faces = battle.pack.faces[battle.units[unit].shape].values()
    felled = max(face.routs + face.damage + face.specials * special.felled for face in faces)
    return Threat(felled, special.gained * max(face.specials for face in faces))


def _of_a_special(battle: Battle, unit: str) -> Threat:
    kind = battle.units[unit]
    threat = _of_effects(kind.special, kind.health)
    if any(effect.do == "extra-card" for effect in kind.special):
        return _total([threat, threat])
    return threat


def _of_effects(effects: Iterable[Effect], health: int = 1) -> Threat:
    def of(effect: Effect) -> Threat:
        if effect.do in _HARMLESS:
            return Threat()
        if effect.do in _FELLS_ONE:
            return Threat(1)
        if effect.do in _BRINGS_UNITS:
            return Threat(effect.amount * _HARM_OF_A_NEWCOMER, effect.amount)
        if effect.do in ("strength", "breach"):
            return Threat(gained=effect.amount)
        return Threat(health - 1 if effect.do == "retaliate" else effect.amount)

    return _total([of(effect) for effect in effects])


def _total(threats: list[Threat]) -> Threat:
    return Threat(sum(t.felled for t in threats), sum(t.gained for t in threats))
