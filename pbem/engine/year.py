"""What each season does by itself (Y5 to Y8)."""

from collections import Counter

from pbem.engine.areas import give_up, remove, settle
from pbem.engine.game import Game
from pbem.rules.control import turn_order
from pbem.rules.decisions import Starve
from pbem.rules.events.realm import SeasonEffect, Starved

AUTUMN_INFLUENCE = 2


def open_season(game: Game) -> None:
    """Y2: what is done before the players are asked for orders."""
    if game.position.season == "spring":
        for player in game.players.values():
            player.played = []
        for area in game.areas.values():
            area.units, area.routed, area.activated = area.everyone, Counter(), []
        if game.position.year > 1:
            game.cause = "spring"
            game.tell("Y5", SeasonEffect("spring"))


def season_effect(game: Game) -> None:
    game.cause = season = game.position.season
    if season == "autumn":
        game.tell("Y7", SeasonEffect(season))
        game.fate.reshuffle()
        for player in turn_order(game.position):
            game.gain_influence(player, AUTUMN_INFLUENCE, "Y7")
    elif season == "winter":
        game.tell("Y8", SeasonEffect(season))
        for player in turn_order(game.position):
            _starve(game, player)


def _starve(game: Game, player: str) -> None:
    food = game.players[player].dials["food"]
    thinned = []
    for code, area in game.position.realm(player).items():
        if starved := give_up(game, Starve, player, code, area.everyone, food):
            remove(area, starved)
            game.tell("Y8", Starved(player, code, starved, food))
            thinned.append(code)
    for code in thinned:
        settle(game, code)
