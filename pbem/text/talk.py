"""The frames around letters: in a mail, in a receipt, and on a page."""

from collections.abc import Sequence

from pbem.rules.events import EVERYONE
from pbem.text.catalogue import Name, Phrase, capital, say
from pbem.text.grammar import series
from pbem.view.letter import Letter
from pbem.view.view import MODERATOR

HEADING = Phrase("Letters")
NONE_YET = Phrase("Nothing has been said yet.")
WRITE_TO = Phrase("Write to {readers}")
SEND = Phrase("Send the letter")
NOT_SENT = Phrase("The letter was not sent, since the server is out of reach. Try again.")
SENT = Phrase("Your letter has gone.")
IN_TURN = Phrase("turn {turn}")
EARLIER_IN_HISTORY = Phrase("Earlier letters are in your history.")
PASSED_ON = Phrase("Your words, with no orders, have gone to the moderator")
NO_KEY = Phrase(
    "A mail came from your address with no key, so I cannot tell that it is yours. "
    "If it is not, you need do nothing."
)
ORDERS_NEED_KEY = Phrase(
    "Its orders were not used. Send them again as a reply to this mail, which has your key."
)
REPORT_ATTACHED = Phrase("Your latest report is attached.")
SEAT_IS_A_GENERALS = Phrase("A general plays your seat now. Only the moderator can give it back.")
HOW_TO_ASK = Phrase(
    "Words beside orders go to nobody, since the moderator may be playing. To reach the moderator, "
    'send words alone, or a `[[message]]` with `to = "moderator"`.'
)
NO_WORDS = Phrase("(This mail had no words.)")
NO_ADDRESS = Phrase("(an address)")
CODE = Phrase("The mark of this letter is {code}.")


def person(name: str, reader: str = "") -> str:
    if name == reader:
        return say("you")
    if name == MODERATOR:
        return say("the moderator")
    return say("everyone") if name == EVERYONE else Name(name)


def readers_named(to: Sequence[str], reader: str = "") -> str:
    named = [name for name in to if EVERYONE not in to or name in (EVERYONE, MODERATOR)]
    return person(named[0], reader) if len(named) == 1 else series(person(n, reader) for n in named)


def title(partners: Sequence[str]) -> str:
    return capital(readers_named(partners)) if len(partners) == 1 else readers_named(partners)


def byline(letter: Letter, reader: str) -> str:
    return capital(person(letter.sender, reader))


def heard_from(senders: Sequence[str]) -> str:
    return say("You have letters from {senders}.", senders=series(map(person, senders)))


def subject(letter: Letter) -> str:
    if letter.kind == "resignation":
        return say("{player} is resigning", player=letter.sender)
    if letter.sender == MODERATOR and EVERYONE in letter.to:
        return say("An announcement from the moderator")
    return say("A letter from {sender}", sender=person(letter.sender))


def lead(letter: Letter, reader: str) -> str:
    """The text follows, if it has any."""
    sender, readers = person(letter.sender), readers_named(letter.to, reader)
    match letter.kind:
        case "resignation":
            return say(
                "{Sender} has sent a resignation. Unless other orders replace it, a general "
                "takes the seat when turn {turn} is run.",
                sender=sender,
                turn=letter.turn,
            )
        case "unsigned-orders":
            return say(
                "Orders came from {sender}'s address with no key, so they were not used. "
                "That address has been told.",
                sender=sender,
            )
        case "unsigned":
            return say(
                "This came from {sender}'s address, with no key to prove it:",
                sender=sender,
            )
    return say("{Sender} writes to {readers}:", sender=sender, readers=readers)


def how_to_answer(to: Sequence[str]) -> str:
    return say(
        "Reply to this mail with words alone, and they go to {readers}.", readers=readers_named(to)
    )
