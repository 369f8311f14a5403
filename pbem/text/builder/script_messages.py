"""What the builder's scripts say, by the names that they give to `say`."""

from pbem.text.catalogue import Phrase, Term
from pbem.text.grammar import paragraph

_MESSAGES: dict[str, Phrase | Term] = {
    "supremacy": Phrase("Supremacy: {bonus}"),
    "remove": Term("button: take away a march or a message", "Remove"),
    "less": Phrase("Less: {label}"),
    "more": Phrase("More: {label}"),
    "any": Term("in an empty box: any number will do", "any"),
    "outOf": Term("beside a type of unit: how many there are to pick from", "of {most}"),
    "everyone": Phrase("Everyone there"),
    "entry": Term("the first or second march, step or message", "{title} {number}"),
    "lacking": Term("what a part of the orders still lacks", "{title}: {what}"),
    "pickCard": Phrase("Pick a card."),
    "pickArea": Phrase("Pick an area."),
    "pickMore": Phrase("{label}: pick {number}."),
    "writeText": Phrase("Write the text."),
    "ready": Phrase("Ready to send."),
    "mail": Phrase("Open a mail"),
    "copy": Term("button", "Copy"),
    "download": Term("button", "Download"),
    "copied": Phrase("Copied. Paste it into a mail to the moderator."),
    "selected": Phrase("The orders are selected: copy them."),
}
_LEFT_OPEN = {slot: f"{{{slot}}}" for slot in ("bonus", "label", "most", "title", "number", "what")}


def script_messages() -> dict[str, str]:
    """In the reader's language, with their slots left for the script to fill."""
    messages = {name: message(**_LEFT_OPEN) for name, message in _MESSAGES.items()}
    return messages | {"sentences": paragraph("{first}", "{second}")}
