"""What each verb of the battle vocabulary does (chapter U)."""

from collections.abc import Callable, Sequence
from itertools import combinations

from pbem.pack.effects import Effect
from pbem.rules.battle.decisions import (
    BattleDecision,
    FinishOff,
    Harm,
    PayTribute,
    PickTarget,
    Regroup,
    Sacrifice,
    TakeBlow,
    TakeDamage,
    TakeRout,
)
from pbem.rules.battle.field import Battle, in_harms_way
from pbem.rules.battle.in_vain import state_of, why_in_vain
from pbem.rules.battle.sides import Fighter, Ranks, Side, fighter_of
from pbem.rules.events import war


class Volley:
    """What one unit type has drawn in an exchange."""

    __slots__ = (
        "battle", "cards", "damage", "extras", "routs", "side", "specials", "unit", "victim",
    )  # fmt: skip

    def __init__(self, battle: Battle, side: Side, unit: str = "") -> None:
        self.battle, self.side, self.unit = battle, side, unit
        self.victim = battle.defender if side is battle.attacker else battle.attacker
        self.cards: list[int] = []
        self.specials = self.routs = self.damage = 0
        self.extras = 0  # how many of the specials came from extra cards; those are resolved last

    def draw(self, count: int) -> None:
        battle = self.battle
        faces, cards = battle.faces[self.unit], battle.fate.draw(count)
        self.cards += cards
        for card in cards:
            face = faces[card]
            self.specials += face.specials
            self.routs += face.routs
            self.damage += face.damage
        if battle.tell:
            shown = [faces[card].text for card in cards]
            battle.tell("B3", war.Drew(self.side.player, self.unit, cards, shown))

    def shaped(self, ranks: Ranks, *shapes: object) -> list[Fighter]:
        units = self.battle.units
        return [fighter for fighter in ranks if units[fighter.unit].shape in shapes]

    def target(self, options: list[Fighter], harm: Harm, amount: int = 1) -> Fighter:
        return self.battle.pick(PickTarget, self.side, options, amount, harm)


def perform(volley: Volley, effects: Sequence[Effect], kind: war.SourceKind, name: str) -> None:
    """`kind` and `name` say what has these effects."""
    battle, side = volley.battle, volley.side
    if not battle.tell:
        for effect in effects:
            VERBS[effect.do](volley, effect)
        return
    bonus, walls = side.bonus, battle.walls
    for effect in effects:
        before = state_of(battle), len(volley.cards)
        VERBS[effect.do](volley, effect)
        is_unchanged = before == (state_of(battle), len(volley.cards))
        if is_unchanged and (reason := why_in_vain(battle, side, volley.unit, effect)):
            shape, number = effect.shape or "", effect.standing or effect.initiative
            battle.tell("U", war.InVain(side.player, reason, len(effects) > 1, shape, number))
    if side.bonus != bonus:
        battle.bonuses[side].append(war.Share(kind=kind, name=name, amount=side.bonus - bonus))
    if battle.walls != walls:
        battle.wall_shares.append(war.Share(kind=kind, name=name, amount=battle.walls - walls))


def _damage(volley: Volley, effect: Effect) -> None:
    if not effect.standing or volley.side.count_standing(volley.unit) >= effect.standing:
        volley.battle.deal_damage(volley.victim, effect.amount)


def _rout(volley: Volley, effect: Effect) -> None:
    battle, victim = volley.battle, volley.victim
    if not effect.initiative:
        battle.deal_routs(victim, effect.amount)
        return
    for _ in range(effect.amount):
        slow = [f for f in victim.standing if battle.units[f.unit].initiative >= effect.initiative]
        if slow:
            battle.rout(victim, battle.pick(TakeRout, victim, slow))


def _strength(volley: Volley, effect: Effect) -> None:
    volley.side.bonus += effect.amount
    if tell := volley.battle.tell:
        tell("B7", war.Strengthened(volley.side.player, effect.amount))


def _pierce(volley: Volley, effect: Effect) -> None:
    battle, victim = volley.battle, volley.victim
    for left in range(effect.amount, 0, -1):
        if options := in_harms_way(victim):
            sturdy = [fighter for fighter in options if battle.health(victim, fighter.unit) > 1]
            battle.wound(victim, battle.pick(TakeDamage, victim, sturdy or options, left))


def _press(volley: Volley, effect: Effect) -> None:
    battle, victim, damage = volley.battle, volley.victim, 1 + effect.amount
    if options := in_harms_way(victim):
        battle.wound(victim, battle.pick(TakeBlow, victim, options, damage), damage)


def _snipe(volley: Volley, effect: Effect) -> None:
    if options := list(volley.victim.everyone):
        target = volley.target(options, "damage", effect.amount)
        volley.battle.wound(volley.victim, target, effect.amount)


def _maul(volley: Volley, effect: Effect) -> None:
    victim = volley.victim
    for fighter in _different(volley, TakeBlow, victim, victim.standing, effect.amount, "damage"):
        volley.battle.wound(victim, fighter)


def _finish(volley: Volley, effect: Effect) -> None:
    battle, victim = volley.battle, volley.victim
    weak = [fighter for fighter in victim.everyone if fighter.damage or fighter.routed]
    if target := battle.pick(FinishOff, volley.side, [None, *weak], effect.amount):
        battle.destroy(victim, target)
    else:
        battle.deal_damage(victim, effect.amount)


def _swoop(volley: Volley, effect: Effect) -> None:
    shapes = ["triangle", "rectangle"]
    for left in range(effect.amount, 0, -1):
        if not (options := volley.shaped(volley.victim.standing, *shapes)):
            return
        target = volley.target(options, "swoop", left)
        volley.battle.rout(volley.victim, target)
        if volley.battle.units[target.unit].shape == "rectangle":
            return
        shapes = ["triangle"]


def _tribute(volley: Volley, effect: Effect) -> None:
    victim, ranks = volley.victim, volley.victim.everyone
    triangles = [
        fighter
        for fighter in volley.shaped(ranks, "triangle")
        for _ in range(min(ranks[fighter], effect.amount))
    ]
    in_full: list[tuple[Fighter, ...]] = list(dict.fromkeys(combinations(triangles, effect.amount)))
    in_full += [(fighter,) for fighter in volley.shaped(ranks, "rectangle")]
    payments = in_full or [tuple(triangles)]
    shares = [sum(f.routed for f in payment) / max(1, len(payment)) for payment in payments]
    options = [paid for paid, share in zip(payments, shares, strict=True) if share == min(shares)]
    for fighter in volley.battle.pick(PayTribute, victim, options):
        volley.battle.destroy(victim, fighter)


def _terrify(volley: Volley, effect: Effect) -> None:
    battle, victim = volley.battle, volley.victim
    for f in _different(volley, PickTarget, volley.side, victim.everyone, effect.amount, "terrify"):
        (battle.destroy if f.routed else battle.rout)(victim, f)


def _banish(volley: Volley, effect: Effect) -> None:
    for _ in range(effect.amount):
        if options := list(volley.victim.everyone):
            volley.battle.withdraw(volley.victim, {volley.target(options, "banish"): 1})


def _repel(volley: Volley, effect: Effect) -> None:
    battle, victim = volley.battle, volley.victim
    for _ in range(effect.amount):
        if victim.standing:
            battle.withdraw(victim, {battle.pick(TakeRout, victim, list(victim.standing)): 1})


def _withdraw(volley: Volley, effect: Effect) -> None:
    volley.battle.withdraw(volley.side, volley.side.everyone)


def _regroup(volley: Volley, effect: Effect) -> None:
    battle, side = volley.battle, volley.side
    for _ in range(effect.amount):
        if side.routed:
            side.change(fighter := battle.pick(Regroup, side, list(side.routed)), None)
            side.add(fighter_of(fighter.unit, fighter.damage))
            if battle.tell:
                battle.tell("K2", war.Regrouped(side.player, fighter.unit))


def _breach(volley: Volley, effect: Effect) -> None:
    battle = volley.battle
    if battle.walls and volley.side is battle.attacker:
        battle.walls = max(0, battle.walls - effect.amount)
        if battle.tell:
            battle.tell("K2", war.Breached(battle.walls))


def _tactics(volley: Volley, effect: Effect) -> None:
    volley.battle.around.draw_tactics(volley.side.player, effect.amount)


def _cull(volley: Volley, effect: Effect) -> None:
    battle, victim = volley.battle, volley.victim
    for ranks in (victim.standing, victim.routed):
        if options := [f for f in ranks if battle.units[f.unit].shape != effect.shape]:
            battle.destroy(victim, battle.pick(TakeBlow, victim, options, harm="destroy"))
            return


def _burn(volley: Volley, effect: Effect) -> None:
    victim = volley.victim
    for _ in range(effect.amount):
        options = volley.shaped(victim.standing, effect.shape)
        if options := options or volley.shaped(victim.routed, effect.shape):
            volley.battle.destroy(victim, volley.target(options, "destroy"))


def _raise(volley: Volley, effect: Effect) -> None:
    battle = volley.battle
    if not (unit := effect.unit or battle.pack.troops(volley.side.faction, effect.shape)):
        return
    ranks = [*volley.side.everyone.items(), *volley.victim.everyone.items()]
    used = battle.around.pieces_elsewhere(unit) + sum(n for f, n in ranks if f.unit == unit)
    if (count := min(effect.amount, battle.units[unit].pieces - used)) > 0:
        volley.side.add(fighter_of(unit), count)
        if battle.tell:
            battle.tell("U", war.Raised(volley.side.player, unit, count))


def _toughen(volley: Volley, effect: Effect) -> None:
    _raise_health(volley, volley.unit, effect.amount)


def _harden(volley: Volley, effect: Effect) -> None:
    fighters = volley.shaped(volley.side.everyone, effect.shape)
    for unit in dict.fromkeys(fighter.unit for fighter in fighters):
        _raise_health(volley, unit, volley.battle.health(volley.side, unit) + effect.amount)


def _raise_health(volley: Volley, unit: str, health: int) -> None:
    battle, side = volley.battle, volley.side
    if health > battle.health(side, unit):
        side.health[unit] = health
        if battle.tell:
            battle.tell("U", war.Toughened(side.player, unit, health))


def _sacrifice(volley: Volley, effect: Effect) -> None:
    battle, side = volley.battle, volley.side
    willing = [fighter for fighter in side.standing if fighter.unit == volley.unit]
    if not willing:
        return
    if battle.pick(Sacrifice, side, [False, True], effect.amount):
        battle.destroy(side, max(willing, key=lambda fighter: fighter.damage))
        battle.deal_damage(volley.victim, effect.amount)


def _retaliate(volley: Volley, effect: Effect) -> None:
    wounds = [fighter.damage for fighter in volley.side.everyone if fighter.unit == volley.unit]
    volley.battle.deal_damage(volley.victim, max(wounds, default=0))


def _extra_card(volley: Volley, effect: Effect) -> None:
    if volley.specials >= volley.extras:
        before = volley.specials
        volley.draw(1)
        volley.extras += volley.specials - before


def _different(
    volley: Volley,
    question: type[BattleDecision[Fighter]],
    chooser: Side,
    ranks: Ranks,
    count: int,
    harm: Harm,
) -> list[Fighter]:
    """Up to `count` different units, all picked before any is harmed."""
    left = dict(ranks)
    picked: list[Fighter] = []
    while len(picked) < count and (options := [fighter for fighter in left if left[fighter]]):
        picked.append(volley.battle.pick(question, chooser, options, harm=harm))
        left[picked[-1]] -= 1
    return picked


VERBS: dict[str, Callable[[Volley, Effect], None]] = {
    "damage": _damage,
    "rout": _rout,
    "strength": _strength,
    "pierce": _pierce,
    "press": _press,
    "snipe": _snipe,
    "maul": _maul,
    "finish": _finish,
    "swoop": _swoop,
    "tribute": _tribute,
    "terrify": _terrify,
    "banish": _banish,
    "cull": _cull,
    "burn": _burn,
    "raise": _raise,
    "toughen": _toughen,
    "sacrifice": _sacrifice,
    "retaliate": _retaliate,
    "extra-card": _extra_card,
    "repel": _repel,
    "reinforce": _raise,
    "harden": _harden,
    "regroup": _regroup,
    "breach": _breach,
    "withdraw": _withdraw,
    "tactics": _tactics,
}
