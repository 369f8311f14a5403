"""Why an effect changed nothing in a battle."""

from pbem.pack.effects import Effect
from pbem.rules.battle.field import Battle
from pbem.rules.battle.sides import Side
from pbem.rules.position import WILD

_OF_OWN_SIDE = {
    "toughen": "tough-already",
    "harden": "none-of-shape",
    "regroup": "none-routed",
    "breach": "no-walls",
    "withdraw": "nobody-left",
    "raise": "no-pieces",
}
_FOR_WANT_OF_A_VICTIM = {
    "swoop": "none-small-standing",
    "tribute": "none-small",
    "cull": "all-of-shape",
    "burn": "no-enemy-of-shape",
}


def state_of(battle: Battle) -> object:
    """All that an effect can change in the battle itself."""
    sides = (battle.attacker, battle.defender)
    return battle.walls, [(side.everyone, side.bonus, dict(side.health)) for side in sides]


def why_in_vain(battle: Battle, side: Side, unit: str, effect: Effect) -> str:
    """The effect left `state_of` as it was. The reason is empty if it worked beyond that."""
    verb, victim = effect.do, battle.foe(side)
    if verb == "tactics":
        return "wild-hold-no-cards" if side.player == WILD else ""
    if verb == "extra-card":
        return "no-further-card"
    if verb == "sacrifice":
        return "no-sacrifice" if side.count_standing(unit) else "none-to-sacrifice"
    if verb == "reinforce":
        return "no-pieces" if battle.pack.troops(side.faction, effect.shape) else "none-of-shape"
    if verb in _OF_OWN_SIDE:
        return _OF_OWN_SIDE[verb]
    if not victim.everyone:
        return "no-enemy"
    if verb == "retaliate":
        return "unhurt"
    if verb == "damage" and effect.standing:
        return "too-few-standing"
    if verb == "rout" and effect.initiative and victim.standing:
        return "none-slow"
    return _FOR_WANT_OF_A_VICTIM.get(verb, "none-standing")
