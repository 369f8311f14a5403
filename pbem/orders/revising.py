"""An answer to a question is an order file. Which of its parts count depends on the question."""

from dataclasses import replace
from typing import Any

from pbem.orders.model import OF_THE_CARD, SECOND_CARD, MessageOrder, Orders
from pbem.pack.content import Pack
from pbem.reading.document import Document
from pbem.reading.spelling import meanings
from pbem.reading.tables import convert, keys_of, plain
from pbem.rules.events import EVERYONE
from pbem.rules.questions import Question
from pbem.view.view import View

KEPT_IF_NOT_GIVEN = ("card", "tactic", *OF_THE_CARD, SECOND_CARD)
_ALWAYS = ("game", "turn", "question", "player", "key", "card", "wait", "away_until", "message")
_PREFERENCES = ("standing", "this-season")
_PAST = ("setup", "event", "hero", "starve")


def open_to_change(question: Question) -> tuple[str, ...]:
    """The tables that an answer replaces, besides its preferences and messages."""
    if question.step:
        return ("setup",)
    if question.is_about_the_card:
        return ("tactic", *OF_THE_CARD, *([] if question.is_revealed else [SECOND_CARD]))
    return ("tactic",) if question.attacker else ()


def revised(orders: Orders, answer: Orders, question: Question, pack: Pack) -> Orders:
    fields, said = keys_of(Orders), list(map(_gist, orders.message))
    changes = {fields[k].name: getattr(answer, fields[k].name) for k in open_to_change(question)}
    if question.attacker:  # the cards for one's own turn are not at issue in a battle
        changes["tactic"] = [
            *(order for order in orders.tactic if not pack.tactics[order.card].is_for_battle),
            *(order for order in answer.tactic if pack.tactics[order.card].is_for_battle),
        ]
    return replace(
        orders,
        card=answer.card if question.kind == "card" else orders.card,
        standing=orders.standing.overlaid(answer.standing),
        this_season=orders.this_season.overlaid(answer.this_season),
        message=[*orders.message, *(m for m in answer.message if _gist(m) not in said)],
        **changes,
    )


def _gist(message: MessageOrder) -> object:
    return message.text, EVERYONE in message.to or message.to


def as_table(orders: Orders) -> dict[str, Any]:
    """For the view of one who is asked."""
    table: dict[str, Any] = plain(orders, omit=["game", "player", "key", "message", "away_until"])
    return table


def orders_standing(view: View) -> Orders:
    """Of one who is asked: what is left of their orders."""
    data = {key: table for key, table in view.orders.items() if key not in _PAST}
    return convert(Orders, data, Document("", {}).locate, view.lexicon)


def offered_for_change(view: View) -> dict[str, Any]:
    """What an answer that changes nothing would say. A card that is spent is left out."""
    assert view.question
    if view.setup_step:
        return {"setup": view.orders["setup"]}
    keys, orders = open_to_change(view.question), orders_standing(view)
    orders.tactic = [
        order
        for order in orders.tactic
        if order.card in view.me.tactics
        and (view.question.is_about_the_card or view.pack.tactics[order.card].is_for_battle)
    ]
    table = plain(orders)
    return {key: table[key] for key in ("card", *keys) if key in table} if keys else {}


def completed(data: dict[str, Any], standing: dict[str, Any], question: Question) -> dict[str, Any]:
    """An answer with a card is whole. One without keeps each table that it does not give."""
    if meanings("card", data):
        return data
    kept = ("card", *open_to_change(question))
    return {k: standing[k] for k in kept if k in standing and not meanings(k, data)} | data


def not_at_issue(document: Document, question: Question) -> list[str]:
    """The keys of an answer that can change nothing now."""
    counted = {*_ALWAYS, *_PREFERENCES, *open_to_change(question)}
    return [key for key in keys_of(Orders) if key not in counted and document.get(key)]
