"""Axial hex coordinates."""

from collections.abc import Collection
from functools import lru_cache

from pbem.pack.terms import Direction, Hex

OFFSETS: dict[Direction, Hex] = {
    "e": (1, 0),
    "se": (0, 1),
    "sw": (-1, 1),
    "w": (-1, 0),
    "nw": (0, -1),
    "ne": (1, -1),
}
DIRECTIONS = tuple(OFFSETS)


def turned(direction: Direction, sixths: int) -> Direction:
    """The direction after a clockwise turn."""
    return DIRECTIONS[(DIRECTIONS.index(direction) + sixths) % 6]


OPPOSITE = {direction: turned(direction, 3) for direction in DIRECTIONS}


def rotated(place: Hex, sixths: int) -> Hex:
    q, r = place
    for _ in range(sixths % 6):
        q, r = -r, q + r
    return q, r


@lru_cache(maxsize=4096)
def around(place: Hex) -> tuple[tuple[Direction, Hex], ...]:
    q, r = place
    return tuple((direction, (q + dq, r + dr)) for direction, (dq, dr) in OFFSETS.items())


def distance(one: Hex, other: Hex) -> int:
    """Steps as the crow flies."""
    dq, dr = one[0] - other[0], one[1] - other[1]
    return max(abs(dq), abs(dr), abs(dq + dr))


@lru_cache(maxsize=4096)
def within(place: Hex, steps: int) -> frozenset[Hex]:
    """The place, and all that are at most so many steps from it."""
    span = range(-steps, steps + 1)
    square = [(place[0] + dq, place[1] + dr) for dq in span for dr in span]
    return frozenset(near for near in square if distance(place, near) <= steps)


def cut_off(places: Collection[Hex]) -> set[Hex]:
    """The places that are not joined to the first."""
    left = set(places)
    frontier = list(places)[:1]
    while frontier:
        left.discard(here := frontier.pop())
        frontier += [near for _, near in around(here) if near in left]
    return left
