"""What came of a player's orders, or would come of them.

A statement is a whole sentence that `finished` has yet to give its full stop.
"""

from collections.abc import Sequence

from pbem.rules.events.orders import (
    ConditionFailed,
    ConditionUnmet,
    HeroPassedOver,
    MarchPassedOver,
    MarchTried,
    SecondCardPlayed,
    Unmet,
)
from pbem.rules.marching import LeftOut
from pbem.text.catalogue import Phrase, counted, say
from pbem.text.conditions import failed_condition
from pbem.text.grammar import commas, paragraph
from pbem.text.reasons import because
from pbem.text.terms import term
from pbem.text.voice import Voice
from pbem.text.words import army, some

REJECTED = Phrase("Your order file could not be used")
REPAIRED = Phrase("Your order file was used, once it had been mended")
KEPT = Phrase("You kept {card}: no battle called for it")
PARLEY_SUCCEEDED, PARLEY_FAILED = Phrase("The parley succeeded"), Phrase("The parley failed")
BATTLE_WON, BATTLE_LOST = Phrase("You won the battle"), Phrase("You lost the battle")


def finished(statement: str, times: int = 1) -> str:
    if times == 1:
        return say("{statement}.", statement=statement)
    if times == 2:
        return say("{statement} (twice).", statement=statement)
    return counted(
        "{statement} ({number} time).", "{statement} ({number} times).", times, statement=statement
    )


def not_done(unmet: Unmet, voice: Voice) -> str:
    why = because(unmet.reason)
    if not unmet.value:
        return say("Not done: {why}", why=why)
    return say("Not done ({what}): {why}", what=commas(map(voice.name, unmet.value)), why=why)


def not_tried(march: ConditionFailed | MarchPassedOver, voice: Voice) -> str:
    if isinstance(march, ConditionFailed):
        why = failed_condition(march, voice, past=True)
    else:
        why = because(march.reason)
    return say(
        "March {number}, to {area}, was not tried: {why}",
        number=march.number,
        area=march.to,
        why=why,
    )


def tried(march: MarchTried, sequel: Sequence[str]) -> str:
    """The sequel is the statements of what the march led to."""
    which = {"number": march.number, "area": march.to}
    if march.bar:
        why = because(march.bar)
        return say("March {number}, to {area}, did not happen: {why}", why=why, **which)
    units = army(march.units)
    went = say("March {number}, to {area}, went ahead with {units}", units=units, **which)
    *earlier, last = went, *sequel
    return paragraph(*map(finished, earlier), last)


def held_back(fact: ConditionUnmet | HeroPassedOver, voice: Voice) -> str:
    if isinstance(fact, HeroPassedOver):
        return _errand_not_followed(fact.hero, fact.number, because(fact.reason), voice)
    why = failed_condition(fact, voice, past=True)
    if fact.table == "hero":
        return _errand_not_followed(fact.name, fact.number, why, voice)
    if fact.table == "tactic":
        return say("You held {card} back: {why}", card=voice.card(fact.name, "tactics"), why=why)
    card = term("order card", fact.name)
    return say("Your second card, {card}, was not played: {why}", card=card, why=why)


def _errand_not_followed(name: str, number: int, why: str, voice: Voice) -> str:
    slots = {"hero": voice.hero(name), "why": why}
    if number:
        return say("Order {number} for {hero} was not followed: {why}", number=number, **slots)
    return say("The order for {hero} was not followed: {why}", **slots)


def second_card_played(fact: SecondCardPlayed) -> str:
    return say(
        "Its conditions held, so you played your second card, {card}, in place of {first}",
        card=term("order card", fact.card),
        first=term("order card", fact.instead_of),
    )


def left_behind(entry: LeftOut, past: bool = True) -> str:
    area, why = entry["area"], because(entry["reason"], past)
    if not entry["unit"]:
        return say("Without anyone from {area}: {why}.", area=area, why=why)
    units = some(entry["count"], entry["unit"])
    return say("Without {units} from {area}: {why}.", units=units, area=area, why=why)
