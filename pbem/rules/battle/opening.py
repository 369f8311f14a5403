"""Draws up the two sides of an attack on the map."""

from pbem.pack.terms import Units
from pbem.rules.battle.field import Battle, Surroundings
from pbem.rules.battle.rounds import walls
from pbem.rules.battle.sides import Side
from pbem.rules.fate import FateDeck
from pbem.rules.position import WILD, Position


def battle_for(
    position: Position,
    player: str,
    code: str,
    units: Units,
    conquering: bool,
    fate: FateDeck,
    around: Surroundings,
) -> Battle:
    area, boon = position.areas[code], position.boon
    attacker = Side(player, units, {}, position.players[player].faction)
    faction = position.players[area.owner].faction if area.owner else ""
    defender = Side(area.owner or WILD, area.units, area.routed, faction)
    for side in (attacker, defender):
        side.bonus = boon(side.player, "valour")
    change = boon(defender.player, "ramparts") - boon(player, "siegecraft")
    strength = walls(area.stronghold, conquering, change)
    battle = Battle(position.pack, attacker, defender, fate, around, code, strength)
    battle.has_defences = area.development == "defences"
    return battle
