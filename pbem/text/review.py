"""What came of a player's orders, or would come of them.

A statement is a whole sentence that `finished` has yet to give its full stop.
"""

from collections.abc import Sequence

from pbem.rules.events.orders import ConditionFailed, MarchPassedOver, MarchTried, Unmet
from pbem.rules.marching import LeftOut
from pbem.text.catalogue import Phrase, counted, say
from pbem.text.grammar import commas, paragraph, series
from pbem.text.reasons import because
from pbem.text.voice import Voice
from pbem.text.words import army, some

REJECTED = Phrase("Your order file could not be used")
REPAIRED = Phrase("Your order file was used, once it had been mended")
KEPT = Phrase("You kept {card}: no battle called for it")
PARLEY_SUCCEEDED, PARLEY_FAILED = Phrase("The parley succeeded"), Phrase("The parley failed")
BATTLE_WON, BATTLE_LOST = Phrase("You won the battle"), Phrase("You lost the battle")

_FAILS = {
    "held_by": Phrase("you asked for {wanted} to hold the area, and it is held by {found}"),
    "odds_at_least": Phrase(
        "you asked for odds of at least {wanted}%, and the chance of winning is {found}%"
    ),
    "enemies_at_most": Phrase(
        "you asked for at most {wanted} of the enemy, and the number standing is {found}"
    ),
    "arriving_at_least": Phrase(
        "you asked for at least {wanted} to arrive, and the number that could arrive is {found}"
    ),
}
_FAILED = {
    "held_by": Phrase("you asked for {wanted} to hold the area, and it was held by {found}"),
    "odds_at_least": Phrase(
        "you asked for odds of at least {wanted}%, and the chance of winning was {found}%"
    ),
    "enemies_at_most": Phrase(
        "you asked for at most {wanted} of the enemy, and the number standing was {found}"
    ),
    "arriving_at_least": Phrase(
        "you asked for at least {wanted} to arrive, and the number that could arrive was {found}"
    ),
}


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


def failed_condition(failure: ConditionFailed, voice: Voice, past: bool) -> str:
    """A clause, to follow a colon."""
    key, found, wanted = failure.condition, failure.found, failure.wanted
    if key == "held_by":
        found, *wanted = (_holder(name, voice) for name in (found, *wanted))
    clause = (_FAILED if past else _FAILS)[key]
    return clause(wanted=series(wanted, "or"), found=found)


def _holder(name: str, voice: Voice) -> str:
    return say("nobody") if name == "nobody" else voice.whom(voice.me if name == "me" else name)


def left_behind(entry: LeftOut, past: bool = True) -> str:
    area, why = entry["area"], because(entry["reason"], past)
    if not entry["unit"]:
        return say("Without anyone from {area}: {why}.", area=area, why=why)
    units = some(entry["count"], entry["unit"])
    return say("Without {units} from {area}: {why}.", units=units, area=area, why=why)
