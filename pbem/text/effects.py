"""All the wording of each effect's verb: what a card promises, what it will do, what it did."""

from typing import NamedTuple

from pbem.pack.effects import Effect
from pbem.rules.events import cards
from pbem.text.catalogue import Phrase, Plural, per_language
from pbem.text.tallies import each_of
from pbem.text.terms import term
from pbem.text.voice import Voice
from pbem.text.words import army, some, unit_name, units

Clause = Phrase | Plural
Forms = dict[str, Clause]
"""A verb's clauses, by the circumstances that each needs. Of those that fit, the fullest is said.

A circumstance is a detail that the effect gives ("resource", "per"...), or "loss" for a negative
amount, "hero" on a hero's power, or "theirs" where the reader does not hold the card.
"""

_IN_BATTLE: dict[str, Clause | Forms] = {
    "damage": {
        "": Phrase("deal {number} damage"),
        "standing": Phrase("deal {number} damage, if {standing} or more of your {units} stand"),
    },
    "rout": {
        "": Plural("deal {number} rout", "deal {number} routs"),
        "initiative": Plural(
            "deal {number} rout, only to a unit of initiative {initiative} or more",
            "deal {number} routs, only to a unit of initiative {initiative} or more",
        ),
    },
    "strength": Phrase("gain {number} strength"),
    "pierce": Phrase("deal {number} damage, to a unit with more than 1 health where B6 allows one"),
    "press": Phrase("deal 1 damage, and {number} more to that unit if it survives"),
    "snipe": Phrase("deal {number} damage to an enemy unit that you pick"),
    "maul": Plural(
        "deal 1 damage to {number} standing unit that the enemy picks",
        "deal 1 damage to each of {number} different standing units that the enemy picks",
    ),
    "finish": Phrase(
        "deal {number} damage, or destroy a damaged or routed enemy unit that you pick"
    ),
    "swoop": Plural(
        "rout up to {number} standing triangle or one rectangle, as you pick",
        "rout up to {number} standing triangles or one rectangle, as you pick",
    ),
    "tribute": Plural(
        "make the enemy destroy {number} triangle or one rectangle",
        "make the enemy destroy {number} triangles or one rectangle",
    ),
    "terrify": Plural(
        "pick {number} enemy unit: rout a standing one, and destroy a routed one",
        "pick {number} enemy units: rout a standing one, and destroy a routed one",
    ),
    "banish": Plural(
        "pick {number} enemy unit to retreat at once",
        "pick {number} enemy units to retreat at once",
    ),
    "repel": Plural(
        "make the enemy retreat {number} standing unit of their choice",
        "make the enemy retreat {number} standing units of their choice",
    ),
    "cull": Phrase("make the enemy destroy a unit that is no {shape}, a standing one first"),
    "burn": Plural(
        "destroy up to {number} enemy {shape} that you pick, standing ones first",
        "destroy up to {number} enemy {shapes} that you pick, standing ones first",
    ),
    "raise": Phrase("bring {troops} from your supply into the battle, to stay"),
    "toughen": Phrase("give your {units} {number} health for this battle"),
    "sacrifice": Phrase("you may destroy a standing {unit} of yours to deal {number} damage"),
    "retaliate": Phrase("deal as much damage as is on your most damaged {unit}"),
    "extra-card": Phrase("draw one more card, which earns no further card"),
    "reinforce": Phrase(
        "bring {number} of your faction's commonest {shape} into the battle, to stay"
    ),
    "harden": Phrase("give your {shapes} {number} more health for this battle"),
    "regroup": Plural(
        "stand up {number} routed unit of yours", "stand up {number} routed units of yours"
    ),
    "breach": Phrase("the stronghold that you attack counts {number} less"),
    "withdraw": Phrase("retreat all your units at once, those routed earlier too"),
}
_IN_THE_REALM: dict[str, Clause | Forms] = {
    "influence": {
        "": Phrase("gain {number} influence"),
        "per": Phrase("gain {number} influence for each {thing} that you have"),
        "loss": Phrase("pay {number} influence"),
        "loss per": Phrase("pay {number} influence for each {thing} that you have"),
    },
    "dial": {
        "": Phrase("raise a dial of your choice by {number}"),
        "resource": Phrase("raise your {resource} dial by {number}"),
        "loss": Phrase("lower a dial of your choice by {number}"),
        "loss resource": Phrase("lower your {resource} dial by {number}"),
    },
    "tactics": Plural("draw {number} tactics card", "draw {number} tactics cards"),
    "discard": Plural("discard {number} tactics card", "discard {number} tactics cards"),
    "quests": Plural("draw {number} quest", "draw {number} quests"),
    "rune": Phrase("gain a rune"),
    "muster": {
        "": Phrase("gain {troops} in one of your areas"),
        "hero": Phrase("gain {troops} in this hero's area, if you control it"),
        "shape": Phrase("gain {number} of your faction's commonest {shape} in one of your areas"),
        "hero shape": Phrase(
            "gain {number} of your faction's commonest {shape} in this hero's area,"
            " if you control it"
        ),
    },
    "desert": Plural(
        "lose {number} unit from your largest army", "lose {number} units from your largest army"
    ),
    "repair": {
        "": Phrase("repair a stronghold in one of your areas"),
        "hero": Phrase("repair a stronghold in this hero's area, if you control it"),
    },
    "ruin": Phrase("damage one of your strongholds"),
    "rally": {
        "": Phrase("stand up all routed units in one of your areas"),
        "hero": Phrase("stand up all routed units in this hero's area, if you control it"),
    },
    "lift-token": {
        "": Phrase("take back your activation token from one area"),
        "hero": Phrase("take back your activation token from this hero's area"),
    },
    "reward": Phrase("give one of your heroes a new reward"),
    "train": {
        "": Plural(
            "train one of your heroes {number} point", "train one of your heroes {number} points"
        ),
        "hero": Plural("train this hero {number} point", "train this hero {number} points"),
    },
    "heal": Phrase("heal {number} damage on each of your heroes"),
    "wound": Phrase(
        "each of your heroes outside your areas takes {number} damage, but does not die of it"
    ),
    "stir": Phrase("every empty area that yields {resource} gains {troops}, wild"),
    "starfall": Phrase(
        "a real rune falls, for all to see, in the free area that lies most evenly between "
        "the realms"
    ),
    "scout": Phrase("look at a rune token that you cannot see"),
    "survey": Phrase("look at the rune tokens next to this hero"),
    "spy-hand": Phrase("look at a rival's tactics cards"),
    "spy-plans": Phrase("look at a rival's quests and objective"),
    "raid": {
        "": Phrase("lower a dial of your choice by {number} for a rival"),
        "resource": Phrase("lower {resource} by {number} for a rival"),
    },
    "extort": Phrase("take up to {number} influence from a rival"),
    "sabotage": Phrase(
        "damage a rival's stronghold that borders your realm, or where you have a hero"
    ),
    "scatter": Plural(
        "rout {number} unit, victim's choice, in a rival's or wild area"
        " that borders your realm, or where you have a hero",
        "rout {number} units, victim's choice, in a rival's or wild area"
        " that borders your realm, or where you have a hero",
    ),
}
_BOONS: dict[str, Clause | Forms] = {
    "haste": {
        "": Plural(
            "your units march {number} step further", "your units march {number} steps further"
        ),
        "theirs": Plural(
            "their units march {number} step further", "their units march {number} steps further"
        ),
        "loss": Plural(
            "your units march {number} step less (1 at least)",
            "your units march {number} steps less (1 at least)",
        ),
        "loss theirs": Plural(
            "their units march {number} step less (1 at least)",
            "their units march {number} steps less (1 at least)",
        ),
    },
    "cross-mountains": {
        "": Phrase("your units cross mountains"),
        "theirs": Phrase("their units cross mountains"),
    },
    "cross-water": {
        "": Phrase("your units cross water"),
        "theirs": Phrase("their units cross water"),
    },
    "diplomacy": {
        "": Plural("your parleys draw {number} more card", "your parleys draw {number} more cards"),
        "theirs": Plural(
            "their parleys draw {number} more card", "their parleys draw {number} more cards"
        ),
    },
    "supremacy": {
        "": Phrase("your order card has supremacy"),
        "theirs": Phrase("their order card has supremacy"),
    },
    "valour": {
        "": Phrase("you have {number} more strength in every battle"),
        "theirs": Phrase("they have {number} more strength in every battle"),
    },
    "siegecraft": {
        "": Phrase("strongholds that you attack count {number} less"),
        "theirs": Phrase("strongholds that they attack count {number} less"),
    },
    "ramparts": {
        "": Phrase("your strongholds count {number} more"),
        "theirs": Phrase("their strongholds count {number} more"),
    },
    "provisions": {
        "": Phrase("each of your areas feeds {number} more in winter"),
        "theirs": Phrase("each of their areas feeds {number} more in winter"),
        "loss": Phrase("each of your areas feeds {number} fewer in winter"),
        "loss theirs": Phrase("each of their areas feeds {number} fewer in winter"),
    },
    "stride": {
        "": Plural(
            "your heroes move {number} step further in summer",
            "your heroes move {number} steps further in summer",
        ),
        "theirs": Plural(
            "their heroes move {number} step further in summer",
            "their heroes move {number} steps further in summer",
        ),
        "hero": Plural(
            "this hero moves {number} step further in summer",
            "this hero moves {number} steps further in summer",
        ),
    },
    "luck": {
        "": Plural(
            "your heroes draw {number} more card in a quest's test",
            "your heroes draw {number} more cards in a quest's test",
        ),
        "theirs": Plural(
            "their heroes draw {number} more card in a quest's test",
            "their heroes draw {number} more cards in a quest's test",
        ),
        "hero": Plural(
            "this hero draws {number} more card in a quest's test",
            "this hero draws {number} more cards in a quest's test",
        ),
    },
    "break-ties": Phrase("you decide tied bids"),
    "trade-rewards": Plural(
        "with each order card you may trade {number} reward for a rune",
        "with each order card you may trade {number} rewards for a rune",
    ),
}
_TRAITS: dict[str, Clause | Forms] = {
    "climb": Phrase("this hero crosses mountains and water"),
    "talent": Plural(
        "this hero draws {number} more card in a test of {attribute}",
        "this hero draws {number} more cards in a test of {attribute}",
    ),
    "ward": Phrase("this hero takes no damage for failing a quest's test"),
    "study": Plural(
        "this hero trains {number} more point in summer",
        "this hero trains {number} more points in summer",
    ),
    "armour": Phrase("this hero ignores the first {number} damage in each duel"),
    "first-strike": Phrase("this hero deals {number} damage before a duel's first round"),
    "riposte": Phrase("in a duel, this hero's rout also deals {number} damage"),
    "weapon": Phrase("in a duel, this hero's special may deal {number} damage"),
    "drain": Phrase("in a duel, this hero's special may deal 1 damage and heal {number}"),
}
_CLAUSES = _IN_BATTLE | _IN_THE_REALM | _BOONS | _TRAITS

_AIMED = {
    "repair": Phrase("{Who} repaired the stronghold in {area}."),
    "ruin": Phrase("{Who} saw the stronghold in {area} damaged."),
    "sabotage": Phrase("{Who} had the stronghold in {area} sabotaged, and it was damaged."),
    "lift-token": Phrase("{Who} took back the activation token from {area}."),
    "scout": Phrase("{Who} looked at the rune token in {area}."),
    "spy-hand": Phrase("{Who} looked at {whose} tactics cards."),
    "spy-plans": Phrase("{Who} looked at {whose} quests and objective."),
}
_TO_BE_AIMED = {
    "repair": Phrase("The stronghold in {area} is repaired."),
    "ruin": Phrase("The stronghold in {area} is damaged."),
    "sabotage": Phrase("The stronghold in {area} is sabotaged, and damaged."),
    "lift-token": Phrase("You take back your activation token from {area}."),
    "scout": Phrase("You look at the rune token in {area}."),
    "spy-hand": Phrase("You look at {whose} tactics cards."),
    "spy-plans": Phrase("You look at {whose} quests and objective."),
}


class _Affected(NamedTuple):
    past: Phrase
    yours: Phrase | None = None
    """In a forecast, of the reader's units. None if a forecast does not tell it."""
    theirs: Phrase | None = None
    """The same, of another's. Their owner picks which, so {units} is only how many."""


_AFFECTED = {
    "desert": _Affected(
        Phrase("{Who} lost {units} from {area}."), Phrase("You lose {units} in {area}.")
    ),
    "scatter": _Affected(
        Phrase("{Who} had {units} routed in {area}."),
        Phrase("You have {units} routed in {area}."),
        Phrase("{Units} of {whom} in {area}: routed."),
    ),
    "rally": _Affected(
        Phrase("{Who} rallied {units} in {area}."), Phrase("You rally {units} in {area}.")
    ),
    "stir": _Affected(Phrase("{Units} moved into {area}.")),
}


@per_language
def effect_text(effect: Effect, unit: str = "", hero: bool = False, theirs: bool = False) -> str:
    """A clause, with no capital and no full stop. `unit` is the one whose special it is."""
    clause = _CLAUSES[effect.do]
    if isinstance(clause, dict):
        holds = vars(effect) | {"loss": effect.amount < 0, "hero": hero, "theirs": theirs}
        fitting = [needs for needs in clause if all(holds[need] for need in needs.split())]
        clause = clause[max(fitting, key=len)]
    number, slots = abs(effect.amount), _slots(effect, unit)
    return clause(number, **slots) if isinstance(clause, Plural) else clause(number=number, **slots)


def _slots(effect: Effect, unit: str) -> dict[str, object]:
    return {
        "unit": unit and unit_name(unit),
        "units": unit and unit_name(unit, 2),
        "troops": effect.unit and some(effect.amount, effect.unit),
        "shape": term("shape", effect.shape or ""),
        "shapes": term("shapes", effect.shape or ""),
        "resource": term("resource", effect.resource or ""),
        "attribute": term("attribute", effect.attribute or ""),
        "thing": effect.per and each_of(effect.per),
        "initiative": effect.initiative,
        "standing": effect.standing,
    }


def boon_text(verb: str, amount: int, theirs: bool = False) -> str:
    return effect_text(Effect(verb, amount), theirs=theirs)


def aimed_text(fact: cards.Aimed, voice: Voice) -> str:
    player, verb, target = fact
    return _AIMED[verb](who=voice.who(player), area=target, whose=voice.whose(target))


def aimed_forecast(fact: cards.Aimed, voice: Voice) -> str:
    _, verb, target = fact
    where = voice.place(target) if target in voice.view.areas else target
    return _TO_BE_AIMED[verb](area=where, whose=voice.whose(target))


def affected_text(fact: cards.UnitsAffected, voice: Voice) -> str:
    player, verb, area, affected = fact
    return _AFFECTED[verb].past(who=voice.who(player), area=area, units=army(affected))


def affected_forecast(fact: cards.UnitsAffected, voice: Voice) -> str:
    player, verb, area, affected = fact
    if player == voice.me:
        phrase, which = _AFFECTED[verb].yours, army(affected)
    else:
        phrase, which = _AFFECTED[verb].theirs, units(sum(affected.values()))
    return phrase(whom=voice.whom(player), area=area, units=which) if phrase else ""
