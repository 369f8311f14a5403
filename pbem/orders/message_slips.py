"""Finds what a message must not send to a rival: swallowed orders or notes, or a key."""

from collections.abc import Iterable, Iterator, Sequence

from pbem.orders.contradictions import Mistake
from pbem.orders.model import MessageOrder, Orders
from pbem.orders.replies.known import holder_of
from pbem.reading.mending.outline import outline_of
from pbem.reading.mending.statements import plain_text
from pbem.reading.problems import problem, shortened


def slips(messages: Sequence[MessageOrder], keys: Iterable[str]) -> Iterator[Mistake]:
    secrets = {key: key for key in keys if key}
    for number, message in enumerate(messages):
        path: list[str | int] = ["message", number, "text"]
        if not (message.to and message.text):
            yield path[:2], problem("message-incomplete")
        elif line := _swallowed(message.text):
            yield path, problem("message-swallowed", heading=shortened(line))
        elif holder_of(message.text, secrets):
            yield path, problem("key-in-message")


def _swallowed(text: str) -> str:
    """A heading; or an order or a note below a quote mark that was meant to end the text."""
    outline, seems_ended = outline_of(Orders), False
    for line in map(str.strip, plain_text(text).split("\n")):
        is_apart = line.startswith("#") or outline.is_statement(line)
        if outline.table_named(line) or (seems_ended and is_apart):
            return line
        said, _, note = line.partition(" #")
        is_open_quote = said.count('"') % 2 == 1 and said.rstrip().endswith('"')
        if is_open_quote and note:
            return line
        seems_ended |= is_open_quote or line.endswith(('""', "''")) or line == "'"
    return ""
