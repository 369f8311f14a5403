"""What the builder's scripts say, by the names that they give to `say`."""

from pbem.text.catalogue import Phrase, Term
from pbem.text.grammar import commas, paragraph

_MESSAGES: dict[str, Phrase | Term] = {
    # The controls.
    "none": Term("a list with nothing in it", "none"),
    "remove": Term("button: take away a march or a message", "Remove"),
    "removeAll": Phrase("Remove, with its fallbacks"),
    "earlier": Phrase("Move earlier: {title}"),
    "later": Phrase("Move later: {title}"),
    "less": Phrase("Less: {label}"),
    "more": Phrase("More: {label}"),
    "any": Term("in an empty box: any number will do", "any"),
    "outOf": Term("beside a type of unit: how many there are to pick from", "of {most}"),
    "everyone": Phrase("Everyone there"),
    "nobody": Phrase("Nobody there can go, as your orders stand."),
    "nobodyIn": Phrase("{label}: nobody there can go, as your orders stand."),
    "tooMany": Phrase("{label}: you ask for {number}, but earlier orders leave {most}."),
    "map": Term("button: show the map, to pick an area on it", "Map"),
    "choose": Term("at the head of a list to pick from", "Pick one..."),
    "counted": Term("under a message: how long it is", "Characters: {number} of {most}"),
    "entry": Term("the first or second march, step or message", "{title} {number}"),
    "labelled": Term("a part of the orders, and what is said of it", "{title}: {what}"),
    "count": Term("so many of a type of unit", "{label} × {number}"),  # noqa: RUF001
    "kept": Phrase("Also in your orders"),
    "keptHint": Phrase("No control here shows these. They stay unless you remove them."),
    # What is still to do.
    "pickArea": Phrase("Pick an area."),
    "exhausted": Phrase("Your earlier orders leave nothing to pick here. Change one of them."),
    "atLeast": Phrase("{label}: it must be at least {number}."),
    "writeText": Phrase("Write the text."),
    "tooLong": Phrase("The text is too long. Shorten it, or make two messages of it."),
    "typeOrders": Phrase("Type or paste your orders."),
    # The outcome.
    "forecast": Phrase("What will happen"),
    "summary": Phrase("What you have ordered"),
    "asItStands": Phrase("This is how it goes if no rival gets in the way."),
    "receipt": Phrase(
        "This page cannot rehearse the season, so it can miss a mistake. "
        "The receipt for your orders has the rest: the whole forecast, and every warning."
    ),
    "complete": Phrase("Complete. Send it, and read the receipt."),
    "checking": Phrase("Checking..."),
    "unchecked": Phrase("Not checked: {what}"),
    "ready": Phrase("Checked, and ready to send."),
    "warning": Phrase("Warning: {what}"),
    "warnings": Phrase("Warnings: {number}. {what}"),
    "atLine": Phrase("Line {number}: {what}"),
    "unsaved": Phrase("This browser keeps no draft, so a reload would start afresh."),
    # Sending.
    "send": Term("button", "Send"),
    "isSent": Term("button, once it has been pressed", "Sent"),
    "resigning": Phrase("These orders give up your seat."),
    "sureToResign": Phrase("Resign from the game? A bot will play your seat."),
    "inDoubt": Phrase("No answer came, so your orders may not have arrived. Finding out..."),
    "sending": Phrase("Sending..."),
    "sent": Phrase("Sent. These orders are in force."),
    "sentWarned": Phrase("Sent, and in force. Warnings: {number}. {what}"),
    "repeat": Phrase("The season waits for you to send these again, changed or not."),
    "notSent": Phrase("Not sent: {what}"),
    "unreachable": Phrase("The game did not answer. Check your connection, and try again."),
    "differs": Phrase("Other orders of yours are in force, until you send these."),
    "differsWarned": Phrase("Other orders are in force. {what}"),
    "resigned": Phrase("Your resignation stands until you send other orders. {what}"),
    "reopen": Phrase("Open the orders in force"),
    "mail": Phrase("Open a mail"),
    "copy": Term("button", "Copy"),
    "download": Term("button", "Download"),
    "copied": Phrase("Copied. Paste it into a mail to the moderator."),
    "downloaded": Phrase("Now send the downloaded file to the moderator."),
    "mailing": Phrase("Send the mail that opens. If none does, use Copy."),
    "selected": Phrase("The orders are selected: copy them."),
    # The adviser.
    "advise": Phrase("Fill in the adviser's orders"),
    "advising": Phrase("The adviser is thinking..."),
    "advised": Phrase("These are the adviser's orders. Undo takes them out. It says:"),
    "advisedOtherwise": Phrase("Your draft now differs from the adviser's orders. It said:"),
    # The draft as a whole.
    "file": Phrase("Your order file"),
    "undo": Term("button", "Undo"),
    "afresh": Phrase("Start again"),
    "type": Phrase("Type or paste orders"),
    "click": Phrase("Drop this text, and click instead"),
}
_SLOTS = ("label", "most", "title", "number", "what")


def script_messages() -> dict[str, str]:
    """In the reader's language, with their slots left for the script to fill."""
    left_open = {slot: f"{{{slot}}}" for slot in _SLOTS}
    messages = {name: message(**left_open) for name, message in _MESSAGES.items()}
    pair = "{first}", "{second}"
    return messages | {"commas": commas(pair), "sentences": paragraph(*pair)}
