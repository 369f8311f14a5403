"""The three bots, by name."""

from collections.abc import Callable

from pbem.bots.general.command import general_orders
from pbem.bots.random_bot import random_orders
from pbem.bots.steward import steward_orders
from pbem.orders.revising import offered_for_change
from pbem.orders.writing import Table
from pbem.rules.chance import Stream, derive
from pbem.view.view import View


def _random(view: View) -> Table:
    # The key is the one secret of a view that differs from game to game.
    chance = Stream(derive(view.key.encode(), view.viewer, *view.occasion.values()))
    return random_orders(view, chance)


LEVELS: dict[str, Callable[[View], Table]] = {
    "random": _random,
    "steward": steward_orders,
    "general": general_orders,
}


def bot_orders(view: View, level: str) -> Table:
    """The same view always gives the same orders."""
    heading: Table = {key: value for key, value in view.heading.items() if value}
    if view.question and level != "random":  # these two plan a season once
        return heading | offered_for_change(view)
    return heading | LEVELS[level](view)
