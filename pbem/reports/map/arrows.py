"""Leads the map's arrows around its names and tokens. A point is a complex number, x + yj."""

from cmath import phase, rect
from collections.abc import Iterable
from functools import lru_cache
from heapq import heappop, heappush
from itertools import count, product, repeat, starmap
from math import ceil, cos, degrees, floor, inf, radians
from typing import NamedTuple

_CELL = 4
"""The side of a square of the grid on which ways are sought."""
_CLEARANCE = 4
"""From the middle of an arrow's line to anything that it passes."""
_HEAD = (0j, 5 + 0j, 10 + 0j, 10 + 5j, 10 - 5j, 14 + 0j)
"""The room that a head needs, from its tip to its neck."""
_HEART = 42
"""An arrow begins this near to the centre of its area."""
_BERTHS = [
    rect(out, radians(angle))
    for out in (36, 42, 48, 54, 60)
    for angle in range(0, 360, 10)
    if out * cos(radians((angle + 30) % 60 - 30)) < 55
]
"""Where an arrow may end, from the centre of an area: well short of its six edges."""
_STEPS = [complex(x, y) for x, y in product((-1, 0, 1), repeat=2) if x or y]
# What a square costs, in steps. Nothing is forbidden, so that the fullest map has a way.
_OVER_A_TOKEN = 60
_OVER_AN_ARROW = 3
_HASTE = 1.6
"""Above 1 the search is far quicker, and the way a little longer."""

_Tolls = dict[complex, int]


class Box(NamedTuple):
    """The room that a name or a token takes."""

    left: float
    top: float
    right: float
    bottom: float


class Move(NamedTuple):
    """From the centre of one area to that of another."""

    origin: complex
    target: complex
    colour: str
    kind: str


class Arrow(NamedTuple):
    line: tuple[tuple[int, int], ...]
    tip: tuple[int, int]
    angle: int
    colour: str
    kind: str


@lru_cache(maxsize=8)
def arrows(moves: tuple[Move, ...], boxes: tuple[Box, ...]) -> tuple[Arrow, ...]:
    """Each arrow keeps off the earlier ones, and its head points at the centre of its area."""
    tolls: _Tolls = {}
    for box in boxes:
        tolls |= _tolls_of(box)
    return tuple(_arrow(move, tolls) for move in moves)


def _arrow(move: Move, tolls: _Tolls) -> Arrow:
    head = _head(move, tolls)
    tip, neck = head[0], head[-1]
    way = _way(move.origin, neck, tolls)
    corners = _straightened(way, tolls)
    for square, step in product(way, _STEPS):
        tolls.setdefault(square + step, _OVER_AN_ARROW)
    for point, step in product(head[:-1], _STEPS):
        tolls[_square(point) + step] = max(tolls.get(_square(point) + step, 0), 4 * _OVER_AN_ARROW)
    line = [*(corner * _CELL for corner in corners[:-1]), neck, head[2]]
    angle = round(degrees(phase(tip - neck)))
    return Arrow(tuple(map(_pair, line)), _pair(tip), angle, move.colour, move.kind)


def _head(move: Move, tolls: _Tolls) -> list[complex]:
    """The head's points where it lies clear, deep in its area, and on the side of the origin."""

    def remoteness(berth: complex) -> float:
        return abs(move.target + berth - move.origin) + 1.5 * abs(berth)

    best: list[complex] = []
    least = inf
    for berth in sorted(_BERTHS, key=remoteness):
        if (cost := remoteness(berth)) >= least:
            break
        points = [move.target + berth + point * berth / abs(berth) for point in _HEAD]
        if (cost := cost + _CELL * _toll(map(_square, points), tolls)) < least:
            best, least = points, cost
    return best


def _way(origin: complex, neck: complex, tolls: _Tolls) -> list[complex]:
    """Cheap squares from the origin's heart to the neck, found backwards by the A* search."""
    centre, end = _square(origin), _square(neck)
    leads_to: dict[complex, complex] = {}
    cheapest: dict[complex, float] = {}
    order = count(1)
    frontier = [(0.0, 0, 0.0, end, end)]
    while True:
        _, _, spent, here, last = heappop(frontier)
        if here in leads_to:
            continue
        leads_to[here] = last
        if abs(here - centre) * _CELL <= _HEART:
            break
        for step in _STEPS:
            if (there := here + step) in leads_to:
                continue
            cost = spent + abs(step) + tolls.get(there, 0)
            if step.real and step.imag:  # two things that meet at a corner leave no gap
                cost += min(tolls.get(here + step.real, 0), tolls.get(there - step.real, 0))
            if cost < cheapest.get(there, inf):
                cheapest[there], hope = cost, cost + _HASTE * abs(centre - there)
                heappush(frontier, (hope, next(order), cost, there, here))
    way = [here]
    while way[-1] != end:
        way.append(leads_to[way[-1]])
    return way


def _straightened(way: list[complex], tolls: _Tolls) -> list[complex]:
    """The corners that are left when the way is pulled tight."""
    corners, last = [way[0]], 0
    for ahead in range(2, len(way)):
        if _toll(_between(way[last], way[ahead]), tolls) > _toll(way[last + 1 : ahead], tolls):
            last = ahead - 1
            corners.append(way[last])
    return [*corners, way[-1]]


def _between(start: complex, end: complex) -> list[complex]:
    steps = round(max(abs((end - start).real), abs((end - start).imag)))
    return [_square(_CELL * (start + (end - start) * n / steps)) for n in range(1, steps)]


def _toll(squares: Iterable[complex], tolls: _Tolls) -> int:
    return sum(map(tolls.get, squares, repeat(0)))


@lru_cache(maxsize=2048)
def _tolls_of(box: Box) -> _Tolls:
    xs, ys = (
        range(ceil((low - _CLEARANCE) / _CELL), floor((high + _CLEARANCE) / _CELL) + 1)
        for low, high in ((box.left, box.right), (box.top, box.bottom))
    )
    return dict.fromkeys(starmap(complex, product(xs, ys)), _OVER_A_TOKEN)


def _square(point: complex) -> complex:
    return complex(round(point.real / _CELL), round(point.imag / _CELL))


def _pair(point: complex) -> tuple[int, int]:
    return round(point.real), round(point.imag)
