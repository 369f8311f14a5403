"""Lays the tiles and home realms (S3, S4), and keeps the fairest of several maps."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from pbem.pack.content import Land
from pbem.pack.hexes import OPPOSITE, around, distance, rotated, turned
from pbem.pack.terms import Direction, Hex
from pbem.rules.board import Board
from pbem.rules.chance import Stream

Lands = Mapping[str, Land]
_Edges = Mapping[Hex, Collection[Direction]]
"""Places, each with the sides on which it has a border. No more is needed to tell what fits."""

MAPS_COMPARED = 24
MOST_ATTEMPTS = 400
HOME_DISTANCES = (4, 3)
FAR = 16  # stands for the steps to an area that only ice can reach


class Layout(NamedTuple):
    lands: dict[str, Land]
    home_distance: int


class _Placing(NamedTuple):
    sixths: int
    offset: Hex
    edges: _Edges


def lay_map(tiles: Sequence[Lands], homes: Sequence[Lands], chance: Stream) -> Lands | None:
    """None if these pieces make no legal map within a bounded number of attempts."""
    attempts = (_attempt(tiles, homes, chance) for _ in range(MOST_ATTEMPTS))
    legal = list(islice(filter(None, attempts), MAPS_COMPARED))
    if not legal:
        return None
    return min(legal, key=lambda laid: (-laid.home_distance, _unfairness(laid.lands, homes))).lands


def _attempt(tiles: Sequence[Lands], homes: Sequence[Lands], chance: Stream) -> Layout | None:
    laid = _moved(tiles[0], chance.below(6), (0, 0))
    for tile in tiles[1:]:
        at = _edges(laid)
        fitting = (way for way in _placings(tile, at, chance) if _tile_fits(way.edges, at))
        # The snuggest of a few keeps the map compact, with few long tails.
        snug = max(islice(fitting, 3), key=lambda way: len(_contacts(way.edges, at)), default=None)
        if not snug:
            return None
        laid |= _moved(tile, snug.sixths, snug.offset)
    for apart in HOME_DISTANCES:
        for _ in range(3):
            if (placed := _place_homes(laid, homes, apart, chance)) and _walkable(laid | placed):
                return Layout(laid | placed, apart)
    return None


def _place_homes(
    laid: Lands, homes: Sequence[Lands], apart: int, chance: Stream
) -> dict[str, Land]:
    at = _edges(laid)
    placed: dict[str, Land] = {}
    for home in homes:
        taken = [land.hex for land in placed.values()]
        for sixths, offset, edges in _placings(home, at, chance):
            gaps = (distance(place, other) for place in edges for other in taken)
            if all(gap >= apart for gap in gaps) and _home_fits(edges, at):
                placed |= _moved(home, sixths, offset)
                break
        else:
            return {}
    return placed


def _edges(lands: Lands) -> _Edges:
    return {land.hex: land.borders.keys() for land in lands.values()}


@lru_cache(maxsize=64)
def _turnings(shape: tuple[tuple[Hex, tuple[Direction, ...]], ...]) -> list[_Edges]:
    return [
        {rotated(at, sixths): [turned(side, sixths) for side in sides] for at, sides in shape}
        for sixths in range(6)
    ]


def _placings(piece: Lands, at: _Edges, chance: Stream) -> Iterator[_Placing]:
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


def _moved(piece: Lands, sixths: int, offset: Hex) -> dict[str, Land]:
    def move(land: Land) -> Land:
        q, r = rotated(land.hex, sixths)
        borders = {turned(side, sixths): border for side, border in land.borders.items()}
        return replace(land, hex=(q + offset[0], r + offset[1]), borders=borders)

    return {code: move(land) for code, land in piece.items()}


class _Contact(NamedTuple):
    new: Hex
    old: Hex
    new_border: bool
    old_border: bool


def _contacts(piece: _Edges, at: _Edges) -> list[_Contact]:
    return [
        _Contact(place, near, side in borders, OPPOSITE[side] in at[near])
        for place, borders in piece.items()
        for side, near in around(place)
        if near in at
    ]


def _tile_fits(tile: _Edges, at: _Edges) -> bool:
    contacts = _contacts(tile, at)
    return (
        len({contact.new for contact in contacts}) >= 2
        and len({contact.old for contact in contacts}) >= 2
        and not any(contact.new_border and contact.old_border for contact in contacts)
    )


def _home_fits(home: _Edges, at: _Edges) -> bool:
    contacts = _contacts(home, at)
    return len(contacts) >= 3 and not any(contact.old_border for contact in contacts)


def _board(lands: Lands) -> Board:
    return Board((code, land.hex, tuple(land.borders.items())) for code, land in lands.items())


def _walkable(lands: Lands) -> bool:
    return len(_board(lands).steps(next(iter(lands)), ["water"])) == len(lands)


def _unfairness(lands: Lands, homes: Sequence[Lands]) -> int:
    """How much the homes differ in what lies near them, and how far they are from a rival.

    It is all whole numbers, so that no platform's rounding can pick another map.
    """
    board = _board(lands)
    prospects, seclusion = [], []
    for home in homes:
        walks = [board.steps(code) for code in home]
        steps = {code: min(walk.get(code, FAR) for walk in walks) for code in lands}
        away = [code for code in lands if code not in home]
        prospects.append(sum(_worth(lands[code]) * 8 // 2 ** steps[code] for code in away))
        rivals = [min(steps[code] for code in other) for other in homes if other is not home]
        seclusion.append(min(rivals) + max(rivals) // 2)
    spread = max(prospects) - min(prospects) + 6 * (max(seclusion) - min(seclusion))
    return spread + 4 * max(seclusion)


def _worth(land: Land) -> int:
    return 2 * land.yields.total() + 3 * land.city - land.units.total()
