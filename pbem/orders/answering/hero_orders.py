"""Answers from `[[hero]]` tables."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from pbem.orders.answering.conditions import unmet_conditions
from pbem.orders.answering.wishes import SILENCE, Wish, among, listed, unmet
from pbem.orders.model import HeroOrder
from pbem.rules.decisions import Decision
from pbem.rules.decisions import heroes as ask
from pbem.rules.events import Fact
from pbem.rules.events.orders import HeroPassedOver
from pbem.rules.heroes import hero_reach, tasks, trainable, ventures
from pbem.rules.words import Word
from pbem.view.commander import Look
from pbem.view.view import View

_BARS = {"move": "hero-routed", "heal": "heal-abroad", "train": "fully-trained"}


class Errands:
    """Picks, as each hero's turn comes, the one of its orders that it follows."""

    def __init__(self, orders: Sequence[HeroOrder]) -> None:
        self._orders = orders
        self._followed: dict[str, HeroOrder] = {}

    def wish(self, decision: Decision[Any], look: Look) -> Wish:
        if isinstance(decision, ask.NextHero):
            names = [order.name for order in self._orders]
            return listed(decision, names, "hero")._replace(source="rules")
        name = decision.about
        chain = [order for order in self._orders if order.name == name]
        notes = list(self._pick(chain, decision, look)) if isinstance(decision, ask.SetTask) else []
        order = self._followed.get(name) or next(iter(chain), HeroOrder(name))
        wish = _ANSWERS[type(decision)](decision, order)
        return wish._replace(notes=[*notes, *wish.notes])

    def _pick(self, chain: list[HeroOrder], decision: ask.SetTask, look: Look) -> Iterator[Fact]:
        """The last is followed as far as it can be, like an order that has no fallback."""
        name, is_done = decision.about, False
        self._followed[name] = HeroOrder(name)
        for number, order in enumerate(chain, 1 if len(chain) > 1 else 0):
            if is_done:
                yield HeroPassedOver(name, number, "hero-not-needed")
            elif failed := unmet_conditions(order.if_, look, "hero", name, number):
                yield from failed
            elif order is not chain[-1] and (bar := bar_to_errand(order, look())):
                yield HeroPassedOver(name, number, bar)
            else:
                self._followed[name], is_done = order, True


def bar_to_errand(order: HeroOrder, view: View) -> str:
    """Why the order could not be carried out in full."""
    name, task = order.name, order.task
    if task and task not in tasks(view, name):
        return _BARS[task]
    if task == "train" and not {*order.train} <= {*trainable(view, name)}:
        return _BARS[task]
    if task != "move":
        return ""
    if (to := order.to or view.heroes[name].area) not in hero_reach(view, name):
        return "out-of-reach"
    if order.venture and not _fitting(order, ventures(view, name, to)):
        return f"no-{order.venture}-there"
    return ""


def _fitting(order: HeroOrder, found: Iterable[tuple[str, str] | None]) -> list[tuple[str, str]]:
    named = order.target if order.venture == "duel" else order.quest
    return [each for each in found if each and each[0] == order.venture and named in ("", each[1])]


def _instead(option: object, wish: Wish) -> Wish:
    """An order that cannot be followed wastes the chance; no default stands in for it."""
    return wish._replace(options=[option], source="rules")


def _task(decision: ask.SetTask, order: HeroOrder) -> Wish:
    if not (task := order.task):
        return SILENCE
    if task in decision.options:
        return Wish([task], "hero.do", "rules" if task == "move" else "orders")
    return _instead("rest", unmet("hero.do", [decision.subject], _BARS[task]))


def _move(decision: ask.MoveHero, order: HeroOrder) -> Wish:
    if (to := order.to or decision.area) in decision.options:
        return Wish([to], "hero.to")
    return _instead(None, unmet("hero.to", [decision.subject, Word("area", to)], "out-of-reach"))


def _venture(decision: ask.Venture, order: HeroOrder) -> Wish:
    if not order.venture:
        return SILENCE
    if fitting := _fitting(order, decision.options):
        return Wish(fitting, "hero.then")
    return _instead(None, unmet("hero.then", [decision.subject], f"no-{order.venture}-there"))


def _train(decision: ask.Train, order: HeroOrder) -> Wish:
    lessons = order.train
    is_twice = len(lessons) == 1 and lessons[0] in decision.options
    lessons = lessons * 2 if is_twice else lessons
    if decision.by_card or decision.points >= len(lessons):
        return SILENCE
    if (which := lessons[decision.points]) in decision.options:
        return Wish([which], "hero.train")
    return _instead(
        None, unmet("hero.train", [decision.subject, Word("attribute", which)], "fully-trained")
    )


def _retreat(decision: ask.HeroRetreat, order: HeroOrder) -> Wish:
    return among(decision, order.retreat_to, "hero.retreat_to", lambda _: "not-one-step")


_ANSWERS: dict[type, Callable[[Any, HeroOrder], Wish]] = {
    ask.SetTask: _task,
    ask.MoveHero: _move,
    ask.Venture: _venture,
    ask.Train: _train,
    ask.HeroRetreat: _retreat,
}
DECISIONS = (ask.NextHero, *_ANSWERS)
