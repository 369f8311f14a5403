"""Rules text, generated from effects, so that the two cannot disagree."""

from collections.abc import Iterable

from pbem.pack.effects import Effect
from pbem.reading.spelling import plural
from pbem.reports.words import count, some, spaced

ORDER_CARDS = {
    "strategize": ("Any units each step to a neighbouring area that is yours or empty.", ""),
    "mobilize": ("One march.", "A second march; one battle at most."),
    "conquer": ("One march.", "The defender's stronghold counts 3 less."),
    "harvest": ("Set each dial to what your areas yield.", ""),
    "recruit": ("Gain every unit at or below one dial, at your strongholds.", "A second dial too."),
    "rally-support": ("Take one offer from each of your cities.", ""),
    "acquire-power": ("Gain 1 influence for each influence space at or below your dials.", ""),
    "fortify": ("Build a stronghold, repair one, and move two rune tokens in secret.", ""),
}
"""What each does, and what it adds with supremacy."""


def effects_text(effects: Iterable[Effect], unit: str = "") -> str:
    """`unit` is the one whose special this is, if it is a special."""
    text = ", then ".join(_battle_text(effect, spaced(unit)) for effect in effects)
    return f"{text[:1].upper()}{text[1:]}." if text else ""


def _battle_text(effect: Effect, unit: str) -> str:
    n, shape = effect.amount, str(effect.shape)
    routs, kin = count(n, "rout"), plural(unit)
    return {
        "damage": f"deal {n} damage"
        + f", if {effect.standing} or more of your {kin} stand" * bool(effect.standing),
        "rout": f"deal {routs}"
        + f", only to a unit of initiative {effect.initiative} or more" * bool(effect.initiative),
        "strength": f"gain {n} strength",
        "pierce": f"deal {n} damage, to a unit with more than 1 health where B6 allows one",
        "press": f"deal 1 damage, and {n} more to that unit if it survives",
        "snipe": f"deal {n} damage to an enemy unit that you pick",
        "maul": f"deal 1 damage to each of {n} different standing units that the enemy picks",
        "finish": f"deal {n} damage, or destroy a damaged or routed enemy unit that you pick",
        "swoop": f"rout up to {count(n, 'standing triangle')} or one rectangle, as you pick",
        "tribute": f"make the enemy destroy {count(n, 'triangle')} or one rectangle",
        "terrify": f"pick {count(n, 'enemy unit')}: rout a standing one, and destroy a routed one",
        "banish": f"pick {count(n, 'enemy unit')} to retreat at once",
        "cull": f"make the enemy destroy a unit that is no {shape}, a standing one first",
        "burn": f"destroy up to {count(n, f'enemy {shape}')} that you pick, standing ones first",
        "raise": f"bring {some(n, effect.unit)} from your supply into the battle, to stay",
        "toughen": f"give your {kin} {n} health for this battle",
        "sacrifice": f"you may destroy a standing {unit} of yours to deal {n} damage",
        "retaliate": f"deal as much damage as is on your most damaged {unit}",
        "extra-card": "draw one more card, which earns no further card",
    }[effect.do]
