"""The five rounds, and the count of strength (B2 to B4, B7)."""

from pbem.rules.battle.decisions import DrawFirst, UseDefences
from pbem.rules.battle.field import Battle
from pbem.rules.battle.sides import Side
from pbem.rules.battle.specials import Volley, perform
from pbem.rules.events import war

ROUNDS = range(1, 6)
WALLS = {"": 0, "intact": 5, "damaged": 3}
CONQUER_BONUS = 3


def walls(stronghold: str, conquering: bool, change: int = 0) -> int:
    """A stronghold's strength. `conquering` is Conquer with supremacy (O3)."""
    return max(0, WALLS[stronghold] - CONQUER_BONUS * conquering + change) if stronghold else 0


def fight(battle: Battle) -> Side:
    """Plays the battle out, and returns the winner."""
    for initiative in ROUNDS:
        while _exchange(battle, initiative):
            pass
    if battle.has_defences:
        _use_defences(battle)
    attack, defence = _strength(battle.attacker, 0), _strength(battle.defender, battle.walls)
    winner = battle.attacker if sum(attack.values()) > sum(defence.values()) else battle.defender
    if battle.tell:
        battle.tell("B7", war.BattleEnded(battle.area, winner.player, attack, defence))
    return winner


def _exchange(battle: Battle, initiative: int) -> bool:
    sides = (battle.attacker, battle.defender)
    ready = [(side, units) for side in sides if (units := _yet_to_act(battle, side, initiative))]
    if not ready:
        return False
    if battle.tell:
        battle.tell("B3", war.ExchangeBegan(initiative))
    volleys = []
    for side, units in ready:
        unit = battle.pick(DrawFirst, side, units)
        side.acted.add(unit)
        volleys.append(volley := Volley(battle, side, unit))
        volley.draw(side.count_standing(unit))
    for volley in volleys:
        while volley.specials:
            volley.specials -= 1
            if battle.tell:
                battle.tell("U", war.SpecialUsed(volley.side.player, volley.unit))
            perform(volley, battle.units[volley.unit].special)
    for volley in volleys:
        battle.deal_routs(volley.victim, volley.routs)
    for volley in volleys:
        battle.deal_damage(volley.victim, volley.damage)
    for volley in volleys:
        battle.fate.discard(volley.cards)
    return True


def _use_defences(battle: Battle) -> None:
    defender, faction = battle.defender, battle.pack.factions[battle.defender.faction]
    if faction.defences_spent:
        if not battle.pick(UseDefences, defender, [False, True]):
            return
        battle.has_defences = False
    if battle.tell:
        battle.tell("K4", war.DefencesUsed(defender.player, faction.defences_spent))
    perform(Volley(battle, defender), faction.defences)


def _yet_to_act(battle: Battle, side: Side, initiative: int) -> list[str]:
    units = [
        fighter.unit
        for fighter in side.standing
        if battle.units[fighter.unit].initiative == initiative and fighter.unit not in side.acted
    ]
    return units if len(units) < 2 else sorted(set(units))


def _strength(side: Side, stronghold: int) -> dict[str, int]:
    return {"units": sum(side.standing.values()), "stronghold": stronghold, "bonus": side.bonus}
