"""A battle in progress, and the ways in which its units come to harm (B5, B6)."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Protocol, TypeVar

from pbem.pack.content import Pack
from pbem.pack.terms import Units
from pbem.rules.battle.decisions import BattleDecision, Harm, TakeDamage, TakeRout
from pbem.rules.battle.sides import Fighter, Ranks, Side, fighter_of, units_of
from pbem.rules.events import Fact, war
from pbem.rules.fate import FateDeck

if TYPE_CHECKING:
    from pbem.rules.battle.specials import Volley

T = TypeVar("T")


class Surroundings(Protocol):
    """All that a battle needs from beyond its own area."""

    tell: Callable[[str, Fact], None] | None
    """None when nobody is listening, which saves making the facts."""

    def ask(self, decision: BattleDecision[T]) -> T: ...

    def retreat(self, player: str, units: Units) -> None: ...

    def draw_tactics(self, player: str, count: int) -> None: ...

    def pieces_elsewhere(self, unit: str) -> int: ...


class Battle:
    def __init__(
        self,
        pack: Pack,
        attacker: Side,
        defender: Side,
        fate: FateDeck,
        around: Surroundings,
        area: str = "",
        walls: int = 0,
    ) -> None:
        self.pack, self.units, self.faces, self.fate = pack, pack.units, pack.faces_of, fate
        self.attacker, self.defender = attacker, defender
        self.around, self.tell, self._ask = around, around.tell, around.ask
        self.area, self.walls = area, walls
        self.volleys: Sequence[Volley] = ()
        """What was drawn in the latest exchange."""
        self.has_defences = False
        """The defender has that development. It is False again if using it discards it (K4)."""
        self.bonuses: dict[Side, list[war.Share]] = {attacker: [], defender: []}
        self.wall_shares: list[war.Share] = []
        """What the bonuses and the walls are made of. They are kept only for a listener."""

    def foe(self, side: Side) -> Side:
        return self.defender if side is self.attacker else self.attacker

    def health(self, side: Side, unit: str) -> int:
        return side.health.get(unit) or self.units[unit].health

    def pick(
        self,
        question: type[BattleDecision[T]],
        side: Side,
        options: Sequence[T],
        amount: int = 1,
        harm: Harm = "damage",
    ) -> T:
        if len(options) == 1:
            return options[0]
        return self._ask(question(self, side, options, amount, harm))

    def deal_routs(self, victim: Side, routs: int) -> None:
        while routs and victim.standing:
            options = [f for f in victim.standing if not f.damage] or [*victim.standing]
            self.rout(victim, self.pick(TakeRout, victim, options, routs))
            routs -= 1

    def deal_damage(self, victim: Side, damage: int) -> None:
        while damage and (options := in_harms_way(victim)):
            self.wound(victim, self.pick(TakeDamage, victim, options, damage))
            damage -= 1

    def rout(self, side: Side, fighter: Fighter) -> None:
        side.change(fighter, fighter_of(fighter.unit, fighter.damage, True))
        if self.tell:
            self.tell("B5", war.Routed(side.player, fighter.unit))

    def wound(self, side: Side, fighter: Fighter, damage: int = 1) -> None:
        unit, damage = fighter.unit, fighter.damage + damage
        health = side.health.get(unit) or self.units[unit].health
        if damage >= health:
            self.destroy(side, fighter)
            return
        side.change(fighter, fighter_of(unit, damage, fighter.routed, fighter.routed_earlier))
        if self.tell:
            self.tell("B6", war.Wounded(side.player, unit, damage, health))

    def destroy(self, side: Side, fighter: Fighter) -> None:
        side.change(fighter, None)
        side.losses += 1
        if self.tell:
            self.tell("B6", war.Destroyed(side.player, fighter.unit))

    def withdraw(self, side: Side, fighters: Ranks) -> None:
        for fighter, count in fighters.items():
            for _ in range(count):
                side.change(fighter, None)
        self.around.retreat(side.player, units_of(fighters))


def in_harms_way(side: Side) -> list[Fighter]:
    """The units on which B6 lets a point of damage fall."""
    ranks = side.standing or side.routed
    for fighter in ranks:
        if fighter.damage:
            return [fighter for fighter in ranks if fighter.damage]
    return [*ranks]
