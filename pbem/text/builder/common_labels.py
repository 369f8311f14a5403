"""The builder's wording that several parts of its menu share."""

from pbem.text.catalogue import Phrase, Term, say
from pbem.text.reasons import because

DEFAULT = Term("option: leave it to the default", "Default")
NOTHING = Term("option: do nothing", "Nothing")
CANNOT_PAY = Phrase("You will have only {number} influence to pay with.")


def in_vain(reason: str) -> str:
    why = because(reason, past=False)
    return say("As things stand this comes to nothing: {reason}.", reason=why)


def cannot_march(reason: str) -> str:
    why = because(reason, past=False)
    return say("This march cannot happen as things stand: {reason}.", reason=why)
