"""The adviser: what the strategist would order in a player's place, from their report alone."""

from functools import lru_cache
from typing import Any

from pbem.orders.reader import read_orders
from pbem.orders.writing import bare
from pbem.reading.document import Document
from pbem.reading.tables import plain
from pbem.text.adviser import reasons_for
from pbem.text.voice import Voice
from pbem.view.view import read_view
from pbem.web.throttle import Throttle
from pbem.web.visits import Present, Visit


class Adviser:
    """A search takes seconds, so each is made once, and only a few at a time."""

    def __init__(self) -> None:
        self._asking, self._searching = Throttle(at_once=1), Throttle(at_once=4)
        self._advice = lru_cache(maxsize=256)(self._searched)

    def advice(self, visit: Visit) -> dict[str, Any]:
        with self._asking.turn_of(visit.ticket):
            return self._advice(visit.game, visit.viewer)

    def _searched(self, game: Present, viewer: str) -> dict[str, Any]:
        from pbem.search.levels import bot_orders  # most servers never need this

        name = f"reports/{viewer}/report.json"
        view = read_view(game.folder.whole(game.entry, name), name)
        with self._searching.turn_of("everyone"):
            table = bot_orders(view, "strategist")
        orders = read_orders(Document(viewer, bare(table)), view)
        return {"orders": plain(orders, omit=["key"]), "reasons": reasons_for(table, Voice(view))}


def is_advised(visit: Visit) -> bool:
    """In the set-up, the best answers are on the page already."""
    game = visit.game
    is_asked = visit.viewer in game.save.awaited and not game.entry.is_in_setup
    return game.settings.web.adviser and is_asked
