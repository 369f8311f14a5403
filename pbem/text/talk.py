"""The frames around letters: in a mail, in a receipt, and on a page."""

from collections.abc import Mapping, Sequence

from pbem.rules.events import EVERYONE
from pbem.text.catalogue import Phrase, capital, say
from pbem.text.grammar import series
from pbem.text.words import shown_as
from pbem.view.letter import Letter
from pbem.view.view import MODERATOR

HEADING = Phrase("Letters")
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
SEAT_IS_A_BOTS = Phrase("A bot plays your seat now. Only the moderator can give it back.")
HOW_TO_ASK = Phrase(
    "Words beside orders go to nobody, since the moderator may be playing. To reach the moderator, "
    'send words alone, or a `[[message]]` with `to = "moderator"`.'
)
ONLY_WORDS = Phrase(
    "Words alone give no orders. Nor do they move a deadline, give up a seat or reach a rival: for "
    'those, send `away_until = "14 March"`, `resign = true`, or a `[[message]]` with its `to` and '
    "`text`."
)
NO_WORDS = Phrase("(This mail had no words.)")
NO_ADDRESS = Phrase("(an address)")
CODE = Phrase("The mark of this letter is {code}.")


def person(name: str, reader: str = "", names: Mapping[str, str] = {}) -> str:
    if name == reader:
        return say("you")
    if name == MODERATOR:
        return say("the moderator")
    return say("everyone") if name == EVERYONE else shown_as(name, names)


def readers_named(to: Sequence[str], reader: str = "", names: Mapping[str, str] = {}) -> str:
    named = [name for name in to if EVERYONE not in to or name in (EVERYONE, MODERATOR)]
    people = [person(name, reader, names) for name in named]
    return people[0] if len(people) == 1 else series(people)


def title(partners: Sequence[str], names: Mapping[str, str] = {}) -> str:
    readers = readers_named(partners, names=names)
    return capital(readers) if len(partners) == 1 else readers


def byline(letter: Letter, reader: str) -> str:
    return capital(person(letter.sender, reader))


def heard_from(senders: Sequence[str], names: Mapping[str, str]) -> str:
    people = series(person(sender, names=names) for sender in senders)
    return say("You have letters from {senders}.", senders=people)


def with_next_report(readers: Sequence[str]) -> str:
    if not readers:
        return ""
    return say(
        "No mail or page reaches {readers}, who will read it in the next report.",
        readers=readers_named(readers),
    )


def subject(letter: Letter, names: Mapping[str, str]) -> str:
    if letter.kind == "resignation":
        return say("{player} is resigning", player=letter.sender)
    if letter.sender == MODERATOR and EVERYONE in letter.to:
        return say("An announcement from the moderator")
    return say("A letter from {sender}", sender=person(letter.sender, names=names))


def lead(letter: Letter, reader: str, names: Mapping[str, str]) -> str:
    """The text follows, if it has any."""
    sender, readers = person(letter.sender, names=names), readers_named(letter.to, reader, names)
    match letter.kind:
        case "resignation":
            return say(
                "{Sender} has sent a resignation. Unless other orders replace it, a bot "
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
