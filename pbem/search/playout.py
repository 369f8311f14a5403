"""A season on the real engine, with no order file, view or event."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, TypeVar

from pbem.advice.defaults import Defaults
from pbem.engine.game import Game
from pbem.forecast.imagining import glance
from pbem.orders.answering.commander import OrdersCommander
from pbem.orders.model import Orders
from pbem.orders.writing import Table, bare
from pbem.reading.document import Document
from pbem.reading.tables import convert
from pbem.rules.decisions import Decision
from pbem.rules.decisions.realm import HideToken
from pbem.rules.decisions.units import ChooseMarch
from pbem.rules.events import Fact
from pbem.rules.position import WILD, Position
from pbem.view.commander import Commander
from pbem.view.view import View

T = TypeVar("T")
_UNORDERED = Defaults()


class Playout(Game):
    """It plays on a copy of the position."""

    keeps_record = False

    def __init__(self, position: Position, seed: bytes, orders: Mapping[str, Orders]) -> None:
        position, commanders = copy_of(position), dict[str, Commander]({WILD: _UNORDERED})
        for name, player in position.players.items():
            given = orders.get(name)
            commanders[name] = OrdersCommander(given, player.standing) if given else _UNORDERED
        super().__init__(position, seed, position.next_turn, commanders)
        self._glances: dict[str, View] = {}

    def tell(self, rule: str, fact: Fact) -> None:
        pass

    def whisper(self, player: str, rule: str, fact: Fact) -> None:
        pass

    def ask(self, decision: Decision[T], rule: str = "") -> T:
        if len(decision.options) == 1 and not isinstance(decision, ChooseMarch):
            return decision.options[0]
        player = decision.player
        if isinstance(decision, HideToken):  # the default takes as long as a whole season
            return min(decision.options, key=lambda code: self.areas[code].owner != player)  # type: ignore[return-value]
        return self._commanders[player].answer(decision, lambda: self._glance(player)).value

    def _glance(self, player: str) -> View:
        if player not in self._glances:
            self._glances[player] = glance(self.position, player)
        return self._glances[player]


def as_orders(table: Table, position: Position) -> Orders:
    data = {"turn": position.next_turn, **bare(table)}
    return convert(Orders, data, Document("", data).locate, position.lexicon)


def copy_of(position: Position) -> Position:
    """Of just what a season can change. It is a fifth of a playout's time, so it is spelt out."""
    after = _twin(position)
    after.players = {
        name: _twin(
            player, "dials", "played", "titles", "deeds", "boons", "tactics", "quests", "seen"
        )
        for name, player in position.players.items()
    }
    after.areas = {
        code: _twin(area, "units", "routed", "activated") for code, area in position.areas.items()
    }
    after.heroes = {
        name: _twin(hero, "trained", "shown", "rewards") for name, hero in position.heroes.items()
    }
    after.decks = _twin(position.decks, *vars(position.decks))
    after.discards = _twin(position.discards, *vars(position.discards))
    return after


def _twin(table: T, *own: str) -> T:
    """It shares all its parts but these."""
    twin = object.__new__(type(table))
    twin.__dict__ = parts = vars(table).copy()
    for name in own:
        part: Any = parts[name]
        if type(part) is Counter:
            parts[name] = Counter.__new__(Counter)
            dict.update(parts[name], part)  # `Counter.copy` takes five times as long
        else:
            parts[name] = part.copy()
    return twin
