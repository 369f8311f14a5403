"""Reads a file that has no orders in it, only letters or word of an absence."""

from collections.abc import Iterable, Sequence

from pbem.orders.loose_lines import meant_as_orders
from pbem.orders.message_slips import slips
from pbem.orders.model import Aside, MessageOrder
from pbem.orders.reader import heading_mistakes
from pbem.orders.replies.known import holder_of
from pbem.orders.replies.pieces import HEADING_KEYS
from pbem.orders.talk import may_write_to
from pbem.reading.document import Document
from pbem.reading.fields import Aliases, Lexicon
from pbem.reading.problems import problem
from pbem.reading.spelling import fold, meanings
from pbem.reading.tables import convert, keys_of, refusal
from pbem.view.view import View


def is_aside(document: Document) -> bool:
    """Any other key shows that these are orders, which have lost their card."""
    keys = {(meanings(typed, keys_of(Aside)) or [""])[0] for typed in document.data}
    return "" not in keys and not keys <= {*HEADING_KEYS}


def read_aside(document: Document, view: View, keys: Iterable[str]) -> Aside:
    """Its turn does not matter: a letter may well cross a report."""
    if mistakes := [
        m for m in heading_mistakes(document, view) if m[0][0] in ("game", "player", "key")
    ]:
        raise refusal([document.locate(*mistakes[0])])
    if unreadable := [*document.problems, *meant_as_orders(document, view)]:
        raise refusal(unreadable)
    aside = convert(Aside, document.data, document.locate, _lexicon(view))
    if mistakes := list(slips(aside.message, [view.key, *keys])):
        raise refusal([document.locate(*mistake) for mistake in mistakes])
    return aside


def letter_of(to: Sequence[str], text: str, view: View, keys: Iterable[str]) -> MessageOrder:
    """From words that were never TOML, and so have no line to blame."""
    letter = convert(MessageOrder, {"to": [*to], "text": text}, lambda _, p: p, _lexicon(view))
    if not (letter.to and letter.text):
        raise refusal([problem("letter-empty")])
    if holder_of(letter.text, {key: key for key in keys}):
        raise refusal([problem("key-in-message")])
    if not all(may_write_to(reader, view.talk) for reader in letter.to):
        raise refusal([problem("talk-limited", talk=view.talk)])
    return letter


def _lexicon(view: View) -> Lexicon:
    """A newcomer may go by their own name. Not so in orders, which outlast a change of seat."""
    own = {name: seat for seat, name in view.names.items() if fold(name) != fold(seat)}
    return {**view.lexicon, "player": Aliases({seat: seat for seat in view.players} | own)}
