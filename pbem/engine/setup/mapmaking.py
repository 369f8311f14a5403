"""Lays the tiles and home realms (S3, S4), and keeps the fairest of several maps."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from pbem.pack.content import Land
from pbem.pack.hexes import around, rotated, turned
from pbem.pack.terms import Direction, Hex
from pbem.rules.chance import Stream
from pbem.rules.laying import (
    HOME_DISTANCES,
    Edges,
    Lands,
    contacts,
    edges_of,
    home_misfit,
    is_apart,
    moved,
    tile_misfit,
)
from pbem.rules.prospects import board_with, is_walkable, prospects_at, steps_from

MAPS_COMPARED = 24
MOST_ATTEMPTS = 400


class Layout(NamedTuple):
    lands: dict[str, Land]
    home_distance: int


class _Placing(NamedTuple):
    sixths: int
    offset: Hex
    edges: Edges


def lay_map(tiles: Sequence[Lands], homes: Sequence[Lands], chance: Stream) -> Lands | None:
    """None if these pieces make no legal map within a bounded number of attempts."""
    attempts = (_attempt(tiles, homes, chance) for _ in range(MOST_ATTEMPTS))
    legal = list(islice(filter(None, attempts), MAPS_COMPARED))
    if not legal:
        return None
    return min(legal, key=lambda laid: (-laid.home_distance, _unfairness(laid.lands, homes))).lands


def _attempt(tiles: Sequence[Lands], homes: Sequence[Lands], chance: Stream) -> Layout | None:
    laid = moved(tiles[0], chance.below(6), (0, 0))
    for tile in tiles[1:]:
        at = edges_of(laid.values())
        fitting = (way for way in _placings(tile, at, chance) if not tile_misfit(way.edges, at))
        # The snuggest of a few keeps the map compact, with few long tails.
        snug = max(islice(fitting, 3), key=lambda way: len(contacts(way.edges, at)), default=None)
        if not snug:
            return None
        laid |= moved(tile, snug.sixths, snug.offset)
    for apart in HOME_DISTANCES:
        for _ in range(3):
            if (placed := _place_homes(laid, homes, apart, chance)) and is_walkable(laid | placed):
                return Layout(laid | placed, apart)
    return None


def _place_homes(
    laid: Lands, homes: Sequence[Lands], apart: int, chance: Stream
) -> dict[str, Land]:
    at = edges_of(laid.values())
    placed: dict[str, Land] = {}
    for home in homes:
        taken = [land.hex for land in placed.values()]
        for sixths, offset, edges in _placings(home, at, chance):
            if is_apart(edges, taken, apart) and not home_misfit(edges, at):
                placed |= moved(home, sixths, offset)
                break
        else:
            return {}
    return placed


@lru_cache(maxsize=64)
def _turnings(shape: tuple[tuple[Hex, tuple[Direction, ...]], ...]) -> list[Edges]:
    return [
        {rotated(at, sixths): [turned(side, sixths) for side in sides] for at, sides in shape}
        for sixths in range(6)
    ]


def _placings(piece: Lands, at: Edges, chance: Stream) -> Iterator[_Placing]:
    """Ways to put the piece down against what is laid, without overlap, in random order."""
    rim = sorted({near for place in at for _, near in around(place)} - at.keys())
    shapes = _turnings(tuple((land.hex, tuple(land.borders)) for land in piece.values()))
    for q, r in chance.shuffled(rim):
        first = chance.below(6)
        for sixths in range(first, first + 6):
            shape = shapes[sixths % 6]
            for dq, dr in shape:
                edges = {(q - dq + a, r - dr + b): sides for (a, b), sides in shape.items()}
                if at.keys().isdisjoint(edges):
                    yield _Placing(sixths, (q - dq, r - dr), edges)
                    break


def _unfairness(lands: Lands, homes: Sequence[Lands]) -> int:
    """How much the homes differ in what lies near them, and how far they are from a rival.

    It is all whole numbers, so that no platform's rounding can pick another map.
    """
    board = board_with(lands)
    prospects, seclusion = [], []
    for home in homes:
        steps = steps_from(home, lands, board)
        prospects.append(prospects_at(steps, lands))
        rivals = [min(steps[code] for code in other) for other in homes if other is not home]
        seclusion.append(min(rivals) + max(rivals) // 2)
    spread = max(prospects) - min(prospects) + 6 * (max(seclusion) - min(seclusion))
    return spread + 4 * max(seclusion)
