"""Plays one season from typed orders, in memory."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from pbem.advice.defaults import Defaults, Judge, judged
from pbem.engine.season import Turn, play_season
from pbem.engine.views import view_of
from pbem.orders.answering.commander import OrdersCommander
from pbem.orders.model import Orders
from pbem.orders.unused import unused_orders
from pbem.rules.events import EVERYONE, Event, event_of
from pbem.rules.events.realm import Absent, Message
from pbem.rules.position import WILD, Position
from pbem.view.commander import Commander


def play_turn(
    position: Position,
    seed: bytes,
    orders: Mapping[str, Orders],
    absent: Sequence[str] = (),
    judge: Judge = judged,
) -> Turn:
    """`absent` are those whose orders the steward has written."""
    players = dict(position.players)
    for name, given in orders.items():
        players[name] = replace(
            players[name], standing=players[name].standing.updated(given.standing)
        )
    commanders: dict[str, Commander] = {WILD: Defaults(judge)}
    for name, player in players.items():
        commanders[name] = OrdersCommander(orders.get(name), player.standing, judge)
    after, events = play_season(replace(position, players=players), seed, commanders)
    events[:0] = [event_of(Absent(name), "Y1", "orders", [EVERYONE]) for name in absent]
    for name in players:
        if name in orders:
            unused = unused_orders(orders[name], view_of(after, name, events))
            events += [event_of(fact, "Y1", "orders", [name]) for fact in unused]
    return Turn(after, events + _messages(orders, list(players)))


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
