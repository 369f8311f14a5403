"""Answers from the table of the order card."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

from pbem.orders.answering.wishes import (
    SILENCE,
    Wish,
    among,
    exactly,
    favourites,
    listed,
    placing,
    unmet,
)
from pbem.orders.model import Orders
from pbem.rules import economy
from pbem.rules.decisions import heroes
from pbem.rules.decisions import realm as ask
from pbem.rules.decisions.units import PlaceRecruit, Starve
from pbem.rules.words import Word
from pbem.view.commander import Look


def _starve(decision: Starve, orders: Orders, look: Look) -> Wish:
    doomed = orders.starve.get(decision.area, Counter()) - decision.gone
    return Wish([unit for unit in doomed if unit in decision.options][:1], "starve")


def _dial(decision: ask.ChooseDial, orders: Orders, look: Look) -> Wish:
    dials = [dial for dial in orders.recruit.dials if dial in decision.options]
    return Wish(dials[:1], "recruit.dials")


def _place(decision: PlaceRecruit, orders: Orders, look: Look) -> Wish:
    if orders.card != "recruit":
        return SILENCE
    if pieces := placing(decision.options, orders.recruit.place, decision.placed):
        return Wish(pieces, "recruit.place")
    return Wish(favourites(decision.options, orders.recruit.at, lambda p: [p.area]), "recruit.at")


def _offer(decision: ask.TakeOffer, orders: Orders, look: Look) -> Wish:
    offer = orders.rally_support.take.get(decision.area)
    return Wish([offer], "rally-support.take") if offer else SILENCE


def _collect(decision: ask.Collect, orders: Orders, look: Look) -> Wish:
    if not (resource := orders.harvest.collect.get(decision.area)):
        return SILENCE
    return exactly(decision, resource, "harvest.collect", "not-yielded")


def _develop(decision: ask.Develop, orders: Orders, look: Look) -> Wish:
    kind, site = orders.harvest.develop, orders.harvest.at
    if not kind:
        return SILENCE
    fitting = [
        plan for plan in decision.options if plan and plan[0] == kind and site in ("", plan[1])
    ]
    if fitting:
        return Wish(fitting, "harvest.develop")
    view = look()
    site = site or next(iter(view.strongholds(decision.player)), "")
    bar = economy.bar_to_developing(view, decision.player, site) if site else "no-stronghold"
    return unmet("harvest.develop", [Word("development", kind)], bar)


def _hire(decision: heroes.Hire, orders: Orders, look: Look) -> Wish:
    if not (offered := orders.rally_support.hire):
        return SILENCE
    if bar := economy.bar_to_hiring(look(), decision.player):
        return unmet("rally-support.hire", [], bar)
    return Wish([min(offered, max(decision.options))], "rally-support.hire")


def _title(decision: ask.TakeTitle, orders: Orders, look: Look) -> Wish:
    if not (title := orders.acquire_power.title):
        return SILENCE
    price = economy.price(look(), title)
    paid = orders.acquire_power.pay or price + 1
    return exactly(
        decision, (title, paid), "acquire-power.title", "cannot-pay" if paid > price else "underbid"
    )


def _give_up(decision: ask.GiveUpToBuild, orders: Orders, look: Look) -> Wish:
    """Never for a stronghold that could not then be built."""
    site = orders.fortify.build
    if not site or economy.bar_to_building(look(), decision.player, site, giving_up=True):
        return SILENCE
    return among(
        decision, orders.fortify.give_up, "fortify.give_up", lambda _: "not-your-stronghold"
    )


def _build(decision: ask.Build, orders: Orders, look: Look) -> Wish:
    if not (site := orders.fortify.build):
        return SILENCE
    bar = partial(economy.bar_to_building, look(), decision.player, site)
    return exactly(
        decision, site, "fortify.build", bar(giving_up=bool(orders.fortify.give_up)) or bar()
    )


def _repair(decision: ask.Repair, orders: Orders, look: Look) -> Wish:
    if not (site := orders.fortify.repair):
        return SILENCE
    return exactly(
        decision, site, "fortify.repair", economy.bar_to_repair(look(), decision.player, site)
    )


def _take_up_runes(decision: ask.TakeUpRunes, orders: Orders, look: Look) -> Wish:
    if not orders.fortify.runes:
        return SILENCE
    one, other = sorted(orders.fortify.runes)
    return exactly(
        decision,
        (one, other),
        "fortify.runes",
        economy.bar_to_moving_runes(look(), decision.player, (one, other)),
    )


def _swap(decision: ask.SwapRunes, orders: Orders, look: Look) -> Wish:
    swap = orders.fortify.swap
    return SILENCE if swap is None else Wish([swap], "fortify.swap")


ANSWERS: dict[type, Callable[[Any, Orders, Look], Wish]] = {
    Starve: _starve,
    ask.ChooseDial: _dial,
    PlaceRecruit: _place,
    ask.TakeOffer: _offer,
    ask.Collect: _collect,
    ask.Develop: _develop,
    heroes.Hire: _hire,
    heroes.KeepHero: lambda d, orders, _: listed(
        d, orders.rally_support.keep, "rally-support.keep"
    ),
    heroes.PlaceHero: lambda d, orders, _: among(
        d, orders.rally_support.at, "rally-support.at", lambda _: "not-your-stronghold"
    ),
    ask.TakeTitle: _title,
    ask.GiveUpToBuild: _give_up,
    ask.Build: _build,
    ask.Repair: _repair,
    ask.TakeUpRunes: _take_up_runes,
    ask.SwapRunes: _swap,
}
