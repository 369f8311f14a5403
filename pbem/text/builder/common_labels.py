"""The builder's wording that several parts of its menu share."""

from pbem.text.catalogue import Phrase, Term, say
from pbem.text.reasons import because

DEFAULT = Term("option: leave it to the default", "Default")
NOTHING = Term("option: do nothing", "Nothing")
CANNOT_PAY = Phrase("You will have {number} influence, which is not enough for that.")
QUEST_UNTRIED = Phrase("{Hero} goes to the area of {quest}, but does not try that quest (H4).")
YOURS = Term("beside an area's code", "yours")
WILD = Term("beside an area's code", "wild")
EMPTY = Term("beside an area's code", "empty")
RUNE_TOKEN = Term("beside an area's code", "rune token")
REAL_RUNE = Term("beside an area's code", "real rune")
RUNE_TO_FALL = Term("beside an area's code", "a rune falls here")
NO_POWER_GAINED = Phrase(
    "Your dials give no influence and you take no title, so the card does nothing (O7)."
)


def in_vain(reason: str) -> str:
    why = because(reason, past=False)
    return say("As things stand this comes to nothing: {reason}.", reason=why)


def cannot_march(reason: str) -> str:
    why = because(reason, past=False)
    return say("This march cannot happen as things stand: {reason}.", reason=why)
