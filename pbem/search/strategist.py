"""Tries each plan against likely replies, and orders the one that leaves the best chance to win."""

from pbem.advice.foresight import after_the_event, after_the_starfall
from pbem.bots.general.errands import having_paid
from pbem.engine.areas import retreat
from pbem.orders.revising import offered_for_change
from pbem.orders.writing import WHY, Table
from pbem.rules.aims import payable_choices
from pbem.rules.measures import affected_by
from pbem.rules.order_cards import CARDS
from pbem.rules.questions import Question
from pbem.search.attacks import Informed
from pbem.search.bidding import bid
from pbem.search.guessing import known_tokens
from pbem.search.plans import Planner
from pbem.search.playout import Playout, as_orders
from pbem.search.questing import hero_orders
from pbem.search.racing import Race
from pbem.search.tactics import battle_tactics, other_tactics
from pbem.search.value import Weights, weights_in
from pbem.search.worlds import Worlds, opened
from pbem.text import bot_reasons as reasons
from pbem.text.grammar import paragraph
from pbem.view.planning import as_planned, cards_open
from pbem.view.view import View

PLAYOUTS = 120
"""Its budget for a season's orders. It stops sooner if one plan is clearly best."""
_PLAYOUTS_TO_A_DEAL = 40
_FINALISTS = 4


def strategist_orders(view: View, playouts: int = PLAYOUTS, weights: Weights = ()) -> Table:
    return _Strategist(view, playouts, weights or weights_in()).orders()


class _Strategist:
    def __init__(self, view: View, playouts: int, weights: Weights) -> None:
        self.view, self.me, self.playouts = view, view.viewer, playouts
        self.tokens = known_tokens(view)
        self.deals = max(1, playouts // _PLAYOUTS_TO_A_DEAL)
        self.worlds = Worlds(view, self.tokens, weights, self.deals)

    def orders(self) -> Table:
        view, question = self.view, self.view.question
        if question and not question.is_about_the_card:
            return self._answer(question)
        if question:
            return self._card(self._planner(as_planned(view)), {})
        ahead = after_the_starfall(after_the_event(view, self.me))
        planner = self._planner(ahead)
        opening = self._opening(planner)
        if paid := opening.get("event", {}).get("bid", 0):
            planner = self._planner(having_paid(ahead, paid))
        return self._card(planner, opening)

    def _planner(self, view: View) -> Planner:
        return Planner(Informed(view, self.tokens), cards_open(self.view), min(3, self.deals))

    def _opening(self, planner: Planner) -> Table:
        """The orders for all that comes before the cards."""
        view, position = self.view, self.worlds.first
        table: Table = {"card": CARDS[0], "this-season": planner.hiding(set())}
        if view.season == "summer":
            table["hero"] = hero_orders(position, self.me)
            table["tactic"] = other_tactics(
                planner.survey, "summer", lambda some: self._opened(table | {"tactic": some})
            )
        event = view.pack.seasons.get(view.season_card)
        if event and event.bid:
            table["event"] = bid(self.worlds, self.me, as_orders(table, position))
        elif event and event.choices and self.me in affected_by(view, event):
            choices = payable_choices(view, self.me, event)
            table = self._best([table | {"event": {"choice": each}} for each in choices])
        if view.season == "autumn":
            table = self._best(
                [table | {"standing": {"autumn": g}} for g in ("influence", "tactics")]
            )
        return table

    def _best(self, openings: list[Table]) -> Table:
        return max(openings, key=self._opened)

    def _opened(self, table: Table) -> float:
        position = self.worlds.first
        orders = {self.me: as_orders(table, position)}
        return self.worlds.judged(opened(position, b"opening", orders))

    def _card(self, planner: Planner, opening: Table) -> Table:
        worlds, plans = self.worlds, planner.plans()
        worlds.open_with(as_orders({"card": CARDS[0]} | opening, worlds.first))
        extra = opening.get("tactic", []) + other_tactics(
            planner.survey,
            "order",
            lambda some: worlds.alone(0, as_orders(_with(plans[0].table, some), worlds.first)),
        )
        tables = [_with(plan.table, extra) for plan in plans]
        orders = [as_orders(table, worlds.first) for table in tables]
        race = Race([plan.is_gamble for plan in plans])
        for_the_heat = min(self.playouts, _PLAYOUTS_TO_A_DEAL + self.playouts // 4)
        race.heat(lambda plan, world: worlds.alone(world, orders[plan]), for_the_heat)
        if plans[1:] and self.playouts > for_the_heat:
            race.final(
                lambda plan, world: worlds.in_company(world, orders[plan]),
                self.playouts,
                _FINALISTS,
                self.deals,
            )
        table, percent = tables[race.leader], round(100 * race.chance)
        verdict = reasons.SEARCHED(plans=len(plans), seasons=race.playouts, percent=percent)
        why = paragraph(table.get(WHY, ""), verdict)
        return {WHY: why} | opening | table | {WHY: why}

    def _answer(self, question: Question) -> Table:
        """About a rune, a defence or a retreat."""
        planner, standing = self._planner(as_planned(self.view)), offered_for_change(self.view)
        if question.kind == "rune":
            return {"this-season": planner.hiding(set())}
        if question.attacker:
            return standing | {"tactic": battle_tactics(planner.survey)}
        return {"this-season": {"retreat_to": [max(question.refuges, key=self._after_retreat)]}}

    def _after_retreat(self, refuge: str) -> float:
        position, question = self.worlds.first, self.view.question
        assert question
        orders = as_orders({"card": CARDS[0], "this-season": {"retreat_to": [refuge]}}, position)
        game = Playout(position, b"retreat", {self.me: orders})
        retreat(game, self.me, question.area, question.units.copy())
        return self.worlds.judged(game.position)


def _with(plan: Table, tactics: list[Table]) -> Table:
    return plan | {"tactic": [*plan["tactic"], *tactics]}
