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
from pbem.text.order_words import in_own_words
from pbem.view.view import View


def working_example(reading: Reading, view: View) -> str:
    """For the card that they seem to mean, with their own areas and units."""
    heading = {**view.occasion, "player": view.viewer}
    if view.question:
        orders = offered_for_change(view) if view.orders else {}
    else:
        orders = ready_orders(view, _card_meant(reading, view))
    return order_file(heading | in_own_words(view, orders))


def _card_meant(reading: Reading, view: View) -> Card:
    hand = in_hand(view.me.played)
    with suppress(ValueError):
        typed = reading.document.get("card")
        card: Card = validator(Card).validate_python(typed, context=view.lexicon)
        if card in hand:
            return card
    shown = [*reading.errors, *reading.repairs]
    words = fold(" ".join(str(each.arguments.get("text", each.arguments)) for each in shown))
    named = (c for c in hand if fold(c) in words or fold(in_own_words(view, c, "card")) in words)
    return next(named, cautious_card(view))
