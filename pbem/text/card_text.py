"""Rules text, generated from effects, so that the two cannot disagree."""

from collections.abc import Iterable
from functools import lru_cache

from pbem.pack.cards import Objective, Power, Quest, Reward, SeasonCard, Tactic
from pbem.pack.content import Faction
from pbem.pack.effects import BOONS, IN_BATTLE, TRAITS, Effect
from pbem.reading.spelling import plural, series
from pbem.rules.order_cards import CARDS
from pbem.text.words import count, one, some, spaced, titled

ORDER_CARDS = {
    "strategize": (
        "Any units and heroes each step to a neighbouring area that is yours or empty.",
        "Draw a tactics card for each tactics space at or below your dials.",
    ),
    "mobilize": ("One march.", "A second march; one battle at most."),
    "conquer": ("One march.", "The defender's stronghold counts 3 less."),
    "harvest": (
        "Set each dial to what your areas yield.",
        "Collect from your developments; then you may build one for 1 wood.",
    ),
    "recruit": ("Gain every unit at or below one dial, at your strongholds.", "A second dial too."),
    "rally-support": (
        "Take one offer from each of your cities.",
        "Pay 1 to 3 influence, see that many heroes, and keep one.",
    ),
    "acquire-power": (
        "Gain 1 influence for each influence space at or below your dials.",
        "Take a title, by paying more than its price.",
    ),
    "fortify": ("Build a stronghold, repair one, and move two rune tokens in secret.", ""),
}
"""What each does, and what it adds with supremacy."""

# Each is the singular and the plural.
MEASURES = {
    "areas": ("area", "areas"),
    "cities": ("city", "cities"),
    "strongholds": ("stronghold", "strongholds"),
    "developments": ("development", "developments"),
    "rival-homes": ("area of a rival's home realm", "areas of rivals' home realms"),
    "frontiers": ("area next to a rival's", "areas next to a rival's"),
    "units": ("unit", "units"),
    "allies": ("ally", "allies"),
    "largest-army": ("unit in one area", "units in one area"),
    "influence": ("influence", "influence"),
    "food": ("food", "food"),
    "wood": ("wood", "wood"),
    "ore": ("ore", "ore"),
    "tactics": ("tactics card", "tactics cards"),
    "titles": ("title", "titles"),
    "heroes": ("hero", "heroes"),
    "rewards": ("reward", "rewards"),
    "battles-won": ("battle won against a player", "battles won against players"),
    "wilds-beaten": ("battle won against wild units", "battles won against wild units"),
    "units-slain": ("enemy unit destroyed in battle", "enemy units destroyed in battle"),
    "quests-done": ("quest done", "quests done"),
    "duels-won": ("duel won against a hero", "duels won against heroes"),
}
_TIMINGS = {
    "order": "With your order card",
    "battle": "At the start of a battle",
    "attack": "At the start of a battle that you attack in",
    "defence": "At the start of a battle that you defend in",
    "summer": "In summer, before your heroes act",
}
_MOMENTS = {
    "stronghold": "As soon as this hero is at one of your strongholds",
    "quest": "When this hero completes a quest",
    "duel": "When this hero wins a duel",
}


def measured(number: int, what: str) -> str:
    return f"{number} {MEASURES[what][number != 1]}"


def special_text(effects: Iterable[Effect], unit: str) -> str:
    return _sentence(_clauses(effects, spaced(unit)))


def title_text(effects: Iterable[Effect]) -> str:
    return _sentence(_clauses(effects, lasting=True))


def defences_text(faction: Faction) -> str:
    return _sentence(_defences(faction))


def developments(faction: Faction) -> dict[str, str]:
    return {
        "resources": "When you collect, raise the dial of something that the area yields by 1.",
        "diplomat": "When you collect, gain 2 influence.",
        "training-ground": "When you collect, draw a tactics card.",
        "defences": f"When it is attacked, just before strength is counted: {_defences(faction)}.",
    }


def _defences(faction: Faction) -> str:
    text = _clauses(faction.defences)
    return f"you may discard it to {text}" if faction.defences_spent else text


def tactic_text(card: Tactic) -> str:
    return f"{_TIMINGS[card.when]}: {_clauses(card.effects)}."


def season_text(card: SeasonCard) -> str:
    who = "For every player"
    if card.bid:
        who = "Bid influence. For the highest bidder"
    elif what := card.most or card.fewest:
        who = f"For whoever has the {'most' if card.most else 'fewest'} {MEASURES[what][1]}"
        who += ", ties included"
    elif card.effects and not card.choices and all(e.do == "stir" for e in card.effects):
        return _sentence(_clauses(card.effects))
    parts = [_clauses(card.effects)] if card.effects else []
    if options := [
        f'"{spaced(name)}" ({_clauses(effects)})' for name, effects in card.choices.items()
    ]:
        parts.append(f"choose {series(options, 'or')}")
    return f"{who}: {'; then '.join(parts)}." if parts else "Nothing happens."


def power_text(power: Power) -> str:
    if not power.effects:
        return ""
    text = _clauses(power.effects, lasting=True, hero=True) if power.when == "always" else ""
    if text:
        return _sentence(text)
    card = f"After your {titled(power.when)}" if power.when in CARDS else f"Each {power.when}"
    spent = "discard this, and " if isinstance(power, Reward) and power.spent else ""
    return f"{_MOMENTS.get(power.when, card)}: {spent}{_clauses(power.effects, hero=True)}."


def quest_text(quest: Quest) -> str:
    trial = f"win a duel with {one(spaced(quest.foe))}"
    if quest.test:
        enough = {"gold": "gold", "grey": "grey or gold", "red": "any card"}[quest.needs]
        trial = f"test {quest.test}, needing {enough}"
    prize = f" Success also lets you {_clauses(quest.effects, hero=True)}." if quest.effects else ""
    risk = f" Failure deals the hero {quest.wounds} damage." if quest.wounds else ""
    return f"In {quest.area}, {trial}.{prize}{risk}"


def objective_text(objective: Objective) -> str:
    return f"Have at least {series(measured(n, what) for what, n in objective.needs.items())}."


def boon_text(verb: str, amount: int) -> str:
    return _boon(Effect(verb, amount), hero=False)


def _sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def _clauses(
    effects: Iterable[Effect], unit: str = "", lasting: bool = False, hero: bool = False
) -> str:
    return "; then ".join(_clause(e, unit, lasting, hero) for e in effects) or "nothing happens"


@lru_cache(maxsize=1024)
def _clause(effect: Effect, unit: str, lasting: bool, hero: bool) -> str:
    if effect.do in IN_BATTLE:
        return _battle(effect, unit)
    if effect.do in BOONS:
        return _boon(effect, hero) + ("" if lasting else " this season")
    return _trait(effect) if effect.do in TRAITS else _realm(effect, hero)


def _battle(effect: Effect, unit: str) -> str:
    n, shape, kin = effect.amount, str(effect.shape), plural(unit)
    if_standing = f", if {effect.standing} or more of your {kin} stand" * bool(effect.standing)
    only_slow = f", only to a unit of initiative {effect.initiative} or more"
    return {
        "damage": f"deal {n} damage{if_standing}",
        "rout": f"deal {count(n, 'rout')}{only_slow * bool(effect.initiative)}",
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
        "repel": f"make the enemy retreat {count(n, 'standing unit')} of their choice",
        "cull": f"make the enemy destroy a unit that is no {shape}, a standing one first",
        "burn": f"destroy up to {count(n, f'enemy {shape}')} that you pick, standing ones first",
        "raise": f"bring {some(n, effect.unit)} from your supply into the battle, to stay",
        "toughen": f"give your {kin} {n} health for this battle",
        "sacrifice": f"you may destroy a standing {unit} of yours to deal {n} damage",
        "retaliate": f"deal as much damage as is on your most damaged {unit}",
        "extra-card": "draw one more card, which earns no further card",
        "reinforce": f"bring {n} of your faction's commonest {shape} into the battle, to stay",
        "harden": f"give your {plural(shape)} {n} more health for this battle",
        "regroup": f"stand up {count(n, 'routed unit')} of yours",
        "breach": f"the stronghold that you attack counts {n} less",
        "withdraw": "retreat all your units at once, those routed earlier too",
    }[effect.do]


def _realm(effect: Effect, hero: bool) -> str:
    n, size = effect.amount, abs(effect.amount)
    per = f" for each {MEASURES[effect.per][0]} that you have" if effect.per else ""
    dial = f"your {effect.resource} dial" if effect.resource else "a dial of your choice"
    troops = (
        some(n, effect.unit) if effect.unit else f"{n} of your faction's commonest {effect.shape}"
    )
    place = "this hero's area, if you control it" if hero else "one of your areas"
    near = "that borders your realm, or where you have a hero"
    lair = f"every empty area that yields {effect.resource}"
    return {
        "influence": f"{'gain' if n > 0 else 'pay'} {size} influence{per}",
        "dial": f"{'raise' if n > 0 else 'lower'} {dial} by {size}",
        "tactics": f"draw {count(n, 'tactics card')}",
        "discard": f"discard {count(n, 'tactics card')}",
        "quests": f"draw {count(n, 'quest')}",
        "rune": "gain a rune",
        "muster": f"gain {troops} in {place}",
        "desert": f"lose {count(n, 'unit')} from your largest army",
        "repair": f"repair a stronghold in {place}",
        "ruin": "damage one of your strongholds",
        "rally": f"stand up all routed units in {place}",
        "lift-token": "take back your activation token from "
        + ("this hero's area" if hero else "one area"),
        "reward": "give one of your heroes a new reward",
        "train": f"train {'this hero' if hero else 'one of your heroes'} {count(n, 'point')}",
        "heal": f"heal {n} damage on each of your heroes",
        "wound": f"each of your heroes outside your areas takes {n} damage, but does not die of it",
        "stir": f"{lair} gains {some(n, effect.unit)}, wild",
        "scout": "look at a rune token that you cannot see",
        "survey": "look at the rune tokens next to this hero",
        "spy-hand": "look at a rival's tactics cards",
        "spy-plans": "look at a rival's quests and objective",
        "raid": f"lower {effect.resource or 'a dial of your choice'} by {n} for a rival",
        "extort": f"take up to {n} influence from a rival",
        "sabotage": f"damage a rival's stronghold {near}",
        "scatter": f"rout {count(n, 'unit')}, victim's choice, in a rival's or wild area {near}",
    }[effect.do]


def _boon(effect: Effect, hero: bool) -> str:
    n, size = effect.amount, abs(effect.amount)
    further = "further" if n > 0 else "less (1 at least)"
    heroes = "this hero {}s" if hero else "your heroes {}"
    return {
        "haste": f"your units march {count(size, 'step')} {further}",
        "cross-mountains": "your units cross mountains",
        "cross-water": "your units cross water",
        "diplomacy": f"your parleys draw {count(n, 'more card')}",
        "supremacy": "your order card has supremacy",
        "valour": f"you have {n} more strength in every battle",
        "siegecraft": f"strongholds that you attack count {n} less",
        "ramparts": f"your strongholds count {n} more",
        "provisions": f"each of your areas feeds {size} {'more' if n > 0 else 'fewer'} in winter",
        "stride": f"{heroes.format('move')} {count(n, 'step')} further in summer",
        "luck": f"{heroes.format('draw')} {count(n, 'more card')} in a quest's test",
        "break-ties": "you decide tied bids",
        "trade-rewards": f"with each order card you may trade {count(n, 'reward')} for a rune",
    }[effect.do]


def _trait(effect: Effect) -> str:
    n = effect.amount
    return {
        "climb": "this hero crosses mountains and water",
        "talent": f"this hero draws {count(n, 'more card')} in a test of {effect.attribute}",
        "ward": "this hero takes no damage for failing a quest's test",
        "study": f"this hero trains {count(n, 'more point')} in summer",
        "armour": f"this hero ignores the first {n} damage in each duel",
        "first-strike": f"this hero deals {n} damage before a duel's first round",
        "riposte": f"in a duel, this hero's rout also deals {n} damage",
        "weapon": f"in a duel, this hero's special may deal {n} damage",
        "drain": f"in a duel, this hero's special may deal 1 damage and heal {n}",
    }[effect.do]
