"""What a player may choose when the players do the set-up (S1, S3, S4)."""

from typing import Annotated, NamedTuple

from pbem.reading.fields import Many, Name
from pbem.rules.laying import (
    HOME_DISTANCES,
    Edges,
    Lands,
    Laying,
    Misfit,
    edges_of,
    home_misfit,
    is_apart,
    layings,
    tile_misfit,
)
from pbem.rules.position import Position
from pbem.rules.questions import Asked, Step

MOST_MAPS = 3
"""After so many with no room for a piece, the program lays one (Q7)."""


class Choice(Laying, frozen=True):
    """A faction, or else a laying."""

    faction: Annotated[str, Name("faction", "")] = ""
    waive: Many[Asked] | None = None
    """From now on."""


class Room(NamedTuple):
    places: dict[Laying, Edges]
    apart: int = 0
    """The least distance that a home realm must keep from the others."""


def free_factions(position: Position) -> list[str]:
    taken = [player.faction for player in position.players.values()]
    return [name for name in position.pack.factions if name not in taken]


def pieces_held(position: Position, player: str, step: Step) -> list[Lands]:
    """Those of which the player is to lay one. Their quests name their tiles (S2)."""
    if step != "tile":
        return [position.faction(player).home] if step == "home" else []
    pack = position.pack
    named = [pack.quests[name].area for name in position.players[player].quests]
    return [pack.tiles[pack.tile_of[code]] for code in named if code not in position.areas]


def room_for(position: Position, piece: Lands, step: Step) -> Room:
    at, misfit = _tiles(position), tile_misfit if step == "tile" else home_misfit
    fitting = {way: edges for way, edges in layings(piece, position.areas) if not misfit(edges, at)}
    if step == "tile":
        return Room(fitting)
    homes = [area.hex for area in position.areas.values() if area.home]
    for apart in HOME_DISTANCES:
        if places := {way: e for way, e in fitting.items() if is_apart(e, homes, apart)}:
            return Room(places, apart)
    return Room({})


def misfit_of(position: Position, edges: Edges, step: Step) -> Misfit:
    """The distance between homes aside."""
    if any(area.hex in edges for area in position.areas.values()):
        return "overlap"
    return (tile_misfit if step == "tile" else home_misfit)(edges, _tiles(position))


def _tiles(position: Position) -> Edges:
    return edges_of(area for area in position.areas.values() if not area.home)
