"""What a receipt for orders says."""

from pbem.text import setup
from pbem.text.catalogue import Phrase, say
from pbem.text.grammar import paragraph
from pbem.text.questions import silence
from pbem.view.view import View

YOURS = Phrase("Your orders for turn {turn}")
CHOICE_ACCEPTED = Phrase("Your answer in the set-up is accepted")
LATE = Phrase("They came after the deadline, but the season had not been run, so they count.")
REPLACING = Phrase("They replace your earlier orders.")
UNCHANGED = Phrase("They are the form as it was sent, with nothing changed.")
FROM_A_QUOTATION = Phrase("They were taken from a quotation, since I had no others from you.")
PROOF = Phrase("SHA-256 of the orders as they were read:\n{digest}")
ATTACHED = Phrase("That file is attached. Keep it, if you may want to check the game later.")
LAST = Phrase("This is your last receipt for a day. Orders will still count.")

_REJECTED, _NOT_USED = Phrase("Orders rejected"), Phrase("Orders not used")
_NOT_READ = Phrase("Orders not read")
_SUBJECTS = {
    "accepted": Phrase("Orders accepted for turn {turn}"),
    "held": Phrase("Orders held for turn {turn}, not for this turn"),
    "away": Phrase("Your absence is up to date"),
    "not-away": Phrase("Your absence was not taken"),
    "posted": Phrase("Your letter has gone"),
    "not-posted": Phrase("Your letter has not gone"),
    "rejected": _REJECTED,
    "too-many": _REJECTED,
    "stale": Phrase("Stale orders"),
    "none-found": Phrase("No orders found"),
    "overtaken": _NOT_USED,
    "only-quoted": _NOT_USED,
    "too-large": _NOT_READ,
    "unread": _NOT_READ,
    "not-needed": Phrase("No orders are needed"),
}
_WHY_NOT = {
    "rejected": Phrase("These orders cannot be used:"),
    "not-posted": Phrase("This letter cannot be sent:"),
    "too-many": Phrase("Your mail has more than one order file. Send just one."),
    "stale": Phrase("These orders are for turn {turn}, which has been run, so they came too late."),
    "none-found": Phrase(
        "I found no orders in what you sent. Orders need a `card`, and replace any earlier ones "
        "whole. A form that comes back unchanged with its report does not count."
    ),
    "overtaken": Phrase("These orders were not used. Later ones have come since."),
    "only-quoted": Phrase(
        "Nothing has changed: I found only quoted orders, earlier ones, or an unchanged form. To "
        "go back to earlier orders, send them again at the very top, with no words above them."
    ),
    "too-large": Phrase(
        "Your mail is too large to read. Send the orders again, without the large attachment."
    ),
    "unread": Phrase(
        "I could not make sense of your mail. Send the orders again, as an attached file."
    ),
}


def subject(outcome: str, turn: int) -> str:
    return _SUBJECTS[outcome](turn=turn)


def why_not(outcome: str, turn: int, view: View) -> str:
    if outcome == "none-found" and view.question:
        return say(
            "I found no answer in what you sent. An answer needs `question = {number}`.",
            number=view.question.number,
        )
    if outcome in _WHY_NOT:
        return _WHY_NOT[outcome](turn=turn)
    if view.winner:
        return say("The game is over, so nothing that you sent was used.")
    if view.setup_step:
        return setup.WAITS()
    if view.question and not view.me.out:
        return say("The season has begun, and waits for another, so your orders cannot change now.")
    return say("You are out of the game, so nothing that you sent was used.")


def standing(view: View, has_orders: bool) -> str:
    if view.question:
        held = say("Your earlier answer still stands.") if has_orders else silence(view.question)
    elif has_orders:
        held = say("Your earlier orders for turn {turn} still stand.", turn=view.next_turn)
    else:
        held = say("I have no valid orders from you for turn {turn}.", turn=view.next_turn)
    due = say("The deadline is {deadline}.", deadline=view.deadline) if view.deadline else ""
    return paragraph(held, due)
