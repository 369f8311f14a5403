"""Brings new units onto the map, within piece counts and room (A4)."""

from collections.abc import Sequence

from pbem.engine.game import Game
from pbem.pack.terms import Units
from pbem.reading.tables import counter
from pbem.rules.decisions.units import Piece, PlaceRecruit
from pbem.rules.economy import in_supply
from pbem.rules.events.realm import UnitsGained, UnitsNotGained
from pbem.rules.marching import Parties


def enlist(game: Game, player: str, units: Units, sites: Sequence[str], rule: str) -> None:
    """The player places the units one by one among `sites`, which they control."""
    waiting = in_supply(game.position, units)
    lacking = units - waiting
    placed: Parties = {}
    while waiting and (roomy := [code for code in sites if game.areas[code].room]):
        options = [Piece(unit, code) for unit in sorted(waiting) for code in roomy]
        if len(sites) == 1 and waiting.total() <= game.areas[sites[0]].room:
            unit, code = options[0]  # all end up there, so the order is no choice
        else:
            unit, code = game.ask(PlaceRecruit(player, options, placed=placed))
        waiting -= counter({unit: 1})
        placed.setdefault(code, counter())[unit] += 1
        game.areas[code].units[unit] += 1
    for code in sites:
        if code in placed:
            game.tell(rule, UnitsGained(player, code, placed[code]))
    if waiting:
        game.tell(rule, UnitsNotGained(player, waiting, "no-room" if sites else "no-stronghold"))
    if lacking:
        game.tell("A4", UnitsNotGained(player, lacking, "no-pieces"))
