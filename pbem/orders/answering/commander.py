"""Answers one player's decisions: from the orders, else the standing orders, else by default."""

from typing import Any, TypeVar

from pbem.advice.defaults import Judge, judged
from pbem.orders.answering import card_orders, hero_orders, season_orders
from pbem.orders.answering.march_orders import Marches
from pbem.orders.answering.preferences import preferred
from pbem.orders.answering.tactic_orders import Tactician
from pbem.orders.answering.wishes import SILENCE, Wish
from pbem.orders.model import Orders
from pbem.rules.decisions import Decision
from pbem.rules.decisions.cards import Aim, PlayTactic
from pbem.rules.decisions.units import ChooseMarch, StayBehind
from pbem.rules.events.orders import Unmet
from pbem.rules.standing import Preferences, Standing
from pbem.view.commander import Answer, Look, Source

T = TypeVar("T")
_TABLES = card_orders.ANSWERS | hero_orders.ANSWERS | season_orders.ANSWERS


class OrdersCommander:
    """Serves for one season. With no orders, it plays a cautious card and does not march."""

    def __init__(self, orders: Orders | None, standing: Standing, judge: Judge = judged) -> None:
        self._orders, self._judge = orders, judge
        self._marches = Marches(orders.march if orders else [], judge)
        self._tactician = Tactician()
        self._prefer(standing)

    def revise(self, orders: Orders, standing: Standing, with_marches: bool) -> None:
        """At a question. Marches that have begun are not `with_marches`."""
        self._orders = orders
        if with_marches:
            self._marches = Marches(orders.march, self._judge)
        self._prefer(standing)

    def _prefer(self, standing: Standing) -> None:
        orders = self._orders
        self._this_season = orders.this_season if orders else Standing()
        self._standing = standing.updated(self._this_season)
        self._tactician.instruct(orders.tactic if orders else [], self._standing.tactic or [])

    def answer(self, decision: Decision[T], look: Look) -> Answer[T]:
        wish = self._wish(decision, look)
        if not wish.options:
            value = self._judge(decision, decision.options, look)
            failed = next((note.key for note in wish.notes if isinstance(note, Unmet)), "")
            return Answer(value, "default", failed, wish.notes)
        value = self._judge(decision, wish.options, look)
        return Answer(value, wish.source, wish.key, wish.notes)

    def _wish(self, decision: Decision[Any], look: Look) -> Wish:
        if isinstance(decision, ChooseMarch):
            return self._marches.next(decision, look)
        if isinstance(decision, PlayTactic):
            return self._tactician.play(decision, look)
        if isinstance(decision, Aim) and self._tactician.is_playing:
            return self._tactician.aim(decision, look)
        wish = SILENCE
        if self._orders and (consult := _TABLES.get(type(decision))):
            wish = consult(decision, self._orders, look)
        if wish.options:
            return wish
        return preferred(decision, self._layers(decision))._replace(notes=wish.notes)

    def _layers(self, decision: Decision[Any]) -> list[tuple[Preferences, Source]]:
        march = self._marches.under_way
        if isinstance(decision, StayBehind) and self._orders:
            # Strategize settles room only after every step has been proposed.
            march = self._orders.march[decision.march.number - 1]
        layers: list[tuple[Preferences, Source]] = [(march, "orders")] if march else []
        return [*layers, (self._this_season, "orders"), (self._standing, "standing")]
