"""Lays the tiles and home realms (S3, S4), and keeps the fairest of several maps."""

from collections.abc import Iterator, Sequence, Set
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from pbem.pack.content import Land
from pbem.pack.hexes import around, rotated, turned
from pbem.pack.terms import Direction, Hex
from pbem.rules.board import Board
from pbem.rules.chance import Stream
from pbem.rules.laying import (
    HOME_DISTANCES,
    Edges,
    Lands,
    contacts,
    edges_of,
    home_misfit,
    moved,
    tile_misfit,
    too_near,
)
from pbem.rules.prospects import board_with, is_walkable, prospects_at, steps_from

MAPS_COMPARED = 24
MOST_ATTEMPTS = 400


class Layout(NamedTuple):
    lands: dict[str, Land]
    home_distance: int
    board: Board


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
    widest = max(laid.home_distance for laid in legal)
    roomy = [laid for laid in legal if laid.home_distance == widest]
    return min(roomy, key=lambda laid: _unfairness(laid, homes)).lands


def _attempt(tiles: Sequence[Lands], homes: Sequence[Lands], chance: Stream) -> Layout | None:
    laid = moved(tiles[0], chance.below(6), (0, 0))
    for tile in tiles[1:]:
        at = edges_of(laid.values())
        ways = _placings(tile, at, _rim(at), chance)
        fitting = (way for way in ways if not tile_misfit(way.edges, at))
        # The snuggest of a few keeps the map compact, with few long tails.
        snug = max(islice(fitting, 3), key=lambda way: len(contacts(way.edges, at)), default=None)
        if not snug:
            return None
        laid |= moved(tile, snug.sixths, snug.offset)
    rim = _rim(at := edges_of(laid.values()))
    for apart in HOME_DISTANCES:
        for _ in range(3):
            placed = _place_homes(at, rim, homes, apart, chance)
            if placed and is_walkable(board := board_with(laid | placed)):
                return Layout(laid | placed, apart, board)
    return None


def _place_homes(
    at: Edges, rim: list[Hex], homes: Sequence[Lands], apart: int, chance: Stream
) -> dict[str, Land]:
    ways: list[_Placing] = []
    barred: set[Hex] = set()
    for home in homes:
        free = _placings(home, at, rim, chance, barred)
        if not (way := next((way for way in free if not home_misfit(way.edges, at)), None)):
            return {}
        ways.append(way)
        barred |= too_near(tuple(way.edges), apart)
    pieces = [moved(home, way.sixths, way.offset) for home, way in zip(homes, ways, strict=True)]
    return {code: land for piece in pieces for code, land in piece.items()}


def _rim(at: Edges) -> list[Hex]:
    return sorted({near for place in at for _, near in around(place)} - at.keys())


@lru_cache(maxsize=64)
def _turnings(shape: tuple[tuple[Hex, tuple[Direction, ...]], ...]) -> list[Edges]:
    return [
        {rotated(at, sixths): [turned(side, sixths) for side in sides] for at, sides in shape}
        for sixths in range(6)
    ]


def _placings(
    piece: Lands, at: Edges, rim: list[Hex], chance: Stream, barred: Set[Hex] = frozenset()
) -> Iterator[_Placing]:
    """Ways to put the piece down on the rim, without overlap, in random order."""
    shapes = _turnings(tuple((land.hex, tuple(land.borders)) for land in piece.values()))
    for q, r in chance.shuffled(rim):
        first = chance.below(6)
        for sixths in () if (q, r) in barred else range(first, first + 6):
            shape = shapes[sixths % 6]
            for dq, dr in shape:
                x, y = q - dq, r - dr
                for a, b in shape:
                    if (x + a, y + b) in at:
                        break
                else:
                    edges = {(x + a, y + b): sides for (a, b), sides in shape.items()}
                    if barred.isdisjoint(edges):
                        yield _Placing(sixths, (x, y), edges)
                    break


def _unfairness(layout: Layout, homes: Sequence[Lands]) -> int:
    """How much the homes differ in what lies near them, and how far they are from a rival.

    It is all whole numbers, so that no platform's rounding can pick another map.
    """
    lands, _, board = layout
    prospects, seclusion = [], []
    for home in homes:
        steps = steps_from(home, lands, board)
        prospects.append(prospects_at(steps, lands))
        rivals = [min(steps[code] for code in other) for other in homes if other is not home]
        seclusion.append(min(rivals) + max(rivals) // 2)
    spread = max(prospects) - min(prospects) + 6 * (max(seclusion) - min(seclusion))
    return spread + 4 * max(seclusion)
