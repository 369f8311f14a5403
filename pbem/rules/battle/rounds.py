"""The five rounds, and the count of strength (B2 to B4, B7)."""

from collections.abc import Callable

from pbem.rules.battle.decisions import DrawFirst, UseDefences
from pbem.rules.battle.field import Battle
from pbem.rules.battle.sides import Side
from pbem.rules.battle.specials import Volley, perform
from pbem.rules.events import Fact, war

WALLS = {"": 0, "intact": 5, "damaged": 3}
CONQUER_BONUS = 3


def walls(stronghold: str, conquering: bool, change: int = 0) -> int:
    """A stronghold's strength. `conquering` is Conquer with supremacy (O3)."""
    return max(0, WALLS[stronghold] - CONQUER_BONUS * conquering + change) if stronghold else 0


def fight(battle: Battle) -> Side:
    """Plays the battle out, and returns the winner."""
    attacker, defender = battle.attacker, battle.defender
    for initiative, due in battle.pack.rounds:
        while not (due.isdisjoint(attacker.waiting) and due.isdisjoint(defender.waiting)):
            _exchange(battle, initiative, due)
    if battle.has_defences:
        _use_defences(battle)
    battle.volleys = ()  # they point back at it, which would leave it to the garbage collector
    winner = attacker if attacker.strength > defender.strength + battle.walls else defender
    if battle.tell:
        attack, defence = _sources(attacker, 0), _sources(defender, battle.walls)
        shares = battle.bonuses[attacker], battle.bonuses[defender], battle.wall_shares
        battle.tell("B7", war.BattleEnded(battle.area, winner.player, attack, defence, *shares))
    return winner


def _exchange(battle: Battle, initiative: int, due: frozenset[str]) -> None:
    """`due` are the unit types of this initiative."""
    volleys: list[Volley] = []
    for side in (battle.attacker, battle.defender):
        if not (ready := due.intersection(side.waiting)):
            continue
        if battle.tell and not volleys:
            battle.tell("B3", war.ExchangeBegan(initiative))
        (unit,) = ready if len(ready) == 1 else [battle.pick(DrawFirst, side, sorted(ready))]
        side.acted.add(unit)
        volleys.append(volley := Volley(battle, side, unit))
        volley.draw(side.waiting.pop(unit))
    battle.volleys = volleys
    _resolve(battle, volleys)


def _resolve(battle: Battle, volleys: list[Volley]) -> None:
    for volley in volleys:
        while volley.specials:
            volley.specials -= 1
            if battle.tell:
                battle.tell("U", war.SpecialUsed(volley.side.player, volley.unit))
            perform(volley, battle.units[volley.unit].special, "unit", volley.unit)
    for volley in volleys:
        if volley.routs:
            if battle.tell:
                _announce(battle.tell, volley, volley.routs, 0)
            battle.deal_routs(volley.victim, volley.routs)
    for volley in volleys:
        if volley.damage:
            if battle.tell:
                _announce(battle.tell, volley, 0, volley.damage)
            battle.deal_damage(volley.victim, volley.damage)
        battle.fate.discards += volley.cards


def _announce(tell: Callable[[str, Fact], None], volley: Volley, routs: int, damage: int) -> None:
    rule, player, victim = "B5" if routs else "B6", volley.side.player, volley.victim
    if victim.everyone:
        tell(rule, war.Struck(player, volley.unit, routs, damage))
        if routs and not victim.standing:
            tell(rule, war.InVain(player, "none-standing"))


def _use_defences(battle: Battle) -> None:
    defender, faction = battle.defender, battle.pack.factions[battle.defender.faction]
    if faction.defences_spent:
        if not battle.pick(UseDefences, defender, [False, True]):
            if battle.tell:
                battle.tell("K4", war.DefencesKept(defender.player))
            return
        battle.has_defences = False
    if battle.tell:
        battle.tell("K4", war.DefencesUsed(defender.player, faction.defences_spent))
    perform(Volley(battle, defender), faction.defences, "defences", defender.faction)


def _sources(side: Side, stronghold: int) -> dict[str, int]:
    return {"units": sum(side.standing.values()), "stronghold": stronghold, "bonus": side.bonus}
