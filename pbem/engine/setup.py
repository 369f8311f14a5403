"""A new game, by chapter S or from a scenario."""

from collections.abc import Mapping, Sequence
from copy import deepcopy

from pbem.engine.game import Game
from pbem.engine.mapmaking import lay_map
from pbem.engine.season import Turn
from pbem.engine.year import open_season
from pbem.pack.content import City, Land, Pack
from pbem.pack.terms import RESOURCES
from pbem.reading.problems import Refusal
from pbem.rules import realm
from pbem.rules.events.realm import Seated
from pbem.rules.position import Area, Player, Position, Rules, Rune

TILES_EACH = 2
HOME_RUNES: tuple[Rune, ...] = ("real", "real", "decoy")


def new_game(pack: Pack, wishes: Mapping[str, Sequence[str]], rules: Rules, seed: bytes) -> Turn:
    """`wishes` gives each player's factions in order of preference."""
    players: dict[str, Player] = {}
    game = Game(Position(rules=rules, players=players, areas={}, pack=pack), seed, 0, {})
    _fill_decks(game)
    players.update(_seat(game, wishes))
    _lay_map(game)
    for player in players:
        _found_realm(game, player)
    open_season(game)
    return Turn(game.position, game.events)


def from_scenario(scenario: Position, seed: bytes) -> Turn:
    game = Game(deepcopy(scenario), seed, scenario.next_turn - 1, {})
    _fill_decks(game)
    open_season(game)
    return Turn(game.position, [])


def _fill_decks(game: Game) -> None:
    """Below the cards that are listed go the rest of the pack's, shuffled."""
    listed = {*game.position.decks.fate, *game.position.discards.fate}
    rest = [card.number for card in game.pack.fate if card.number not in listed]
    game.position.decks.fate += game.chance("fate").shuffled(rest)


def _seat(game: Game, wishes: Mapping[str, Sequence[str]]) -> dict[str, Player]:
    """S1. A player who has no wish, or none left, takes what nobody asked for."""
    drawn = dict(zip(wishes, game.chance("seats").shuffled(game.pack.destinies), strict=False))
    seats = sorted(wishes, key=drawn.__getitem__)
    free, chosen = game.chance("factions").shuffled(game.pack.factions), {}
    for player in seats:
        if wanted := [faction for faction in wishes[player] if faction in free]:
            chosen[player] = free.pop(free.index(wanted[0]))
    for player in seats:
        if player not in chosen:
            chosen[player] = free.pop()
        game.tell("S1", Seated(player, chosen[player], drawn[player]))
    return {player: Player(chosen[player]) for player in seats}


def _lay_map(game: Game) -> None:
    pack, chance = game.pack, game.chance("map")
    tiles = chance.shuffled(pack.tiles.values())[: TILES_EACH * len(game.players)]
    homes = {player: game.position.faction(player).home for player in game.players}
    lands = lay_map(tiles, list(homes.values()), chance)
    if lands is None:
        cause = "No legal map could be laid from this pack's tiles (S3, S4)."
        raise Refusal.because(cause, "Give the tiles more areas or fewer borders.")
    cities = game.chance("cities").shuffled(pack.cities.values())
    for code in sorted(lands):
        game.areas[code] = _area(lands[code], cities.pop() if lands[code].city else None)
    for player, home in homes.items():
        for code in home:
            game.areas[code].home = game.areas[code].owner = player


def _area(land: Land, city: City | None) -> Area:
    name = city.name if city else land.name
    return Area(
        land.hex, name, land.yields.copy(), dict(land.borders), city, units=land.units.copy()
    )


def _found_realm(game: Game, name: str) -> None:
    """S5, S6 and S8, with their choices made by default (S10)."""
    position, player = game.position, game.players[name]
    player.influence = position.faction(name).influence
    player.dials = realm.harvest(position, name)
    edges = position.board.edges
    home = [game.areas[code] for code in sorted(position.realm(name), key=lambda c: -len(edges[c]))]
    home[0].stronghold = "intact"
    # Spread evenly, so that as few as may be starve in the first winter.
    units = realm.in_supply(position, realm.levy(position, name, RESOURCES))
    for number, unit in enumerate(sorted(units.elements())[: sum(area.room for area in home)]):
        home[number % len(home)].units[unit] += 1
    for area, rune in zip(home, game.chance("runes", name).shuffled(HOME_RUNES), strict=True):
        area.rune = rune
