"""What a link says besides the report: whose orders are in, and why a request was refused."""

from collections.abc import Mapping, Sequence

from pbem.orders.model import Orders
from pbem.text import setup
from pbem.text.catalogue import Phrase, say
from pbem.text.grammar import series
from pbem.text.terms import term
from pbem.text.words import shown_as, turn_name

HEADING = Phrase("Turn {turn}, the {season}")
OVER = Phrase("The game is over")
NO_ORDERS = Phrase("You have not sent your orders yet.")
ASKED = Phrase("The season has stopped, with a question for you.")
ANSWER = Phrase("Answer it")
BAD_FILE = Phrase("The moderator has orders of yours that cannot be used. Send them again here.")
AS_SENT = Phrase("Your orders as they were sent")
CHANGE = Phrase("Change your orders")
DEADLINE = Phrase("Deadline: {deadline}.")
NO_DEADLINE = Phrase("There is no deadline.")
HISTORY = Phrase("Earlier turns")
NEW_REPORT = Phrase("There is a new report. Tap to read it.")
NEEDS_SCRIPTS = Phrase("To send orders from this page, let your browser run JavaScript.")

KEPT_IN = Phrase("Your game is kept in {folder}. If no browser opens, go to this link:")
TO_GO_ON = Phrase("Ctrl-C stops. To go on later: {command}")

DEAD_LINK = Phrase(
    "This link leads to no game. If it was cut short, copy it again whole. If you have resigned, "
    "or your seat has changed hands, ask the moderator for a new link or the spectators' one."
)
NO_SUCH_PAGE = Phrase("There is nothing here.")
NOT_UNDERSTOOD = Phrase("This request could not be understood.")
ONLY_WATCHING = Phrase("This is the spectators' link, which sends nothing.")
TOO_LARGE = Phrase("This is too large. Orders can have {most:,} bytes at most.")
TOO_OFTEN = Phrase("This link is asking too often. Try again in a moment.")
BUSY = Phrase("The game is busy, so this was not stored. Send it again in a minute.")
OUT_OF_ORDER = Phrase("The game cannot be opened just now. If that lasts, tell the moderator.")
REJECTED = Phrase("These orders cannot be used as they are.")
STORED = Phrase("Your orders for turn {turn} are in. You can change them until the season is run.")


def heading(turn: int, question: int, is_setup: bool) -> str:
    if is_setup:
        return setup.heading(question)
    if question:
        return say("Turn {turn}, question {number}", turn=turn, number=question)
    return HEADING(turn=turn, season=turn_name(turn)) if turn else OVER()


def in_force(orders: Orders) -> str:
    if orders.question:
        return say("Your answer is in.")
    if orders.resign:
        return say("Your orders are in, and you resign.")
    card = term("order card", orders.card)
    if orders.second_card:
        return say(
            "Your orders are in, and you play {card}, or {second} if its conditions hold.",
            card=card,
            second=term("order card", orders.second_card.card),
        )
    return say("Your orders are in, and you play {card}.", card=card)


def awaited(missing: Sequence[str], viewer: str, names: Mapping[str, str]) -> str:
    if others := [shown_as(name, names) for name in missing if name != viewer]:
        return say("Still awaited: {players}.", players=series(others))
    return say("Nobody else is awaited.") if missing else say("All orders are in.")
