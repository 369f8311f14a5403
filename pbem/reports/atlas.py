"""Where everything goes on the map. `templates/map.svg.j2` draws it."""

from collections.abc import Iterable
from math import cos, radians, sin
from typing import NamedTuple

from pbem.pack.hexes import DIRECTIONS
from pbem.pack.terms import RESOURCES, Hex
from pbem.reports.words import Voice, roster, spaced
from pbem.rules.position import WILD, Area
from pbem.view.view import View

RADIUS = 70
MARGIN = 16
LEAST_WIDTH = 640
# Colour is never the only sign of a seat: each also has its initial.
SEAT_COLOURS = ("#1d5fbf", "#b3261e", "#6b2fa0", "#9a5b00")
WILD_COLOUR = "#3f4640"
_TERRAIN = {"food": "field", "wood": "forest", "ore": "hill"}


class Stack(NamedTuple):
    x: int
    y: int
    shape: str
    mark: str
    number: int
    routed: bool


class Figure(NamedTuple):
    owner: str
    mark: str
    routed: bool


class Plot(NamedTuple):
    code: str
    area: Area
    x: int
    y: int
    terrain: str
    tooltip: str
    yields: list[tuple[str, int]]
    stacks: list[Stack]
    heroes: list[Figure]
    borders: list[tuple[str, int]]
    """Each with the angle of its edge."""


def corners(radius: float) -> str:
    angles = (radians(60 * sixth - 30) for sixth in range(6))
    return " ".join(f"{radius * cos(a):.1f},{radius * sin(a):.1f}" for a in angles)


class Atlas:
    def __init__(self, view: View) -> None:
        self.colours = dict(zip(view.players, SEAT_COLOURS, strict=False)) | {"": WILD_COLOUR}
        self.colours[WILD] = WILD_COLOUR
        self.initials = _marks(view.players, 1)
        self.marks = _marks(view.pack.units, 2)
        self.hero_marks = _marks(view.heroes, 1)
        self.heroes = [
            (view.heroes[n].owner, mark, Voice(view).hero(n)) for n, mark in self.hero_marks.items()
        ]
        self.outline, self.inline = corners(RADIUS), corners(RADIUS - 4)
        centres = {code: _centre(area.hex) for code, area in view.areas.items()}
        xs, ys = zip(*centres.values(), strict=True)
        self.width = max(LEAST_WIDTH, max(xs) - min(xs) + 2 * (RADIUS + MARGIN))
        self.height = max(ys) - min(ys) + 2 * (RADIUS + MARGIN)
        left, top = (self.width - max(xs) - min(xs)) // 2, RADIUS + MARGIN - min(ys)
        self.plots = [self._plot(view, code, x + left, y + top) for code, (x, y) in centres.items()]
        shown = {unit for area in view.areas.values() for unit in (*area.units, *area.routed)}
        self.units = [
            (unit.shape, self.marks[name], spaced(name))
            for name, unit in view.pack.units.items()
            if name in shown
        ]
        self.columns = (self.width - 2 * MARGIN) // 150

    def _plot(self, view: View, code: str, x: int, y: int) -> Plot:
        area = view.areas[code]
        yields = [(str(dial), area.yields[dial]) for dial in RESOURCES if area.yields[dial]]
        richest = max(yields, key=lambda pair: pair[1], default=("", 0))[0]
        present = ", ".join(filter(None, [roster(area.units), roster(area.routed, "routed")]))
        tooltip = ". ".join(filter(None, [f"{code} {area.name}".strip(), area.owner, present]))
        borders = [(str(kind), 60 * DIRECTIONS.index(side)) for side, kind in area.borders.items()]
        heroes = [
            Figure(hero.owner, self.hero_marks[name], hero.routed)
            for name, hero in view.heroes.items()
            if hero.area == code
        ]
        terrain = _TERRAIN.get(richest, "waste")
        return Plot(
            code, area, x, y, terrain, tooltip, yields, self._stacks(view, area), heroes, borders
        )

    def _stacks(self, view: View, area: Area) -> list[Stack]:
        """Up to eight, in rows of four."""
        groups = [(unit, n, False) for unit, n in sorted(area.units.items())]
        groups += [(unit, n, True) for unit, n in sorted(area.routed.items())]
        rows = [groups[start : start + 4] for start in range(0, len(groups), 4)]
        return [
            Stack(
                27 * column - 27 * (len(row) - 1) // 2,
                (12 if len(rows) == 1 else 1) + 25 * line,
                view.pack.units[unit].shape,
                self.marks[unit],
                number,
                routed,
            )
            for line, row in enumerate(rows)
            for column, (unit, number, routed) in enumerate(row)
        ]


def _centre(place: Hex) -> tuple[int, int]:
    q, r = place
    return round(RADIUS * 1.732 * (q + r / 2)), round(RADIUS * 1.5 * r)


def _marks(names: Iterable[str], length: int) -> dict[str, str]:
    """Short marks that all differ: initials if they will do, else other letters of the name."""
    marks: dict[str, str] = {}
    for name in names:
        first, words = name[:1].upper(), name.split("-")
        wishes = [first] if length == 1 else [first + word[:1].upper() for word in words[1:]]
        wishes += [first + letter for letter in name[1:] if letter.isalnum()]
        wishes.append(f"{first}{len(marks) + 1}")
        marks[name] = next(mark for mark in wishes if mark not in marks.values())
    return marks
