"""A player's standing orders, in words."""

from collections.abc import Sequence
from functools import reduce

from pbem.rules.economy import AUTUMN_INFLUENCE
from pbem.rules.standing import USES, TacticOrder
from pbem.text.catalogue import Phrase, Term, say
from pbem.text.conditions import all_asked
from pbem.text.grammar import all_of, paragraph, series
from pbem.text.questions import occasion
from pbem.text.terms import term
from pbem.text.voice import Voice
from pbem.text.words import amount, cards_of, unit_name

_THEN = Term("a list in order of preference", "{earlier}, then {later}")
_RANKINGS = {
    "lose_first": Phrase("In battle, damage falls first on your {choices}."),
    "rout_first": Phrase("Routs fall first on your {choices}."),
    "starve_first": Phrase("When units starve, desert or do not fit, you lose first: {choices}."),
    "stay_first": Phrase("When there is no room to march, these stay behind first: {choices}."),
    "target_first": Phrase("Your specials and cards pick first the enemy's {choices}."),
    "regroup_first": Phrase("Of your routed units, these stand up first: {choices}."),
    "draw_first": Phrase("Within a round, these draw first: {choices}."),
    "retreat_to": Phrase("Where you can, you retreat to {choices}."),
    "autumn": Phrase("In autumn you take {choices}."),
    "train_first": Phrase("Your heroes train first in {choices}."),
    "trade_first": Phrase("When you trade rewards, you give up first: {choices}."),
    "wield_first": Phrase("In a duel, your heroes answer a special with {choices}."),
    "discard_first": Phrase("When you must discard, you give up first: {choices}."),
    "favour": Phrase("When you decide a tied bid, you give it to {choices}."),
    "give_up": Phrase("With no stronghold left to hold a captured one, you give up {choices}."),
    "wild_lose_first": Phrase("When you decide for wild units, damage falls first on {choices}."),
    "wild_rout_first": Phrase("When you decide for wild units, routs fall first on {choices}."),
    "wild_draw_first": Phrase("When you decide for wild units, these draw first: {choices}."),
    "wild_target_first": Phrase("When you decide for wild units, their specials pick {choices}."),
    "wild_retreat_to": Phrase("When you decide for wild units, they retreat to {choices}."),
    "waive": Phrase("The season does not stop to ask you: {choices}."),
    "hide_in": Phrase("You hide new tokens in {choices}, and chance says which is real."),
    "hide_real": Phrase("You hide a new real rune in {choices}."),
    "hide_decoy": Phrase("You hide a new decoy in {choices}."),
    "discard_decoys": Phrase("On gaining a rune, you discard {choices}."),
}
_POLICIES = {
    ("sacrifice", "always"): Phrase("You always sacrifice a unit to deal damage."),
    ("sacrifice", "never"): Phrase("You never sacrifice a unit to deal damage."),
    ("finish_off", "always"): Phrase("You always finish off a wounded or routed unit."),
    ("finish_off", "never"): Phrase("You never finish off a unit, and deal plain damage."),
    ("defences", "always"): Phrase("You always spend a stronghold's defences."),
    ("defences", "never"): Phrase("You never spend a stronghold's defences."),
    ("raze", "always"): Phrase("You raze every stronghold that you capture."),
    ("raze", "never"): Phrase("You hold every stronghold that you capture, if you can."),
    ("trade_rewards", "always"): Phrase("You trade rewards for a rune whenever you may."),
    ("trade_rewards", "never"): Phrase("You never trade rewards for a rune."),
}
_OCCASIONS = {
    "attacking": Phrase("you attack"),
    "defending": Phrase("you defend"),
    "stronghold-attacked": Phrase("a stronghold of yours is attacked"),
    "outnumbered": Phrase("you are outnumbered"),
}


def preference(key: str, value: str | Sequence[str], voice: Voice) -> str:
    if key not in _RANKINGS:
        return _POLICIES[key, str(value)]()
    names = [_name(key, word, voice) for word in ([value] if isinstance(value, str) else value)]
    return _RANKINGS[key](choices=series(names) if key == "waive" else _in_order(names))


def _in_order(names: Sequence[str]) -> str:
    return reduce(lambda earlier, later: _THEN(earlier=earlier, later=later), names)


def _name(key: str, word: str, voice: Voice) -> str:
    match USES[key].offers:
        case "own-units" | "enemy-units" | "wild-units":
            return unit_name(word, 2)
        case "questions":
            return occasion(word)
        case "attributes":
            return term("attribute", word)
        case "tactics-cards":
            return voice.card(word, "tactics")
        case "rewards" if word in voice.pack.rewards:
            return voice.card(word, "rewards")
        case "rewards":
            return say("their own ability") if word == "ability" else say("a plain blow")
        case "decoys":
            return say("no decoy") if word == "none" else say("the decoy in {area}", area=word)
        case "autumn-gains" if word == "influence":
            return amount(AUTUMN_INFLUENCE, "offer", word)
        case "autumn-gains":
            return cards_of("tactics", 1)
        case _:
            return word


def habit(order: TacticOrder, voice: Voice) -> str:
    """When a tactics card is played, and at what."""
    card = voice.card(order.card, "tactics")
    if order.when:
        occasions = all_of(_OCCASIONS[when]() for when in order.when)
        sentences = [say("You play {card} when: {occasions}.", card=card, occasions=occasions)]
    else:
        sentences = [say("You play {card} whenever you can.", card=card)]
    if order.with_:
        cards = series((term("order card", name) for name in order.with_), "or")
        sentences.append(say("It is played only with {cards}.", cards=cards))
    if order.at:
        sentences.append(say("It is played only at {areas}.", areas=series(order.at, "or")))
    if order.against:
        rivals = series(map(voice.whom, order.against), "or")
        sentences.append(say("It is played only against {rivals}.", rivals=rivals))
    if order.resource:
        dial = term("resource", order.resource)
        sentences.append(say("It is aimed at the {resource} dial.", resource=dial))
    if order.hero:
        sentences.append(say("It is aimed at {hero}.", hero=voice.hero(order.hero)))
    if conditions := all_asked(order.if_, voice):
        sentences.append(say("It is played only if {conditions}.", conditions=conditions))
    return paragraph(*sentences)
