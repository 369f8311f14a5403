"""Answers one player's decisions: from the orders, else the standing orders, else by default."""

from typing import Any, TypeVar

from pbem.advice.defaults import Judge, judged
from pbem.orders.answering import card_orders, hero_orders, season_orders
from pbem.orders.answering.conditions import unmet_conditions
from pbem.orders.answering.march_orders import Marches
from pbem.orders.answering.preferences import preferred, preferred_for_wild
from pbem.orders.answering.tactic_orders import Tactician
from pbem.orders.answering.wishes import SILENCE, Wish
from pbem.orders.model import SECOND_CARD, Orders
from pbem.rules.decisions import Decision
from pbem.rules.decisions.cards import Aim, PlayTactic
from pbem.rules.decisions.realm import ChooseCard
from pbem.rules.decisions.units import ChooseMarch, StayBehind
from pbem.rules.events.orders import SecondCardPlayed, Unmet
from pbem.rules.position import WILD
from pbem.rules.standing import Preferences, Standing
from pbem.view.commander import Answer, Look, Source

T = TypeVar("T")
_TABLES = card_orders.ANSWERS | season_orders.ANSWERS


class OrdersCommander:
    """Serves for one season. With no orders, it plays a cautious card and does not march."""

    def __init__(self, orders: Orders | None, standing: Standing, judge: Judge = judged) -> None:
        self._orders, self._judge = orders, judge
        self._marches = Marches(orders.march if orders else [], judge)
        self._errands = hero_orders.Errands(orders.hero if orders else [])
        self._tactician = Tactician()
        self._prefer(standing)

    @property
    def orders(self) -> Orders | None:
        """From the reveal on, they have only the card that is played."""
        return self._orders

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
        if decision.player == WILD:
            layers: list[tuple[Standing, Source]] = [(self._this_season, "orders")]
            return preferred_for_wild(decision, [*layers, (self._standing, "standing")])
        if isinstance(decision, ChooseCard) and self._orders:
            return self._card(self._orders, look)
        if isinstance(decision, ChooseMarch):
            return self._marches.next(decision, look)
        if isinstance(decision, PlayTactic):
            return self._tactician.play(decision, look)
        if isinstance(decision, Aim) and self._tactician.is_playing:
            return self._tactician.aim(decision, look)
        wish = SILENCE
        if isinstance(decision, hero_orders.DECISIONS):
            wish = self._errands.wish(decision, look)
        elif self._orders and (consult := _TABLES.get(type(decision))):
            wish = consult(decision, self._orders, look)
        if wish.options:
            return wish
        liked = preferred(decision, self._layers(decision))
        return liked._replace(notes=wish.notes) if wish.notes else liked

    def _card(self, orders: Orders, look: Look) -> Wish:
        self._orders = orders.with_first_card()
        if not (second := orders.second_card):
            return Wish([orders.card], "card")
        if failed := unmet_conditions(second.if_, look, SECOND_CARD, second.card):
            return Wish([orders.card], "card", notes=failed)
        self._orders, self._marches = orders.with_second_card(), Marches(second.march, self._judge)
        return Wish([second.card], "card", "rules", [SecondCardPlayed(second.card, orders.card)])

    def _layers(self, decision: Decision[Any]) -> list[tuple[Preferences, Source]]:
        march = self._marches.under_way
        if isinstance(decision, StayBehind) and self._orders:
            # Strategize settles room only after every step has been proposed.
            march = self._orders.march[decision.march.number - 1]
        layers: list[tuple[Preferences, Source]] = [(march, "orders")] if march else []
        return [*layers, (self._this_season, "orders"), (self._standing, "standing")]
