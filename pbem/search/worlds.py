"""Guesses at the truth, each with likely orders for the rivals."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from pbem.advice.rune_tokens import Tokens
from pbem.bots.general.command import Staff, general_orders
from pbem.bots.survey import Survey
from pbem.engine.season import Revealed, before_the_cards, play_out
from pbem.engine.victory import GameOver
from pbem.engine.views import view_of
from pbem.orders.model import Orders
from pbem.orders.writing import Table
from pbem.rules.chance import Stream, derive
from pbem.rules.control import turn_order
from pbem.rules.order_cards import Card, has_supremacy, in_hand
from pbem.rules.position import Position
from pbem.search.attacks import Bold, Raiders
from pbem.search.guessing import guessed
from pbem.search.playout import Playout, as_orders
from pbem.search.value import Weights, chances
from pbem.view.view import View

_TEMPTING = 0.45
"""The chance of a real rune for which a bold rival attacks with everyone."""


class World(NamedTuple):
    position: Position
    seed: bytes
    replies: dict[str, Orders]


class Worlds:
    """Every plan meets the same ones, so that luck does not choose between plans."""

    def __init__(self, view: View, tokens: Tokens, weights: Weights, minds: int) -> None:
        """`minds` is how many sets of replies are worked out; the worlds take them in turn."""
        self._view, self._tokens, self._weights, self._minds = view, tokens, weights, minds
        self._key = derive(view.key.encode(), "strategist", view.viewer, *view.occasion.values())
        self._replies: list[dict[str, Orders]] = []
        self._at_reveal: list[World] = []

    @cached_property
    def first(self) -> Position:
        return self._guess(0)

    def at_reveal(self, number: int, opening: Orders) -> World:
        """With the event and the season's effect behind it, as `opening` has ordered them."""
        while len(self._at_reveal) <= number:
            count = len(self._at_reveal)
            position, seed = self._guess(count) if count else self.first, derive(self._key, count)
            if count < self._minds:
                self._replies.append(dict(self._reply(position, is_bold=count % 2 == 0)))
            replies = self._replies[count % self._minds]
            if not self._view.question:
                position = opened(position, seed, replies | {self._view.viewer: opening})
            self._at_reveal.append(World(position, derive(seed, "cards"), replies))
        return self._at_reveal[number]

    def outcome(self, world: World, orders: Orders) -> float:
        """The chance of winning once the season is over."""
        position, me = world.position, self._view.viewer
        if not position.winner:
            game = Playout(position, world.seed, world.replies | {me: orders})
            position = play_out(game, from_the_reveal=True, unplayed=self._unplayed).position
        return self.judged(position)

    def judged(self, position: Position) -> float:
        return chances(position, self._weights).get(self._view.viewer, 0.0)

    @cached_property
    def _unplayed(self) -> Revealed | None:
        view = self._view
        if not (view.question and view.question.is_revealed):
            return None
        order = turn_order(view)
        return [(name, view.players[name].played[-1]) for name in order[order.index(view.viewer) :]]

    def _guess(self, number: int) -> Position:
        return guessed(self._view, self._tokens, Stream(derive(self._key, "guess", number)))

    def _reply(self, position: Position, is_bold: bool) -> Iterator[tuple[str, Orders]]:
        revealed = dict(self._unplayed or ())
        for name in revealed or position.in_play:
            if name != self._view.viewer:
                view = view_of(position, name)
                table = _with_card(view, revealed[name]) if revealed else general_orders(view)
                table |= _raid(view) if is_bold and not revealed else {}
                yield name, as_orders(table, position)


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
        **Staff(Survey(view)).schemes[card](has_supremacy(card, view.me.played)).tables,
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
