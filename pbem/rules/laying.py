"""Where a tile or a home realm may be laid (S3, S4)."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Annotated, Literal

from pbem.pack.content import City, Land
from pbem.pack.hexes import OFFSETS, OPPOSITE, around, rotated, turned, within
from pbem.pack.terms import Direction, Hex
from pbem.reading.fields import Between, Label
from pbem.reading.tables import Table
from pbem.rules.position import Area

Lands = Mapping[str, Land]
"""A tile, a home realm or a whole map, by the areas' codes."""
Edges = Mapping[Hex, Collection[Direction]]
"""Places, each with the sides on which it has a border. No more is needed to tell what fits."""
Rotation = Annotated[int, Between(0, 5)]
Misfit = Literal["", "overlap", "contact", "border"]

HOME_DISTANCES = (4, 3)
TILE_CONTACTS, HOME_CONTACTS = 2, 3


class Laying(Table, frozen=True):
    """Puts down a whole piece by saying where one of its areas goes. The first goes anywhere."""

    lay: Label = ""
    side: Direction | None = None
    of: Label = ""
    rotation: Rotation = 0
    """Sixths of a turn, clockwise."""

    def __hash__(self) -> int:
        return hash((self.lay, self.side, self.of, self.rotation))


Contact = tuple[Hex, Hex, bool, bool]
"""A place of the new piece, the one that it touches, and whether each has a border there."""


def moved(piece: Lands, sixths: int, offset: Hex) -> dict[str, Land]:
    def move(land: Land) -> Land:
        q, r = rotated(land.hex, sixths)
        borders = {turned(side, sixths): border for side, border in land.borders.items()}
        place = q + offset[0], r + offset[1]
        return Land(place, land.name, land.yields, borders, land.units, land.city)

    return {code: move(land) for code, land in piece.items()}


def laid(piece: Lands, laying: Laying, table: Mapping[str, Land | Area]) -> dict[str, Land]:
    q, r = table[laying.of].hex if laying.of else (0, 0)
    dq, dr = OFFSETS[laying.side] if laying.side else (0, 0)
    own_q, own_r = rotated(piece[laying.lay].hex, laying.rotation)
    return moved(piece, laying.rotation, (q + dq - own_q, r + dr - own_r))


def layings(piece: Lands, table: Mapping[str, Land | Area]) -> Iterator[tuple[Laying, Edges]]:
    """Every way to put the piece against what is laid, without overlap, each once."""
    taken = {area.hex for area in table.values()}
    rim: list[tuple[str, Direction | None, Hex]] = [
        (code, side, near)
        for code in sorted(table)
        for side, near in around(table[code].hex)
        if near not in taken
    ]
    for rotation in range(6):
        shape, offsets = moved(piece, rotation, (0, 0)), set()
        for code, land in shape.items():
            for of, side, (q, r) in rim or [("", None, land.hex)]:
                if (offset := (q - land.hex[0], r - land.hex[1])) not in offsets:
                    offsets.add(offset)
                    edges = {
                        (each.hex[0] + offset[0], each.hex[1] + offset[1]): each.borders.keys()
                        for each in shape.values()
                    }
                    if taken.isdisjoint(edges):
                        yield Laying(code, side, of, rotation), edges


def area_of(land: Land, city: City | None) -> Area:
    name = city.name if city else land.name
    return Area(
        land.hex, name, land.yields.copy(), dict(land.borders), city, units=land.units.copy()
    )


def edges_of(lands: Iterable[Land | Area]) -> Edges:
    return {land.hex: land.borders.keys() for land in lands}


def contacts(piece: Edges, at: Edges) -> list[Contact]:
    return [
        (place, near, side in borders, OPPOSITE[side] in at[near])
        for place, borders in piece.items()
        for side, near in around(place)
        if near in at
    ]


def tile_misfit(tile: Edges, at: Edges) -> Misfit:
    touching = contacts(tile, at)
    new, old = {each[0] for each in touching}, {each[1] for each in touching}
    if at and min(len(new), len(old)) < TILE_CONTACTS:
        return "contact"
    return "border" if any(ours and theirs for _, _, ours, theirs in touching) else ""


def home_misfit(home: Edges, at: Edges) -> Misfit:
    if len(touching := contacts(home, at)) < HOME_CONTACTS:
        return "contact"
    return "border" if any(theirs for _, _, _, theirs in touching) else ""


@lru_cache(maxsize=256)
def too_near(others: tuple[Hex, ...], steps: int) -> frozenset[Hex]:
    """Where no area of a home may lie, if it is to be so many steps from these places."""
    return frozenset[Hex]().union(*(within(other, steps - 1) for other in others))


def is_apart(home: Iterable[Hex], others: Iterable[Hex], steps: int) -> bool:
    return too_near(tuple(others), steps).isdisjoint(home)
