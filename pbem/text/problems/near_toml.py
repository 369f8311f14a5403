"""What was mended in a text that is nearly TOML, and what could not be."""

from collections.abc import Callable

from pbem.text.catalogue import Phrase, counted, say
from pbem.text.grammar import paragraph
from pbem.text.problems.wording import Wording, stated

_REPAIRS = {
    "invisible": Phrase("Invisible characters were taken out."),
    "quoting": Phrase("The > marks of a quoted mail were taken off."),
    "fence": Phrase("A code fence was taken off."),
    "curly": Phrase("Curly quote marks were read as straight ones."),
    "inner-quotes": Phrase("Quote marks inside a text were kept as part of it."),
    "backslash": Phrase("A backslash in a text was kept as it stands."),
    "spaces": Phrase("Unusual spaces were read as ordinary ones."),
    "full-width": Phrase("Full-width letters or punctuation were read as ordinary ones."),
    "unquoted": Phrase("A word without quote marks was read as if it had them."),
    "colon": Phrase("A colon was read as =."),
    "no-brackets": Phrase("Values with commas between them were read as a list."),
    "no-heading": Phrase("A key of your card was read as if it had the card's heading above it."),
    "no-setup-heading": Phrase("Your answer was read as if it had [setup] above it."),
    "wrapped": Phrase("A line that had been broken in two was joined up."),
}
_PUNCTUATION = Phrase("Check the punctuation.")


def _repaired(kind: str, lines: int) -> Wording:
    if lines == 1:
        return Wording(_REPAIRS[kind]())
    extent = counted("(So on {number} line in all.)", "(So on {number} lines in all.)", lines)
    return Wording(paragraph(_REPAIRS[kind](), extent))


def _name_expected(before: str) -> Wording:
    if before:
        return Wording(say('A name should come before "{text}".', text=before), _PUNCTUATION())
    return Wording(say("A name should come before the end of the line."), _PUNCTUATION())


WORDINGS: dict[str, Callable[..., Wording]] = {
    "repaired": _repaired,
    "read-as-choice": stated(Phrase('Your reply, "{text}", was read as `choice = {number}`.')),
    "read-as-no-change": stated(
        Phrase('Your reply, "{text}", was read as an answer that keeps your orders as they are.')
    ),
    "not-read": stated(Phrase('Not read: "{text}"')),
    "more-not-read": lambda count: Wording(
        counted("Not read: {number} more line.", "Not read: {number} more lines.", count)
    ),
    "file-not-read": stated(Phrase('Not read: the attached file "{name}".')),
    "taken-as-quoted": stated(
        Phrase("Not read: a copy of earlier orders or of the form, which I took for a quotation.")
    ),
    "may-be-an-order": stated(
        Phrase('"{text}" is not understood, but it names "{word}", so it may be an order.'),
        Phrase('Write it like key = "value"; or put # before it, or take it out.'),
    ),
    "not-understood": stated(
        Phrase('"{text}" is not understood.'),
        Phrase('An order reads like key = "value". Put # before a remark.'),
    ),
    "heading-not-closed": stated(
        Phrase("This heading is not closed."), Phrase("End it with {closer}.")
    ),
    "left-over": stated(
        Phrase('"{text}" is left over at the end of this line.'),
        Phrase("Put each order on its own line, and # before a remark."),
    ),
    "no-equals-sign": stated(
        Phrase('"{key}" has no = after it.'), Phrase("Write it like {{ footman = 2 }}.")
    ),
    "message-unquoted": stated(
        Phrase("A message needs quote marks."), Phrase('Write text = "like this".')
    ),
    "name-expected": _name_expected,
    "no-value": stated(
        Phrase("Nothing comes after the =."), Phrase("Add a value, or take the line out.")
    ),
    "value-not-understood": stated(
        Phrase("This value is not understood."),
        Phrase('Put text in "quotes", a list in [brackets], and counts like {{ footman = 2 }}.'),
    ),
    "comma-or-closer-missing": stated(
        Phrase("A comma or a closing {closer} is missing."), Phrase("Add it.")
    ),
    "quotes-unpaired": stated(
        Phrase("The quote marks here do not pair up."),
        Phrase("Put one quote mark at each end, and each order on its own line."),
    ),
    "text-never-ends": stated(
        Phrase("The text that starts here with {fence} never ends."), Phrase("End it with {fence}.")
    ),
    "brackets-too-deep": stated(
        Phrase("Brackets go more than {most} deep."), Phrase("Close each one.")
    ),
    "too-deep": stated(Phrase("Brackets or dots go more than {most} deep here."), _PUNCTUATION),
    "key-repeated": stated(
        Phrase("This gives a key that has been given already."),
        Phrase("Keep one. If it starts another march or hero, it needs a [[heading]] of its own."),
    ),
    "heading-repeated": stated(
        Phrase("{heading} has been given already."),
        Phrase(
            "Put its keys under the first one. A list like [[march]] needs two brackets each time."
        ),
    ),
}
