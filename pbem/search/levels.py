"""The four bots, by name."""

from pbem.bots.general.command import general_orders
from pbem.bots.random_bot import random_orders
from pbem.bots.steward import steward_orders
from pbem.orders.revising import offered_for_change
from pbem.orders.writing import Table
from pbem.rules.chance import Stream, derive
from pbem.view.view import View


def heading_of(view: View) -> Table:
    return {key: value for key, value in view.heading.items() if value}


def bot_orders(view: View, level: str, playouts: int = 0) -> Table:
    """The same view always gives the same orders. `playouts` overrides a strategist's budget."""
    heading = heading_of(view)
    if level == "random":
        # The key is the one secret of a view that differs from game to game.
        chance = Stream(derive(view.key.encode(), view.viewer, *view.occasion.values()))
        return heading | random_orders(view, chance)
    if level == "strategist" and not view.setup_step:
        from pbem.search import strategist  # the other levels need no engine

        return heading | strategist.strategist_orders(view, playouts or strategist.PLAYOUTS)
    if view.question:  # a general and a steward plan a season once
        return heading | offered_for_change(view)
    return heading | (steward_orders(view) if level == "steward" else general_orders(view))
