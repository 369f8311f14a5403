"""Draws up the two sides of a battle."""

from typing import NamedTuple

from pbem.pack.content import Pack
from pbem.pack.terms import Units
from pbem.rules.battle.field import Battle, Surroundings
from pbem.rules.battle.rounds import walls
from pbem.rules.battle.sides import Roster, Side
from pbem.rules.fate import FateDeck
from pbem.rules.position import WILD, Position


class Host(NamedTuple):
    standing: Roster
    routed: Roster = ()
    faction: str = ""
    bonus: int = 0


class Matchup(NamedTuple):
    """All that a battle depends on, but for the cards and the choices."""

    attacker: Host
    defender: Host
    walls: int = 0
    has_defences: bool = False


def roster(units: Units) -> Roster:
    return tuple(sorted(units.items()))


def matchup(position: Position, player: str, code: str, units: Units, conquering: bool) -> Matchup:
    area, boon = position.areas[code], position.boon
    holder = area.owner or WILD
    faction = position.players[area.owner].faction if area.owner else ""
    return Matchup(
        Host(roster(units), (), position.players[player].faction, boon(player, "valour")),
        Host(roster(area.units), roster(area.routed), faction, boon(holder, "valour")),
        walls(area.stronghold, conquering, boon(holder, "ramparts") - boon(player, "siegecraft")),
        area.development == "defences",
    )


def draw_up(
    pack: Pack,
    match: Matchup,
    fate: FateDeck,
    around: Surroundings,
    players: tuple[str, str] = ("attacker", "defender"),
    area: str = "",
) -> Battle:
    attacker, defender = Side(players[0], *match.attacker), Side(players[1], *match.defender)
    battle = Battle(pack, attacker, defender, fate, around, area, match.walls)
    battle.has_defences = match.has_defences
    return battle
