"""Answers from the tables of this turn's order file."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from pbem.orders.model import Orders
from pbem.orders.wishes import SILENCE, Wish, exactly, favourites
from pbem.rules import decisions as ask
from pbem.rules import realm
from pbem.view.commander import Look


def _card(decision: ask.ChooseCard, orders: Orders, look: Look) -> Wish:
    return Wish([orders.card], "card")


def _starve(decision: ask.Starve, orders: Orders, look: Look) -> Wish:
    listed = orders.starve.get(decision.area, Counter()) - decision.gone
    return Wish([unit for unit in listed if unit in decision.options][:1], "starve")


def _dial(decision: ask.ChooseDial, orders: Orders, look: Look) -> Wish:
    dials = [dial for dial in orders.recruit.dials if dial in decision.options]
    return Wish(dials[:1], "recruit.dials")


def _place(decision: ask.PlaceRecruit, orders: Orders, look: Look) -> Wish:
    for code, units in orders.recruit.place.items():
        for unit in units - decision.placed.get(code, Counter()):
            if (piece := ask.Piece(unit, code)) in decision.options:
                return Wish([piece], "recruit.place")
    return Wish(favourites(decision.options, orders.recruit.at, lambda p: [p.area]), "recruit.at")


def _offer(decision: ask.TakeOffer, orders: Orders, look: Look) -> Wish:
    offer = orders.rally_support.take.get(decision.area)
    return Wish([offer], "rally-support.take") if offer else SILENCE


def _build(decision: ask.Build, orders: Orders, look: Look) -> Wish:
    if not (site := orders.fortify.build):
        return SILENCE
    return exactly(
        decision, site, "fortify.build", realm.bar_to_building(look(), decision.player, site)
    )


def _repair(decision: ask.Repair, orders: Orders, look: Look) -> Wish:
    if not (site := orders.fortify.repair):
        return SILENCE
    return exactly(
        decision, site, "fortify.repair", realm.bar_to_repair(look(), decision.player, site)
    )


def _take_up_runes(decision: ask.TakeUpRunes, orders: Orders, look: Look) -> Wish:
    if not orders.fortify.runes:
        return SILENCE
    one, other = sorted(orders.fortify.runes)
    return exactly(
        decision,
        (one, other),
        "fortify.runes",
        realm.bar_to_moving_runes(look(), decision.player, (one, other)),
    )


def _swap(decision: ask.SwapRunes, orders: Orders, look: Look) -> Wish:
    swap = orders.fortify.swap
    return SILENCE if swap is None else Wish([swap], "fortify.swap")


ANSWERS: dict[type, Callable[[Any, Orders, Look], Wish]] = {
    ask.ChooseCard: _card,
    ask.Starve: _starve,
    ask.ChooseDial: _dial,
    ask.PlaceRecruit: _place,
    ask.TakeOffer: _offer,
    ask.Build: _build,
    ask.Repair: _repair,
    ask.TakeUpRunes: _take_up_runes,
    ask.SwapRunes: _swap,
}
