"""Orders that would work, for a player whose own did not."""

from contextlib import suppress
from typing import Any

from pbem.advice.cautious_card import cautious_card
from pbem.bots.draft import order_file
from pbem.orders.intake import Reading
from pbem.reading.schemas import validator
from pbem.reading.spelling import fold
from pbem.reports.examples import Examples
from pbem.rules import economy
from pbem.rules.marching import arrivals
from pbem.rules.order_cards import MARCHING_CARDS, Card, has_supremacy, in_hand
from pbem.view.view import View


def working_example(reading: Reading, view: View) -> str:
    """For the card that they seem to mean, with their own areas and units."""
    card = _card_meant(reading, view)
    orders: dict[str, Any] = {"turn": view.next_turn, "player": view.viewer, "card": card}
    if card in MARCHING_CARDS:
        return order_file(orders | {"march": _march(view, stepping=card == "strategize")})
    return order_file(orders | {card: _table(view, card)})


def _card_meant(reading: Reading, view: View) -> Card:
    hand = in_hand(view.me.played)
    with suppress(ValueError):
        card: Card = validator(Card).validate_python(reading.document.get("card"))
        if card in hand:
            return card
    shown = [*reading.errors, *reading.repairs]
    words = fold(" ".join(str(each.arguments.get("text", each.arguments)) for each in shown))
    return next((card for card in hand if fold(card) in words), cautious_card(view))


def _march(view: View, stepping: bool) -> list[dict[str, Any]]:
    """Into empty land, if there is any, by one kind of the faction's own units."""
    within = arrivals(view, view.viewer, stepping)
    for to in sorted(
        within, key=lambda code: (not view.areas[code].is_empty, view.areas[code].size)
    ):
        for origin, units in within[to].items():
            if view.areas[to].room and (own := [u for u in units if not view.is_neutral(u)]):
                return [{"to": to, "from": {origin: {own[0]: 1}}}]
    return []


def _table(view: View, card: Card) -> dict[str, Any]:
    examples, supreme = Examples(view), has_supremacy(card, view.me.played)
    if card == "recruit":
        return {"dials": examples.dials[: 1 + supreme]}
    if card == "rally-support" and examples.cities:
        return {"take": dict.fromkeys(examples.cities, "influence")}
    if card == "fortify" and examples.sites:
        return {"build": examples.sites[0]}
    if card == "fortify" and examples.runes:
        return {"runes": examples.runes, "swap": True}
    can_develop = economy.harvest(view, view.viewer) >= economy.DEVELOP_COST
    if card == "harvest" and supreme and can_develop and examples.undeveloped:
        return {"develop": "diplomat", "at": examples.undeveloped[0]}
    titles = [title for price, title in examples.titles if price <= view.me.influence]
    if card == "acquire-power" and supreme and titles:
        return {"title": titles[0]}
    return {}
