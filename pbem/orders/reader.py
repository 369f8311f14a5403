"""Reads one player's order file, and rejects it if it cannot be what they meant."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from pbem.orders.model import MOST_BYTES, Orders
from pbem.orders.sense import senseless
from pbem.reading.document import Document, parse_document
from pbem.reading.problems import Fault, Refusal, quoted
from pbem.reading.spelling import choices, fold, meanings
from pbem.reading.tables import adapter, convert, refusal
from pbem.rules.cards import Card, in_hand
from pbem.view.view import View


def parse_orders(raw: bytes, name: str) -> Document:
    return parse_document(raw, name, MOST_BYTES)


def read_orders(document: Document, view: View) -> Orders:
    """Uses only the player's view, so no message can tell them a secret."""
    # The heading is judged from the raw values, so that its problems are listed with the rest.
    problems = [document.problem(*fault) for fault in _heading(document, view)]
    try:
        orders = convert(Orders, document.data, document.problem, view.lexicon)
    except Refusal as refused:
        raise refusal(problems + refused.problems) from None
    if problems := problems + [document.problem(*fault) for fault in senseless(orders, view)]:
        raise refusal(problems)
    return orders


def _heading(document: Document, view: View) -> Iterator[Fault]:
    game, turn, player, key = (_text(document.get(k)) for k in ("game", "turn", "player", "key"))
    if game and fold(game) != fold(view.game):
        yield (
            ["game"],
            f"These orders are for {quoted(game)}.",
            f"This game is {quoted(view.game)}.",
        )
    if turn.isdecimal() and len(turn) < 5 and int(turn) != view.next_turn:
        cause = f"These orders are for turn {turn}, but turn {view.next_turn} is next."
        yield ["turn"], cause, "Start from the form in the latest report."
    if meanings(player, view.players, plurals=False) not in ([], [view.viewer]):
        yield ["player"], f"These orders are not {view.viewer}'s.", "Use your own form."
    if key and fold(key) != fold(view.key):
        yield ["key"], f"This is not {view.viewer}'s key.", "Copy it from the latest form."
    with suppress(ValueError):
        card = adapter(Card).validate_python(document.get("card"))
        if card in view.me.played:
            cause = f'"{card}" has been played this year, and is out until spring (O0).'
            yield ["card"], cause, choices(in_hand(view.me.played))


def _text(value: Any) -> str:
    return str(value).strip() if type(value) in (str, int) else ""
