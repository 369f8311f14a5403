"""What each season does by itself (Y5 to Y8)."""

from pbem.engine.areas import remove, settle
from pbem.engine.decks import draw_tactics
from pbem.engine.game import Game
from pbem.engine.heroes.powers import use_powers
from pbem.engine.heroes.summer import lead_heroes
from pbem.engine.season_cards import draw_season_card
from pbem.reading.tables import counter
from pbem.rules.control import turn_order
from pbem.rules.decisions.realm import TakeAutumn
from pbem.rules.decisions.units import Starve
from pbem.rules.economy import AUTUMN_INFLUENCE, rations
from pbem.rules.events.realm import SeasonEffect, Starved


def open_season(game: Game) -> None:
    """Y2: what is done before the players are asked for orders."""
    draw_season_card(game)
    if game.position.season != "spring":
        return
    for player in game.players.values():
        player.played = []
    for area in game.areas.values():
        area.units, area.routed, area.activated = area.everyone, counter(), []
    for hero in game.heroes.values():
        hero.routed = False
    if game.position.year > 1:
        game.cause = "new-year"
        game.tell("Y5", SeasonEffect("spring"))


def close_season(game: Game) -> None:
    position = game.position
    if position.season_card:
        position.discards.seasons.append(position.season_card)
    position.season_card = ""
    for player in game.players.values():
        player.boons = {}


def season_effect(game: Game) -> None:
    game.cause = season = game.position.season
    if season == "autumn":
        game.fate.reshuffle()
    elif season == "winter":
        game.tell("Y8", SeasonEffect(season))
    for player in turn_order(game.position):
        game.acting = player
        use_powers(game, player, season)
        if season == "summer":
            lead_heroes(game, player)
        elif season == "autumn":
            _reap(game, player)
        elif season == "winter":
            _starve(game, player)


def _reap(game: Game, player: str) -> None:
    if game.ask(TakeAutumn(player, ["influence", "tactics"])) == "influence":
        game.gain_influence(player, AUTUMN_INFLUENCE, "Y7")
    else:
        draw_tactics(game, player, 1, "Y7")


def _starve(game: Game, player: str) -> None:
    food, thinned = rations(game.position, player), []
    for code, area in game.position.realm(player).items():
        if starved := Starve.down_to(food, player, code, area.everyone, game.ask):
            remove(area, starved)
            game.tell("Y8", Starved(player, code, starved, food))
            thinned.append(code)
    for code in thinned:
        settle(game, code)
