"""Reads one player's order file, and rejects it if it cannot be what they meant."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pbem.orders.contradictions import Mistake, contradictions
from pbem.orders.loose_lines import meant_as_orders
from pbem.orders.message_slips import slips
from pbem.orders.model import MOST_BYTES, Orders
from pbem.orders.revising import completed, open_to_change, orders_standing
from pbem.orders.setup_answers import mistakes_in, spelt_out, supply_heading
from pbem.reading.document import Document, parse_document
from pbem.reading.fields import translated
from pbem.reading.problems import KeyPath, Problem, Refusal, problem, shortened
from pbem.reading.schemas import validator
from pbem.reading.spelling import choices, fold, meanings
from pbem.reading.tables import convert, refusal, tables_in
from pbem.rules.order_cards import Card, in_hand
from pbem.rules.position import Position
from pbem.view.planning import as_planned, card_revealed
from pbem.view.view import View

_YES = ("true", "yes")
_OMISSIONS = ("missing", "nobody-goes", "no-condition")


def parse_orders(raw: bytes, name: str) -> Document:
    return parse_document(raw, name, MOST_BYTES, Orders)


def read_orders(document: Document, view: View, keys: Iterable[str] = ()) -> Orders:
    """Uses only the player's view, so no message can tell them a secret."""
    unreadable = [*document.problems, *meant_as_orders(document, view)]
    if not (document.data or unreadable):
        raise Refusal([problem("no-orders").at(document.name)])
    if view.setup_step:
        supply_heading(document)
    mistakes = list(heading_mistakes(document, view))
    strange = [mistake for mistake in mistakes if mistake[0] in (["game"], ["key"])]
    if strange and (not document.get("key") or strange[-1][0] == ["key"]):
        # It is another game's file, or may be another player's, so no more of it is quoted.
        raise refusal([document.locate(*strange[0])])
    try:
        orders = _convert(_with_card(document, view), view, mistakes)
    except Refusal:
        mistakes += _sense_of_the_rest(document.data, view, [path for path, _ in mistakes])
    else:
        mistakes += [*_contradictions(orders, view), *slips(orders.message, [view.key, *keys])]
        if not (mistakes or unreadable):
            return replace(orders, setup=spelt_out(orders.setup, view)) if view.offers else orders
    # What seems to be missing may be on a line that could not be read, or under another heading.
    elsewhere = {fold(str(path[-1])) for path, found in mistakes if path and found.id != "missing"}
    certain = [
        document.locate(path, found)
        for path, found in mistakes
        if found.id not in _OMISSIONS or not (unreadable or path[-1] in elsewhere)
    ]
    raise refusal([*unreadable, *certain])


def _with_card(document: Document, view: View) -> dict[str, Any]:
    """One who resigns need not pick a card, since a bot will."""
    if view.question:
        return completed(document.data, view.orders, view.question)
    if document.get("card") is not None:
        return document.data
    resigns = fold(translated(str(document.get("resign")), _YES, view.lexicon)) in _YES
    return {**document.data, "card": in_hand(view.me.played)[0]} if resigns else document.data


def _contradictions(orders: Orders, view: View) -> Iterator[Mistake]:
    """An answer may repeat what the season has already dealt with."""
    if not view.question:
        yield from contradictions(orders, view)
        return
    if view.setup_step:
        yield from mistakes_in(orders, view) if view.offers else ()
        return
    at_issue = (*open_to_change(view.question), "standing", "this-season")
    ordered = [order.card for order in orders_standing(view).tactic] if view.orders else []
    for path, found in contradictions(orders, as_planned(view, with_fresh=True)):
        is_spent = found.id == "not-held" and found.arguments["card"] in ordered
        if path[0] in at_issue and not is_spent:
            yield path, found


def _convert(data: dict[str, Any], view: View, mistakes: list[Mistake]) -> Orders:
    def record(path: KeyPath, found: Problem) -> Problem:
        mistakes.append((path, found))
        return found

    return convert(Orders, data, record, view.lexicon)


def _sense_of_the_rest(data: dict[str, Any], view: View, bad: list[KeyPath]) -> Iterator[Mistake]:
    """Judges the tables that did read, so that the player hears of every problem at once."""
    rest: dict[str, Any] = {"turn": 0, "card": 1}
    places: dict[str, list[int]] = {}
    spoilt = {tuple(path[:depth]) for path in bad for depth in (1, 2)}
    for key in tables_in(Orders):
        if found := meanings(key, data):
            table = data[found[0]]
            if isinstance(table, list):
                places[key] = [n for n in range(len(table)) if (key, n) not in spoilt]
                rest[key] = [table[n] for n in places[key]]
            elif (key,) not in spoilt:
                rest[key] = table
    with suppress(Refusal):
        for (top, *path), contradiction in _contradictions(_convert(rest, view, []), view):
            if top in places:
                path[0] = places[str(top)][int(path[0])]
            yield [top, *path], contradiction


def heading_mistakes(document: Document, view: View) -> Iterator[Mistake]:
    game, turn, player, key = (_text(document.get(k)) for k in ("game", "turn", "player", "key"))
    if game and fold(game) != fold(view.game):
        yield ["game"], problem("wrong-game", text=shortened(game), game=shortened(view.game))
    if re.fullmatch(r"[+-]?\d{1,9}", turn) and int(turn) != view.next_turn:
        yield ["turn"], problem("wrong-turn", turn=int(turn), next=view.next_turn)
    elif (asked := _text(document.get("question")) or "0").isdecimal():
        number = view.question.number if view.question else 0
        if asked.lstrip("0") != str(number or ""):
            yield ["question"], problem("wrong-question", number=number, is_given=asked != "0")
    if meanings(player, view.players, plurals=False) not in ([], [view.viewer]):
        yield ["player"], problem("wrong-player", player=view.viewer)
    if key and fold(key) != fold(view.key):
        yield ["key"], problem("wrong-key", player=view.viewer)
    with suppress(ValueError):
        card = validator(Card).validate_python(document.get("card"), context=view.lexicon)
        if revealed := card_revealed(view):
            if card != revealed:
                yield ["card"], problem("card-revealed", card=revealed)
        elif card in view.me.played:
            yield ["card"], problem("card-played", card=card, hint=choices(in_hand(view.me.played)))


def _text(value: Any) -> str:
    if type(value) is float and value.is_integer():
        value = int(value)
    return str(value).strip() if type(value) in (str, int) else ""


def require_due(view: View) -> None:
    if view.viewer not in view.players:
        raise Refusal([problem("not-a-players-report", viewer=shortened(view.viewer))])
    if view.winner:
        raise Refusal([problem("game-over")])
    if view.question and not view.owes_orders:
        raise Refusal([problem("not-asked")])
    if not view.owes_orders:
        raise Refusal([problem("player-out", player=view.viewer)])


def understood(document: Document, position: Position, player: str) -> Orders:
    """For a file that has been accepted already, perhaps by a version that was less strict."""
    data = document.data
    if document.get("card") is None:  # a resignation needs none
        data = {**data, "card": in_hand(position.players[player].played)[0]}
    return convert(Orders, data, document.locate, position.lexicon)
