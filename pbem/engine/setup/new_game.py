"""A new game, by chapter S or from a scenario."""

from collections.abc import Mapping, Sequence

from pbem.engine.decks import by_year, draw_heroes, fill_decks
from pbem.engine.game import Game
from pbem.engine.season import Turn
from pbem.engine.setup.by_hand import Chooser, Hands
from pbem.engine.setup.mapmaking import lay_map
from pbem.engine.year import open_season
from pbem.pack.content import Pack
from pbem.pack.fitness import HEROES_DEALT, QUESTS_EACH
from pbem.pack.terms import RESOURCES
from pbem.reading.problems import Refusal
from pbem.reading.tables import copied
from pbem.rules import economy
from pbem.rules.chance import Stream, derive
from pbem.rules.events.realm import Seated
from pbem.rules.laying import Lands, area_of
from pbem.rules.position import MOST_TACTICS, Hero, Player, Position, Rules, Rune
from pbem.rules.setup_choices import free_factions

HOME_RUNES: tuple[Rune, ...] = ("real", "real", "decoy")


def new_game(
    pack: Pack,
    wishes: Mapping[str, Sequence[str]],
    rules: Rules,
    seed: bytes,
    choose: Chooser | None = None,
) -> Turn:
    """`wishes` gives each player's factions in order of preference. `choose` asks them instead."""
    game = Game(
        Position(setup_open=True, rules=rules, players={}, areas={}, pack=pack), seed, 0, {}
    )
    drawn = dict(zip(wishes, game.chance("seats").shuffled(pack.destinies), strict=False))
    game.players |= {name: Player("") for name in sorted(wishes, key=drawn.__getitem__)}
    if hands := Hands(game, choose) if choose else None:
        hands.pick_factions(drawn)
    else:
        _grant_wishes(game, wishes, drawn)
    _deal_quests(game)
    _spread_map(game, (hands and hands.lay_map()) or _lay_map(game))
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
    shuffled, after.decks.seasons = after.decks.seasons, []
    after.decks.seasons = by_year(after, shuffled)
    return after


def factions_due(game: Game, wishes: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """To those who have none. One with no wish, or none left, gets what nobody asked for (S1)."""
    free, due = game.chance("factions").shuffled(free_factions(game.position)), {}
    waiting = [name for name, player in game.players.items() if not player.faction]
    for name in waiting:
        if wanted := [faction for faction in wishes[name] if faction in free]:
            due[name] = free.pop(free.index(wanted[0]))
    return {name: due.get(name) or free.pop() for name in waiting}


def _grant_wishes(game: Game, wishes: Mapping[str, Sequence[str]], drawn: dict[str, int]) -> None:
    for name, faction in factions_due(game, wishes).items():
        game.players[name].faction = faction
        game.tell("S1", Seated(name, faction, drawn[name]))


def _deal_quests(game: Game) -> None:
    opening = [name for name, quest in game.pack.quests.items() if quest.setup]
    deck = game.chance("set-up quests").shuffled(opening)
    for player in game.players.values():
        player.quests = sorted(deck.pop() for _ in range(QUESTS_EACH))


def _lay_map(game: Game) -> Lands:
    pack, chance = game.pack, game.chance("map")
    quests = [pack.quests[name] for player in game.players.values() for name in player.quests]
    tiles = [pack.tiles[pack.tile_of[quest.area]] for quest in quests]
    lands = lay_map(tiles, [game.position.faction(name).home for name in game.players], chance)
    if lands is None:
        cause = "No legal map could be laid from this pack's tiles (S3, S4)."
        raise Refusal.because(cause, "Give the tiles more areas or fewer borders.")
    return lands


def _spread_map(game: Game, lands: Lands) -> None:
    cities = game.chance("cities").shuffled(game.pack.cities.values())
    # Counted from the corner, coordinates do not say which tile, and so whose quest, came first.
    west, north = (min(axis) for axis in zip(*(land.hex for land in lands.values()), strict=True))
    for code, land in sorted(lands.items()):
        game.areas[code] = area = area_of(land, cities.pop() if land.city else None)
        area.hex = land.hex[0] - west, land.hex[1] - north
    for player in game.players:
        for code in game.position.faction(player).home:
            game.areas[code].home = game.areas[code].owner = player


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
