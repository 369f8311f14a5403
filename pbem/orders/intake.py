"""What comes of reading a reply: the orders, or why there are none, and what was passed over."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from pbem.orders.asides import is_aside, read_aside
from pbem.orders.model import Aside, Orders
from pbem.orders.reader import parse_orders, read_orders
from pbem.orders.replies.reply import Reply
from pbem.orders.talk import within_talk
from pbem.reading.document import Document
from pbem.reading.mending.lines import NOT_READ
from pbem.reading.problems import Problem, Refusal, problem
from pbem.view.view import View

MOST_SHOWN = 20


class Reading(NamedTuple):
    reply: Reply
    document: Document
    orders: Orders | None
    errors: list[Problem]
    repairs: list[Problem]
    """Those for the lines that were not read come first."""
    aside: Aside | None = None
    """In place of the orders."""

    @property
    def turn(self) -> int:
        """That the orders say they are for, or -1."""
        typed = str(self.document.get("turn")).strip()
        return int(typed) if re.fullmatch("[0-9]{1,4}", typed) else -1

    @property
    def is_for_this_game(self) -> bool:
        return all(error.id not in ("wrong-game", "wrong-key") for error in self.errors)


def read_reply(reply: Reply, name: str, view: View, keys: Iterable[str] = ()) -> Reading:
    """`keys` are those that no message may hold, besides the player's own."""
    document, orders, aside, errors = Document(name, {}), None, None, []
    barred: list[Problem] = []
    try:
        document = parse_orders(reply.raw, name)
        if is_aside(document):
            aside = read_aside(document, view, keys)
            aside.message, barred = within_talk(aside.message, view.talk, document)
        else:
            orders = read_orders(document, view, keys)
            orders.message, barred = within_talk(orders.message, view.talk, document)
    except Refusal as refused:
        errors = reply.located(refused.problems)
    if aside and barred and not aside.message:
        aside, errors, barred = None, reply.located(barred), []
    repairs = [*(n.at(name) for n in reply.notes), *reply.located([*barred, *document.repairs])]
    if any(error.id in ("wrong-key", "wrong-player") for error in errors):
        repairs = []  # it may be another player's file
    faulty = {error.line for error in errors}
    unread = [each for each in repairs if each.id == NOT_READ and each.line not in faulty]
    others = [each for each in repairs if each.id != NOT_READ]
    return Reading(reply, document, orders, errors, _few(unread, name) + others, aside)


def is_plain(raw: bytes) -> bool:
    """Whether every line is an order or a comment, none is quoted, and it is in UTF-8."""
    with suppress(Refusal):
        document = parse_orders(raw, "")
        return not document.problems and not any(
            each.id in (NOT_READ, "other-encoding") or each.arguments.get("kind") == "quoting"
            for each in document.repairs
        )
    return False


def _few(unread: list[Problem], name: str) -> list[Problem]:
    """Of very many, those that look most like orders."""
    if len(unread) <= MOST_SHOWN:
        return sorted(unread, key=lambda each: each.line)
    likeliest = sorted(unread, key=lambda each: not re.search(r"=|^\[", each.arguments["text"]))
    rest = problem("more-not-read", count=len(unread) - MOST_SHOWN).at(name)
    return [*sorted(likeliest[:MOST_SHOWN], key=lambda each: each.line), rest]
