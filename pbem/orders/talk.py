"""Holds messages to the game's `talk`. The moderator can always be written to."""

from collections.abc import Sequence
from dataclasses import replace

from pbem.orders.model import MessageOrder
from pbem.reading.document import Document
from pbem.reading.problems import Problem, problem
from pbem.rules.events import EVERYONE
from pbem.view.view import MODERATOR


def may_write_to(reader: str, talk: str) -> bool:
    return reader == MODERATOR or talk == "private" or (talk == "public" and reader == EVERYONE)


def within_talk(
    messages: Sequence[MessageOrder], talk: str, document: Document
) -> tuple[list[MessageOrder], list[Problem]]:
    """Those that may go, and a word on each that may not.

    That is no error in orders, or a change of `talk` would void some that had been accepted.
    """
    allowed, barred = [], []
    for number, message in enumerate(messages):
        to = [reader for reader in message.to if may_write_to(reader, talk)]
        if to != message.to and EVERYONE not in to:
            barred.append(
                document.locate(["message", number, "to"], problem("talk-limited", talk=talk))
            )
        if to:
            allowed.append(replace(message, to=to))
    return allowed, barred
