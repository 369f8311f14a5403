"""What came of a player's orders, or would come of them."""

from pbem.rules.events.orders import ConditionFailed
from pbem.rules.marching import LeftOut
from pbem.text.catalogue import Phrase, say
from pbem.text.grammar import series
from pbem.text.reasons import because
from pbem.text.voice import Voice
from pbem.text.words import some

_FAILS = {
    "held_by": Phrase("you asked for {key} = {wanted}, and the area is held by {found}"),
    "odds_at_least": Phrase(
        "you asked for {key} = {wanted}, and the chance of winning is {found}%"
    ),
    "enemies_at_most": Phrase(
        "you asked for {key} = {wanted}, and the number of standing enemies is {found}"
    ),
    "arriving_at_least": Phrase(
        "you asked for {key} = {wanted}, and the number that could arrive is {found}"
    ),
}
_FAILED = {
    "held_by": Phrase("you asked for {key} = {wanted}, and the area was held by {found}"),
    "odds_at_least": Phrase(
        "you asked for {key} = {wanted}, and the chance of winning was {found}%"
    ),
    "enemies_at_most": Phrase(
        "you asked for {key} = {wanted}, and the number of standing enemies was {found}"
    ),
    "arriving_at_least": Phrase(
        "you asked for {key} = {wanted}, and the number that could arrive was {found}"
    ),
}


def failed_condition(failure: ConditionFailed, voice: Voice, past: bool) -> str:
    """A clause, to follow a colon."""
    key, found = failure.condition, failure.found
    if key == "held_by":
        found = say("nobody") if found == "nobody" else voice.whom(found)
    clause = (_FAILED if past else _FAILS)[key]
    return clause(key=key, wanted=series(failure.wanted, "or"), found=found)


def left_behind(entry: LeftOut, past: bool = True) -> str:
    area, why = entry["area"], because(entry["reason"], past)
    if not entry["unit"]:
        return say("Without anyone from {area}: {why}.", area=area, why=why)
    units = some(entry["count"], entry["unit"])
    return say("Without {units} from {area}: {why}.", units=units, area=area, why=why)
