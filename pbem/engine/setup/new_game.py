"""A new game, by chapter S or from a scenario."""

from collections.abc import Mapping, Sequence

from pbem.engine.decks import draw_heroes, fill_decks
from pbem.engine.game import Game
from pbem.engine.season import Turn
from pbem.engine.setup.mapmaking import lay_map
from pbem.engine.year import open_season
from pbem.pack.content import City, Land, Pack
from pbem.pack.fitness import HEROES_DEALT, QUESTS_EACH
from pbem.pack.terms import RESOURCES
from pbem.reading.problems import Refusal
from pbem.reading.tables import copied
from pbem.rules import economy
from pbem.rules.chance import Stream, derive
from pbem.rules.events.realm import Seated
from pbem.rules.position import MOST_TACTICS, Area, Hero, Player, Position, Rules, Rune

HOME_RUNES: tuple[Rune, ...] = ("real", "real", "decoy")


def new_game(pack: Pack, wishes: Mapping[str, Sequence[str]], rules: Rules, seed: bytes) -> Turn:
    """`wishes` gives each player's factions in order of preference."""
    game = Game(
        Position(setup_open=True, rules=rules, players={}, areas={}, pack=pack), seed, 0, {}
    )
    game.players |= _seat(game, wishes)
    _deal_quests(game)
    _lay_map(game)
    fill_decks(game)
    for player in game.players:
        _found_realm(game, player)
        _deal_cards(game, player)
    open_season(game)
    return Turn(game.position, game.events)


def from_scenario(scenario: Position, seed: bytes) -> Turn:
    game = Game(copied(scenario), seed, scenario.next_turn - 1, {})
    fill_decks(game)
    open_season(game)
    return Turn(game.position, [])


def reshuffled(position: Position, seed: bytes) -> Position:
    """With every face-down deck in a new order."""
    after = copied(position)
    for deck, cards in vars(after.decks).items():
        cards[:] = Stream(derive(seed, "deck", deck)).shuffled(sorted(cards))
    return after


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


def _deal_quests(game: Game) -> None:
    opening = [name for name, quest in game.pack.quests.items() if quest.setup]
    deck = game.chance("set-up quests").shuffled(opening)
    for player in game.players.values():
        player.quests = sorted(deck.pop() for _ in range(QUESTS_EACH))


def _lay_map(game: Game) -> None:
    pack, chance = game.pack, game.chance("map")
    quests = [pack.quests[name] for player in game.players.values() for name in player.quests]
    tiles = [pack.tiles[pack.tile_of[quest.area]] for quest in quests]
    homes = {player: game.position.faction(player).home for player in game.players}
    lands = lay_map(tiles, list(homes.values()), chance)
    if lands is None:
        cause = "No legal map could be laid from this pack's tiles (S3, S4)."
        raise Refusal.because(cause, "Give the tiles more areas or fewer borders.")
    cities = game.chance("cities").shuffled(pack.cities.values())
    # Counted from the corner, coordinates do not say which tile, and so whose quest, came first.
    west, north = (min(axis) for axis in zip(*(land.hex for land in lands.values()), strict=True))
    for code, land in sorted(lands.items()):
        game.areas[code] = area = _area(land, cities.pop() if land.city else None)
        area.hex = land.hex[0] - west, land.hex[1] - north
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
    player.dials = economy.harvest(position, name)
    edges = position.board.edges
    home = [game.areas[code] for code in sorted(position.realm(name), key=lambda c: -len(edges[c]))]
    home[0].stronghold = "intact"
    # Spread evenly, so that as few as may be starve in the first winter.
    units = economy.in_supply(position, economy.levy(position, name, RESOURCES))
    for number, unit in enumerate(sorted(units.elements())[: sum(area.room for area in home)]):
        home[number % len(home)].units[unit] += 1
    for area, rune in zip(home, game.chance("runes", name).shuffled(HOME_RUNES), strict=True):
        area.rune = rune


def _deal_cards(game: Game, name: str) -> None:
    """S6, S7 and S9."""
    player, faction, decks = game.players[name], game.position.faction(name), game.position.decks
    player.tactics = sorted(decks.tactics.pop(0) for _ in range(min(faction.tactics, MOST_TACTICS)))
    kept, player.other_hero = draw_heroes(game, name, HEROES_DEALT)
    game.heroes[kept] = Hero(name, game.position.strongholds(name)[0])
    cards = game.pack.objectives
    player.objective = next(c for c in decks.objectives if cards[c].alignment == faction.alignment)
    decks.objectives.remove(player.objective)
