"""The cards that a rival may reveal, sorted into those that a player's conditions tell apart."""

from collections.abc import Iterator
from typing import NamedTuple

from pbem.orders.model import Orders
from pbem.rules.conditions import Conditions
from pbem.rules.order_cards import MARCHING_CARDS, Card, in_hand
from pbem.rules.standing import Standing
from pbem.text.premises import Premise
from pbem.view.view import View


class Reveal(NamedTuple):
    card: Card
    """It stands for all that the conditions treat alike."""
    premise: Premise


def harmless(cards: list[Card]) -> Card:
    """The one that changes least when it is played with no orders."""
    return ([card for card in cards if card in (*MARCHING_CARDS, "fortify")] or cards)[-1]


def reveals(orders: Orders, standing: Standing, view: View) -> dict[str, list[Reveal]]:
    """By rival, if any condition names them. The cards that are named first come first."""
    if view.question and view.question.is_revealed:
        return {}
    named: dict[str, list[list[Card]]] = {}
    for conditions in _conditions(orders, standing):
        for rival, cards in conditions.revealed.items():
            named.setdefault(rival, []).append(cards)
    found = {}
    for rival, lists in named.items():
        alike: dict[tuple[bool, ...], list[Card]] = {}
        for card in in_hand(view.players[rival].played):
            alike.setdefault(tuple(card in each for each in lists), []).append(card)
        found[rival] = [
            Reveal(harmless(cards), _premise(rival, cards, any(holds)))
            for holds, cards in sorted(alike.items(), reverse=True)
        ]
    return found


def _premise(rival: str, cards: list[Card], is_named: bool) -> Premise:
    return Premise("revealed" if is_named else "revealed-another", rival=rival, cards=(*cards,))


def _conditions(orders: Orders, standing: Standing) -> Iterator[Conditions]:
    second = orders.second_card.march if orders.second_card else []
    habits = standing.updated(orders.this_season).tactic or []
    yield from (march.if_ for march in (*orders.march, *second))
    yield from (tactic.if_ for tactic in (*orders.tactic, *habits))
