"""The position as it will stand when the order cards are turned up, if nobody orders otherwise."""

from pbem.advice.defaults import Defaults
from pbem.engine.game import Game
from pbem.engine.season_cards import resolve_event
from pbem.engine.views import view_of
from pbem.engine.year import season_effect
from pbem.forecast.imagining import glance, imagined
from pbem.orders.answering.commander import OrdersCommander
from pbem.rules.position import WILD
from pbem.view.commander import Commander
from pbem.view.view import View

_SEED = b"coming"


class _Hunger(Game):
    """It asks about each unit in turn, and the answers need only the board."""

    def look(self, player: str) -> View:
        return glance(self.position, player)


def coming(view: View) -> View:
    """After the event's default and winter's hunger. A bid is left out, since anyone may win it."""
    position = imagined(view)
    commanders: dict[str, Commander] = {name: Defaults() for name in (*position.players, WILD)}
    if view.viewer in view.players:
        commanders[view.viewer] = OrdersCommander(None, view.me.standing)
    game = Game(position, _SEED, position.next_turn, commanders)
    if view.season_card and not view.pack.seasons[view.season_card].bid:
        resolve_event(game)
    events = game.events
    if view.season == "winter":
        season_effect(hunger := _Hunger(position, _SEED, position.next_turn, commanders))
        events = events + hunger.events
    return view_of(position, view.viewer, events)
