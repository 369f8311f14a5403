"""Guesses at the truth, each with likely orders for the rivals."""

from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property

from pbem.advice.rune_tokens import Tokens
from pbem.bots.general import errands
from pbem.bots.general.command import Staff, general_orders
from pbem.bots.survey import Survey
from pbem.engine.season import Revealed, before_the_cards, play_out
from pbem.engine.victory import GameOver
from pbem.engine.views import view_of
from pbem.orders.model import Orders
from pbem.orders.writing import Table
from pbem.rules.chance import Stream, derive
from pbem.rules.control import turn_order
from pbem.rules.order_cards import CARDS, Card, has_supremacy, in_hand
from pbem.rules.position import Position
from pbem.search.attacks import Bold, Raiders
from pbem.search.guessing import guessed, turn_tokens
from pbem.search.playout import Playout, as_orders, copy_of
from pbem.search.value import Weights, chances
from pbem.view.view import View

_TEMPTING = 0.45
"""The chance of a real rune for which a bold rival attacks with everyone."""
_GUESSES_AT_RUNES = 20
_DOUBT = 0.02
"""No lead is as good as a win, and no plight as bad as a loss."""


class Worlds:
    """Every plan meets the same ones, so that luck does not choose between plans.

    A *deal* is a guess at every hidden card. The worlds take the deals in turn, each with its own
    fate deck and rune tokens.
    """

    def __init__(self, view: View, tokens: Tokens, weights: Weights, deals: int) -> None:
        self._view, self._tokens, self._weights, self._deals = view, tokens, weights, deals
        self._key = derive(view.key.encode(), "strategist", view.viewer, *view.occasion.values())
        self._dealt, self._world, self._replies = (
            cache(self._deal),
            cache(self._turn),
            cache(self._reply),
        )
        self._opening: dict[str, Orders] = {}

    @cached_property
    def first(self) -> Position:
        return self._guess(0)

    def open_with(self, orders: Orders) -> None:
        """The player's orders for all that comes before the cards."""
        self._opening = {self._view.viewer: orders}

    def alone(self, number: int, orders: Orders) -> float:
        """The chance of winning after the season, if no rival does anything in it."""
        me = self._view.viewer
        return self._outcome(number, {me: orders}, [(me, orders.card)])

    def in_company(self, number: int, orders: Orders) -> float:
        everyone = self._replies(number % self._deals) | {self._view.viewer: orders}
        return self._outcome(number, everyone, self._unplayed)

    def one_short(self, player: str) -> float:
        """The chance that the player lacks just one rune."""
        position, chance = copy_of(self.first), Stream(derive(self._key, "race", player))
        times = 0
        for _ in range(_GUESSES_AT_RUNES):
            turn_tokens(position, self._view, self._tokens, chance)
            times += position.runes(player) + 1 >= position.rules.runes_to_win
        return times / _GUESSES_AT_RUNES

    def judged(self, position: Position) -> float:
        chance = chances(position, self._weights).get(self._view.viewer, 0.0)
        return chance if position.winner else _DOUBT + (1 - 2 * _DOUBT) * chance

    def _outcome(self, number: int, orders: dict[str, Orders], cards: Revealed | None) -> float:
        if not (position := self._world(number)).winner:
            game = Playout(position, derive(self._key, "cards", number), orders)
            for name, card in cards if cards and not self._unplayed else ():
                game.players[name].played.append(card)
            position = play_out(game, from_the_reveal=True, unplayed=cards).position
        return self.judged(position)

    @cached_property
    def _unplayed(self) -> Revealed | None:
        view = self._view
        if not (view.question and view.question.is_revealed):
            return None
        order = turn_order(view)
        return [(name, view.players[name].played[-1]) for name in order[order.index(view.viewer) :]]

    def _guess(self, number: int) -> Position:
        return guessed(self._view, self._tokens, Stream(derive(self._key, "deal", number)))

    def _deal(self, number: int) -> Position:
        """At the reveal."""
        position = self._guess(number) if number else self.first
        if self._view.question:
            return position
        orders, event = dict(self._opening), position.pack.seasons.get(position.season_card)
        for name in position.in_play if event and event.bid else ():
            bid = {"card": CARDS[0], "event": errands.event(view_of(position, name))}
            orders.setdefault(name, as_orders(bid, position))
        return opened(position, derive(self._key, "opening", number), orders)

    def _turn(self, number: int) -> Position:
        position = self._dealt(number % self._deals)
        if number >= self._deals and not position.winner:
            chance, position = Stream(derive(self._key, "world", number)), copy_of(position)
            position.decks.fate[:] = chance.shuffled(position.decks.fate)
            turn_tokens(position, self._view, self._tokens, chance)
        return position

    def _reply(self, number: int) -> dict[str, Orders]:
        position, revealed, replies = self._dealt(number), dict(self._unplayed or ()), {}
        for name in revealed or position.in_play:
            if name != self._view.viewer:
                view = replace(view_of(position, name), season_card="")
                if revealed:
                    table = _with_card(view, revealed[name])
                else:
                    table = general_orders(view) | ({} if number % 2 else _raid(view))
                replies[name] = as_orders(table, position)
        return replies


def opened(position: Position, seed: bytes, orders: dict[str, Orders]) -> Position:
    game = Playout(position, seed, orders)
    try:
        before_the_cards(game)
    except GameOver as end:
        game.position.winner = end.winner
    return game.position


def _with_card(view: View, card: Card) -> Table:
    return {
        "card": card,
        **Staff(Survey(view)).schemes()[card](has_supremacy(card, view.me.played)).tables,
    }


def _raid(view: View) -> Table:
    """People go for a rune more readily than a general does."""
    with suppress(StopIteration):
        card = next(c for c in ("conquer", "mobilize") if c in in_hand(view.me.played))
        survey = Bold(Survey(view))
        raids = Raiders(survey).all_out(
            card == "conquer" and has_supremacy("conquer", view.me.played)
        )
        if raids and raids[0].value > _TEMPTING:
            return {"card": card, "march": [raids[0].order(survey)]}
    return {}
