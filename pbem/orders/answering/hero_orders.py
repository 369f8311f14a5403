"""Answers from `[[hero]]` tables."""

from collections.abc import Callable
from typing import Any

from pbem.orders.answering.wishes import SILENCE, Wish, among, listed, unmet
from pbem.orders.model import HeroOrder, Orders
from pbem.rules.decisions import Decision
from pbem.rules.decisions import heroes as ask
from pbem.rules.words import Word
from pbem.view.commander import Look

_BARS = {"move": "hero-routed", "heal": "heal-abroad", "train": "fully-trained"}


def _order_for(decision: Decision[Any], orders: Orders) -> HeroOrder:
    return next((order for order in orders.hero if order.name == decision.about), HeroOrder(""))


def _instead(option: object, wish: Wish) -> Wish:
    """An order that cannot be followed wastes the chance; no default stands in for it."""
    return wish._replace(options=[option], source="rules")


def _next(decision: ask.NextHero, orders: Orders, look: Look) -> Wish:
    return listed(decision, [order.name for order in orders.hero], "hero")._replace(source="rules")


def _task(decision: ask.SetTask, orders: Orders, look: Look) -> Wish:
    if not (task := _order_for(decision, orders).task):
        return SILENCE
    if task in decision.options:
        return Wish([task], "hero.do", "rules" if task == "move" else "orders")
    return _instead("rest", unmet("hero.do", [decision.subject], _BARS[task]))


def _move(decision: ask.MoveHero, orders: Orders, look: Look) -> Wish:
    if (to := _order_for(decision, orders).to or decision.area) in decision.options:
        return Wish([to], "hero.to")
    return _instead(None, unmet("hero.to", [decision.subject, Word("area", to)], "out-of-reach"))


def _venture(decision: ask.Venture, orders: Orders, look: Look) -> Wish:
    order = _order_for(decision, orders)
    if not order.venture:
        return SILENCE
    named = order.target if order.venture == "duel" else order.quest
    fitting = [o for o in decision.options if o and o[0] == order.venture and named in ("", o[1])]
    if fitting:
        return Wish(fitting, "hero.then")
    return _instead(None, unmet("hero.then", [decision.subject], f"no-{order.venture}-there"))


def _train(decision: ask.Train, orders: Orders, look: Look) -> Wish:
    lessons = _order_for(decision, orders).train
    is_twice = len(lessons) == 1 and lessons[0] in decision.options
    lessons = lessons * 2 if is_twice else lessons
    if decision.by_card or decision.points >= len(lessons):
        return SILENCE
    if (which := lessons[decision.points]) in decision.options:
        return Wish([which], "hero.train")
    return _instead(
        None, unmet("hero.train", [decision.subject, Word("attribute", which)], "fully-trained")
    )


def _retreat(decision: ask.HeroRetreat, orders: Orders, look: Look) -> Wish:
    refuges = _order_for(decision, orders).retreat_to
    return among(decision, refuges, "hero.retreat_to", lambda _: "not-one-step")


ANSWERS: dict[type, Callable[[Any, Orders, Look], Wish]] = {
    ask.NextHero: _next,
    ask.SetTask: _task,
    ask.MoveHero: _move,
    ask.Venture: _venture,
    ask.Train: _train,
    ask.HeroRetreat: _retreat,
}
