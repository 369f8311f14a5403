"""Answers from `[setup]` and `[event]`."""

from collections.abc import Callable
from typing import Any

from pbem.orders.answering.tactic_orders import aims_of
from pbem.orders.answering.wishes import SILENCE, Wish, among, exactly, listed, placing
from pbem.orders.model import Orders
from pbem.reading.spelling import meanings
from pbem.rules.decisions import Decision, cards, heroes, realm
from pbem.rules.missed_aims import why_not_at
from pbem.view.commander import Look

Consult = Callable[[Any, Orders, Look], Wish]


def _remake(key: str, bar: str) -> Consult:
    def consult(decision: Decision[str], orders: Orders, look: Look) -> Wish:
        value = getattr(orders.setup, key)
        return exactly(decision, value, f"setup.{key}", bar) if value else SILENCE

    return consult


def _deploy(decision: realm.Deploy, orders: Orders, look: Look) -> Wish:
    exact = orders.setup.place
    if pieces := placing(decision.options, exact, decision.placed):
        return Wish(pieces, "setup.place")
    # A count that was given is exact, so the rest of that type go elsewhere.
    return Wish(
        [p for p in decision.options if p.unit not in exact.get(p.area, ())], source="rules"
    )


def _bid(decision: cards.Bid, orders: Orders, look: Look) -> Wish:
    bid = orders.event.bid
    return SILENCE if bid is None else Wish([min(bid, max(decision.options))], "event.bid")


def _choice(decision: cards.ChooseEffect, orders: Orders, look: Look) -> Wish:
    typed = orders.event.choice
    named = meanings(typed, look().pack.seasons[decision.about].choices) if typed else []
    return exactly(decision, named[0], "event.choice", "cannot-pay") if named else SILENCE


def _aim(decision: cards.Aim, orders: Orders, look: Look) -> Wish:
    key, ranking = aims_of(orders.event, decision.what)
    effect = decision.effect
    if decision.what == "resource" and effect.resource:  # the card names the dial
        return listed(decision, ranking, f"event.{key}")
    return among(
        decision,
        ranking,
        f"event.{key}",
        lambda target: why_not_at(look(), decision.player, effect, target),
    )


ANSWERS: dict[type, Consult] = {
    realm.SiteStronghold: _remake("stronghold", "not-home"),
    realm.Deploy: _deploy,
    heroes.KeepFirstHero: _remake("hero", "not-dealt"),
    heroes.PlaceFirstHero: _remake("hero_at", "not-home"),
    realm.PlaceDecoy: _remake("decoy", "not-home"),
    cards.Bid: _bid,
    cards.BreakTie: lambda decision, orders, _: listed(
        decision, orders.event.tie_to, "event.tie_to"
    ),
    cards.ChooseEffect: _choice,
    cards.Aim: _aim,
}
