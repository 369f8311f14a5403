"""Plays one season from typed orders, in memory: to its end, or to a question."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from pbem.advice.defaults import Defaults, Judge, judged
from pbem.engine.game import Game
from pbem.engine.season import Turn, play_season
from pbem.engine.views import view_of
from pbem.orders.answering.commander import OrdersCommander
from pbem.orders.model import Orders
from pbem.orders.revising import as_table, revised
from pbem.orders.unused import unused_orders
from pbem.reading.tables import copied
from pbem.rules.events import EVERYONE, Event, event_of
from pbem.rules.events.realm import Absent, Message
from pbem.rules.position import WILD, Position
from pbem.rules.questions import Question, kinds_in
from pbem.view.commander import Commander
from pbem.view.view import View


class Answers(NamedTuple):
    """What has come of the season's questions so far."""

    given: Mapping[int, Mapping[str, Orders]] = {}
    """By question and player. Silence keeps the orders as they were."""
    closed: int = 0
    """The last question that has been put."""
    people: Collection[str] = ()
    """Those for whom a later one stops the season."""
    at_once: Callable[[View], Orders | None] = lambda _: None
    """A bot's answer, for which the season does not stop."""


class Stopped(Exception):
    """The season so far. To go on, play it again with one more answer."""

    def __init__(self, question: Question, so_far: Turn, orders: Mapping[str, Orders]) -> None:
        self.question, self.so_far = question, so_far
        self.orders = orders
        """Of those who are asked, as they stand."""


def play_turn(
    position: Position,
    seed: bytes,
    orders: Mapping[str, Orders],
    absent: Sequence[str] = (),
    judge: Judge = judged,
    answers: Answers = Answers(),  # noqa: B008 - it is immutable
) -> Turn:
    """`absent` are those whose orders the steward has written."""
    table = _Table(position, orders, judge, answers)
    table.opening = [event_of(Absent(name), "Y1", "orders", [EVERYONE]) for name in absent]
    commanders: dict[str, Commander] = {WILD: Defaults(judge), **table.commanders}
    after, events = play_season(table.position, seed, commanders, table.on_stop)
    events[:0] = table.opening
    for name in position.players:
        if name in orders:
            unused = unused_orders(table.orders[name], view_of(after, name, events))
            events += [event_of(fact, "Y1", "orders", [name]) for fact in unused]
    return Turn(after, events + _messages(table.orders, list(position.players)))


class _Table:
    """Each player's orders as they stand, and the commander who follows them."""

    def __init__(
        self, position: Position, orders: Mapping[str, Orders], judge: Judge, answers: Answers
    ) -> None:
        players = dict(position.players)
        for name, given in orders.items():
            standing = players[name].standing.updated(given.standing)
            players[name] = replace(players[name], standing=standing)
        self.position = replace(position, players=players)
        self.commanders = {
            name: OrdersCommander(orders.get(name), player.standing, judge)
            for name, player in players.items()
        }
        self.opening: list[Event] = []
        self._answers = answers

    @property
    def orders(self) -> dict[str, Orders]:
        return {name: given for name, each in self.commanders.items() if (given := each.orders)}

    def on_stop(self, question: Question, game: Game) -> None:
        given = self._answers.given.get(question.number, {})
        for name in filter(self.orders.__contains__, question.players):
            if answer := given.get(name) or self._answers.at_once(self._view(name, question, game)):
                self._revise(name, answer, question, game)
        asked = [name for name in question.players if self._wants(name, question, game)]
        if asked and question.number > self._answers.closed:
            so_far = Turn(copied(game.position), self.opening + game.events)
            raise Stopped(question, so_far, {name: self.orders[name] for name in asked})

    def _view(self, name: str, question: Question, game: Game) -> View:
        view = view_of(game.position, name, self.opening + game.events)
        view.question, view.orders = question, as_table(self.orders[name])
        return view

    def _revise(self, name: str, answer: Orders, question: Question, game: Game) -> None:
        orders = revised(self.orders[name], answer, question, game.pack)
        player = game.players[name]
        player.standing = player.standing.updated(answer.standing)
        self.commanders[name].revise(orders, player.standing, question.is_about_the_card)

    def _wants(self, name: str, question: Question, game: Game) -> bool:
        if name not in self._answers.people:
            return False
        waived = game.players[name].standing.updated(self.orders[name].this_season).waive
        return question.kind not in kinds_in(waived or ())


def _messages(orders: Mapping[str, Orders], seats: list[str]) -> list[Event]:
    """Nobody else is told of a private message, or that there was one."""
    events = []
    for sender in filter(orders.__contains__, seats):
        for message in orders[sender].message:
            to = [EVERYONE] if EVERYONE in message.to else [p for p in seats if p in message.to]
            audience = to if EVERYONE in to else [p for p in seats if p in (sender, *to)]
            if to:  # or else it was for the moderator, who has had it
                fact = Message(sender, to, message.text)
                events.append(event_of(fact, "Y1", "messages", audience))
    return events
