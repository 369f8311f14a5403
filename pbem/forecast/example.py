"""Orders that would work, for a player whose own did not."""

from contextlib import suppress

from pbem.advice.cautious_card import cautious_card
from pbem.forecast.ready_orders import ready_orders
from pbem.orders.intake import Reading
from pbem.orders.revising import offered_for_change
from pbem.orders.writing import order_file
from pbem.reading.schemas import validator
from pbem.reading.spelling import fold
from pbem.rules.order_cards import Card, in_hand
from pbem.view.view import View


def working_example(reading: Reading, view: View) -> str:
    """For the card that they seem to mean, with their own areas and units."""
    heading = {**view.occasion, "player": view.viewer}
    if view.question:
        return order_file(heading | (offered_for_change(view) if view.orders else {}))
    return order_file(heading | ready_orders(view, _card_meant(reading, view)))


def _card_meant(reading: Reading, view: View) -> Card:
    hand = in_hand(view.me.played)
    with suppress(ValueError):
        card: Card = validator(Card).validate_python(reading.document.get("card"))
        if card in hand:
            return card
    shown = [*reading.errors, *reading.repairs]
    words = fold(" ".join(str(each.arguments.get("text", each.arguments)) for each in shown))
    return next((card for card in hand if fold(card) in words), cautious_card(view))
