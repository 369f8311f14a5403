"""The five rounds, and the count of strength (B2 to B4, B7)."""

from pbem.rules.battle.decisions import DrawFirst, UseDefences
from pbem.rules.battle.field import Battle
from pbem.rules.battle.sides import Side
from pbem.rules.battle.specials import Volley, perform
from pbem.rules.events import war

WALLS = {"": 0, "intact": 5, "damaged": 3}
CONQUER_BONUS = 3


def walls(stronghold: str, conquering: bool, change: int = 0) -> int:
    """A stronghold's strength. `conquering` is Conquer with supremacy (O3)."""
    return max(0, WALLS[stronghold] - CONQUER_BONUS * conquering + change) if stronghold else 0


def fight(battle: Battle) -> Side:
    """Plays the battle out, and returns the winner."""
    for initiative, due in battle.pack.rounds:
        while _exchange(battle, initiative, due):
            pass
    if battle.has_defences:
        _use_defences(battle)
    attack, defence = _strength(battle.attacker, 0), _strength(battle.defender, battle.walls)
    winner = battle.attacker if sum(attack.values()) > sum(defence.values()) else battle.defender
    if battle.tell:
        battle.tell("B7", war.BattleEnded(battle.area, winner.player, attack, defence))
    return winner


def _exchange(battle: Battle, initiative: int, due: frozenset[str]) -> bool:
    """`due` are the unit types of this initiative."""
    volleys: list[Volley] = []
    for side in (battle.attacker, battle.defender):
        ready: dict[str, int] = {}
        for fighter, count in side.standing.items():
            if (unit := fighter.unit) in due and unit not in side.acted:
                ready[unit] = ready.get(unit, 0) + count
        if not ready:
            continue
        if battle.tell and not volleys:
            battle.tell("B3", war.ExchangeBegan(initiative))
        unit = battle.pick(DrawFirst, side, sorted(ready))
        side.acted.add(unit)
        volleys.append(volley := Volley(battle, side, unit))
        volley.draw(ready[unit])
    if volleys:
        _resolve(battle, volleys)
    return bool(volleys)


def _resolve(battle: Battle, volleys: list[Volley]) -> None:
    for volley in volleys:
        while volley.specials:
            volley.specials -= 1
            if battle.tell:
                battle.tell("U", war.SpecialUsed(volley.side.player, volley.unit))
            perform(volley, battle.units[volley.unit].special)
    for volley in volleys:
        if volley.routs:
            battle.deal_routs(volley.victim, volley.routs)
    for volley in volleys:
        if volley.damage:
            battle.deal_damage(volley.victim, volley.damage)
        battle.fate.discards += volley.cards


def _use_defences(battle: Battle) -> None:
    defender, faction = battle.defender, battle.pack.factions[battle.defender.faction]
    if faction.defences_spent:
        if not battle.pick(UseDefences, defender, [False, True]):
            return
        battle.has_defences = False
    if battle.tell:
        battle.tell("K4", war.DefencesUsed(defender.player, faction.defences_spent))
    perform(Volley(battle, defender), faction.defences)


def _strength(side: Side, stronghold: int) -> dict[str, int]:
    return {"units": sum(side.standing.values()), "stronghold": stronghold, "bonus": side.bonus}
