"""What holds in every legal position. Scenarios and saves are checked against it."""

from collections import Counter
from collections.abc import Iterator

from pbem.pack.hexes import cut_off
from pbem.pack.soundness import neutrals_only
from pbem.pack.terms import MOST_UNITS, NEUTRAL, SEASONS, TOP_OF_DIAL
from pbem.reading.problems import Fault
from pbem.reading.spelling import fold
from pbem.rules.control import controller
from pbem.rules.economy import STRONGHOLDS_EACH
from pbem.rules.holdings import holding_faults
from pbem.rules.names import fault_in_name
from pbem.rules.order_cards import CARDS
from pbem.rules.position import Area, Position

PLAYER_COUNTS = range(2, 5)


def faults(position: Position) -> Iterator[Fault]:
    if position.turn > position.rules.last_turn:
        last = position.rules.last_turn
        yield ["next_turn"], f"The game ends with turn {last}.", "Lower this, or raise rules.years."
    yield from _players(position)
    yield from _map(position)
    for code, area in position.areas.items():
        yield from _area(position, code, area)
    for unit, kind in position.pack.units.items():
        if (spare := position.spare(unit)) < 0:
            cause = f"The map has {kind.pieces - spare} of the {kind.pieces} {unit} pieces."
            yield ["areas"], cause, f"Take {-spare} off (A4)."
    yield from _fate(position)
    yield from holding_faults(position)


def _players(position: Position) -> Iterator[Fault]:
    if len(position.players) not in PLAYER_COUNTS:
        yield ["players"], f"A game has 2 to 4 players, not {len(position.players)}.", ""
    elif len(position.in_play) < 2 and not position.winner:
        yield ["players"], "Fewer than two players are left, so the game is over (G4).", ""
    seasons_left = (len(SEASONS) - SEASONS.index(position.season)) * (not position.winner)
    factions = Counter(player.faction for player in position.players.values())
    for name, player in position.players.items():
        path = ["players", name]
        if fault := fault_in_name(name, [other for other in position.players if other != name]):
            yield path, *fault
        if not player.faction:
            yield [*path, "faction"], f"{name} has no faction.", "Name one."
        elif factions[player.faction] > 1:
            yield [*path, "faction"], f"Two players have the {player.faction}.", "Change one."
        if max(player.dials.values(), default=0) > TOP_OF_DIAL:
            yield [*path, "dials"], f"A dial stops at {TOP_OF_DIAL}.", "Lower it."
        if len(set(player.played)) < len(player.played):
            yield [*path, "played"], "A card is played once a year at most (O0).", "List it once."
        if len(CARDS) - len(player.played) < seasons_left and position.season != "spring":
            yield [*path, "played"], "Too few cards are left for the year.", "List fewer."
        if len(position.strongholds(name)) > STRONGHOLDS_EACH:
            yield path, f"{name} has more than {STRONGHOLDS_EACH} strongholds (S5).", "Remove one."
        if player.out and any(name in (a.owner, a.home) for a in position.areas.values()):
            yield (
                [*path, "out"],
                "A player who is out has no area and no home (G4).",
                "Remove this.",
            )


def _map(position: Position) -> Iterator[Fault]:
    at: dict[tuple[int, int], str] = {}
    spelt: dict[str, str] = {}
    for code, area in position.areas.items():
        if (other := at.setdefault(area.hex, code)) != code:
            yield ["areas", code, "hex"], f"{other} lies here too.", "Give each area its own hex."
        if not fold(code) or spelt.setdefault(fold(code), code) != code:
            yield ["areas", code], "Orders could not tell this code from another.", "Rename it."
    if not at:
        yield ["areas"], "The map has no areas.", "Add some."
    if apart := sorted(at[place] for place in cut_off(at)):
        cause = f"The map is not connected: nothing leads to {', '.join(apart[:8])}."
        yield ["areas", apart[0], "hex"], cause, "Check each `hex`."


def _area(position: Position, code: str, area: Area) -> Iterator[Fault]:
    path = ["areas", code]
    sides = {position.pack.units[unit].side for unit in area.everyone} - {NEUTRAL}
    strangers = sides - {player.faction for player in position.players.values()}
    holder = controller(position, area, area.owner)
    if len(sides) > 1:
        yield path, "An area holds one faction's units at most (A1).", "Take one faction's out."
    elif strangers:
        yield path, f"Nobody plays the {strangers.pop()}.", "Take their units out."
    elif area.stronghold and not holder:
        yield [*path, "stronghold"], "Nobody owns this stronghold.", "Add `owner`."
    elif holder != area.owner:
        cause = f"By A1 and A2 this area is {holder or 'nobody'}'s."
        yield [*path, "owner"], cause, "Change the owner, or give them a unit or stronghold here."
    if area.room < 0:
        yield path, f"An area holds {MOST_UNITS} units at most (A4).", f"Take {-area.room} out."
    if area.city and area.stronghold:
        yield [*path, "stronghold"], "A city's area has no stronghold (A5).", "Remove one."
    if area.development and not area.stronghold:
        yield [*path, "development"], "A development needs a stronghold (K4).", "Add one."
    if area.city:
        yield from neutrals_only(position.pack, area.city.units, [*path, "city", "units"])
    if area.rune == "hidden":
        yield [*path, "rune"], "Only a report says that.", 'Write "real" or "decoy".'
    if len(set(area.activated)) < len(area.activated):
        yield [*path, "activated"], "A player has one token in an area at most.", "List them once."


def _fate(position: Position) -> Iterator[Fault]:
    listed = Counter(position.decks.fate + position.discards.fate)
    for number, times in listed.items():
        pile = "decks" if number in position.decks.fate else "discards"
        if number not in position.pack.destinies:
            yield [pile, "fate"], f"There is no fate card {number}.", "Take it out."
        elif times > 1:
            yield [pile, "fate"], f"Fate card {number} is listed twice.", "List it once."
