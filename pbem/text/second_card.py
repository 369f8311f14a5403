"""What a forecast says of a second card."""

from pbem.orders.model import SecondCard
from pbem.rules.events.orders import ConditionUnmet
from pbem.text.catalogue import Phrase, say
from pbem.text.conditions import all_asked, failed_condition
from pbem.text.terms import term
from pbem.text.voice import Voice

HOLDS = Phrase("As things stand that holds, so it is played.")
IS_PLAYED = Phrase("It is played.")
WITH_FIRST = Phrase("With your first card: {step}")
WITH_SECOND = Phrase("With your second card: {step}")


def when_played(second: SecondCard, first: str, voice: Voice) -> str:
    return say(
        "Your second card, {card}, takes the place of {first} if, at the reveal, {conditions}.",
        card=term("order card", second.card),
        first=term("order card", first),
        conditions=all_asked(second.if_, voice),
    )


def not_played(unmet: ConditionUnmet, voice: Voice) -> str:
    why = failed_condition(unmet, voice, past=False)
    return say("As things stand it is not played: {why}.", why=why)
