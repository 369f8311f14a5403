"""The position as it will stand when the order cards are turned up, if nobody orders otherwise."""

from pbem.advice.defaults import Defaults
from pbem.engine.game import Game
from pbem.engine.season_cards import resolve_event
from pbem.engine.views import view_of
from pbem.engine.year import season_effect
from pbem.forecast.imagining import imagined
from pbem.orders.answering.commander import OrdersCommander
from pbem.rules.position import WILD
from pbem.view.commander import Commander
from pbem.view.view import View

_SEED = b"coming"


def coming(view: View) -> View:
    """After the event's default and winter's hunger. A bid is left out, since anyone may win it."""
    position = imagined(view)
    commanders: dict[str, Commander] = {name: Defaults() for name in (*position.players, WILD)}
    commanders[view.viewer] = OrdersCommander(None, view.me.standing)
    game = Game(position, _SEED, position.next_turn, commanders)
    if view.season_card and not view.pack.seasons[view.season_card].bid:
        resolve_event(game)
    if view.season == "winter":
        season_effect(game)
    return view_of(position, view.viewer, game.events)
