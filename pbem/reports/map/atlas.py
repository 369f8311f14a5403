"""Where everything goes on the map. `templates/map/` draws it."""

from collections.abc import Iterator
from math import dist
from typing import NamedTuple

from pbem.pack.hexes import DIRECTIONS
from pbem.pack.terms import RESOURCES, Hex
from pbem.reports.map.arrows import Arrow, Box, Move, arrows
from pbem.reports.map.lettering import fitted
from pbem.reports.map.marks import hero_marks, seat_marks, unit_marks
from pbem.rules.events import facts, heroes, war
from pbem.rules.position import WILD, Area
from pbem.text.legend import MEANINGS, SEAT, WILD_UNITS, about_area
from pbem.text.voice import Voice
from pbem.text.widths import breadth
from pbem.text.words import rendered, side_name, unit_name
from pbem.view.view import View

RADIUS = 80
MARGIN = 24
LEAST_WIDTH = 720
# Colour is never the only sign of a seat: each also has its initial.
SEAT_COLOURS = ("#1a5dc0", "#b8231a", "#6f2aa6", "#8a5200")
WILD_COLOUR = "#39413b"
_NEARBY = 3.2 * RADIUS
"""About as far as a phone shows from the middle of its map."""
_EAVES = ((-52.0, -41), (52.0, -41), (-15.0, -68), (15.0, -68))
"""Where activation tokens go when the foot of an area is full."""
_TERRAIN = {"food": "field", "wood": "forest", "ore": "hill"}
_LONG = ("mountain", "water", "ice")
"""Symbols that have a shorter form for the legend."""
_HALF_SIZES: dict[str, tuple[int, int]] = {
    **dict.fromkeys(("triangle", "hexagon", "hero", "battle"), (14, 13)),
    **dict.fromkeys(("circle", "rectangle"), (13, 12)),
    **dict.fromkeys(RESOURCES, (10, 7)),
    **dict.fromkeys(("home", "developed"), (7, 6)),
    "seat": (9, 9),
    "token": (8, 10),
}
"""Half the width and height of a symbol. The others are about a rune token's."""
_RUNE_HALF_SIZE = (11, 11)


class Piece(NamedTuple):
    """A symbol of `symbols.svg`, with the letters on it. A routed one is hollow."""

    symbol: str
    colour: str = WILD_COLOUR
    mark: str = ""
    number: int = 0
    routed: bool = False


class Plot(NamedTuple):
    x: int
    y: int
    code: str
    name: str
    pieces: tuple[tuple[float, int, Piece], ...]


class Ground(NamedTuple):
    x: int
    y: int
    terrain: str
    colour: str
    borders: tuple[tuple[str, int], ...]
    """Each with the angle of its edge."""
    is_battlefield: bool


class Spot(NamedTuple):
    """What a pointer finds."""

    x: int
    y: int
    code: str
    about: str


def seat_colours(view: View) -> dict[str, str]:
    return dict(zip(view.players, SEAT_COLOURS, strict=False))


class Atlas:
    def __init__(self, view: View) -> None:
        self.view, self.voice = view, Voice(view)
        self.colours = seat_colours(view) | {"": WILD_COLOUR, WILD: WILD_COLOUR}
        self.initials, self.marks = seat_marks(view), unit_marks(view.pack)
        self.hero_marks = hero_marks(self.voice)
        self.seen = view.me.seen if view.viewer in view.players else {}
        self.water = "ice" if view.season == "winter" else "water"
        self.battles = {battle.area for battle in facts(view.events, war.BattleBegan)}

        centres = {code: _centre(area.hex) for code, area in view.areas.items()}
        xs, ys = zip(*centres.values() or [(0, 0)], strict=True)
        self.width = max(LEAST_WIDTH, max(xs) - min(xs) + 2 * (RADIUS + MARGIN))
        self.height = max(ys) - min(ys) + 2 * (RADIUS + MARGIN)
        left, top = (self.width - max(xs) - min(xs)) // 2, RADIUS + MARGIN - min(ys)
        self._origin = left, top
        self.at = {code: self.point(area.hex) for code, area in view.areas.items()}

        self.ground = tuple(self._ground(code, area) for code, area in view.areas.items())
        self.plots = [self._plot(code, area) for code, area in view.areas.items()]
        self.moves = tuple(dict.fromkeys(self._moves()))
        self.realm = [
            code for code, area in view.areas.items() if area.owner and area.owner == view.viewer
        ]
        self.legend = tuple(self._legend())

    @property
    def arrows(self) -> tuple[Arrow, ...]:
        near = [plot for plot in self.plots if any(_is_near(plot, move) for move in self.moves)]
        return arrows(self.moves, tuple(_boxes(near)))

    @property
    def spots(self) -> list[Spot]:
        return [Spot(*at, code, about_area(self.voice, code)) for code, at in self.at.items()]

    @property
    def short_legend(self) -> tuple[tuple[Piece, str], ...]:
        return tuple((piece, fitted(meaning)) for piece, meaning in self.legend)

    def point(self, place: Hex) -> tuple[int, int]:
        x, y = _centre(place)
        return x + self._origin[0], y + self._origin[1]

    @property
    def opening(self) -> tuple[int, int]:
        """Where a small screen opens: amid the viewer's realm, else the battles, else the board."""
        places = [self.at[code] for code in self.realm or sorted(self.battles) or self.at]
        places = places or [self._origin]
        heart = min(places, key=lambda place: sum(dist(place, other) for other in places))
        xs, ys = zip(*(place for place in places if dist(place, heart) < _NEARBY), strict=True)
        return sum(xs) // len(xs), sum(ys) // len(ys)

    def _ground(self, code: str, area: Area) -> Ground:
        richest = max(RESOURCES, key=area.yields.__getitem__)
        return Ground(
            *self.at[code],
            _TERRAIN[richest] if area.yields[richest] else "waste",
            self.colours[area.owner] if area.owner else "",
            tuple(
                (self.water if kind == "water" else kind, 60 * DIRECTIONS.index(side))
                for side, kind in area.borders.items()
            ),
            code in self.battles,
        )

    def _plot(self, code: str, area: Area) -> Plot:
        colour, shapes = self.colours[area.owner], self.view.pack.units
        rune = f"seen-{self.seen[code].rune}" if area.rune == "hidden" and code in self.seen else ""
        fixtures = [
            (-32, -51, area.owner and "seat", colour, self.initials.get(area.owner, "")),
            (32, -51, area.home and "home", self.colours[area.home], ""),
            (0, -69, "battle" if code in self.battles else "", colour, ""),
            (-51, -16, area.stronghold or ("city" if area.city else ""), colour, ""),
            (-41, -9, area.development and "developed", colour, ""),
            (51, -16, rune or area.rune, colour, ""),
        ]
        pieces = [(float(x), y, Piece(s, ink, mark)) for x, y, s, ink, mark in fixtures if s]
        yields = [Piece(dial, number=area.yields[dial]) for dial in RESOURCES if area.yields[dial]]
        stacks = [
            Piece(shapes[unit].shape, colour, self.marks[unit], number, units is area.routed)
            for units in (area.units, area.routed)
            for unit, number in sorted(units.items())
        ]
        visitors = [
            Piece("hero", self.colours[hero.owner], self.hero_marks[name], routed=hero.routed)
            for name, hero in self.view.heroes.items()
            if hero.area == code
        ]
        tokens = [Piece("token", self.colours[p], self.initials[p]) for p in area.activated]
        if len(visitors + tokens) > (3 if len(stacks) > 4 else 4):
            pieces += [(x, y, token) for (x, y), token in zip(_EAVES, tokens, strict=False)]
        else:
            visitors += tokens
        pieces += _row(yields, -17, 24, 60)
        if len(stacks) > 4:
            half = (len(stacks) + 1) // 2
            pieces += _row(stacks[:half], 10, 31, 93) + _row(stacks[half:], 37, 31, 93)
            pieces += _row(visitors, 60, 20, 46)
        else:
            pieces += _row(stacks, 15, 31, 93) + _row(visitors, 46, 24, 80)
        return Plot(*self.at[code], code, fitted(rendered(area.name)), tuple(pieces))

    def _moves(self) -> Iterator[Move]:
        for event in self.view.events:
            match event.fact:
                case war.Marched(player, to, parties):
                    origins, kind = list(parties), "march"
                case war.Retreated(player, area, to):
                    origins, kind = [area], "retreat"
                case heroes.HeroMoved(player, _, area, to) if area != to:
                    origins, kind = [area], "journey"
                case _:
                    continue
            for origin in origins:
                start, end = complex(*self.at[origin]), complex(*self.at[to])
                yield Move(start, end, self.colours[player], kind)

    def _legend(self) -> Iterator[tuple[Piece, str]]:
        """Only what is on this map."""
        view = self.view
        for name, player in view.players.items():
            seat = SEAT(player=name, faction=side_name(player.faction)) if player.faction else name
            yield Piece("seat", self.colours[name], self.initials[name]), seat
        yield Piece("seat"), WILD_UNITS()
        pieces = [piece for plot in self.plots for _, _, piece in plot.pieces]
        shown = {piece.symbol for piece in pieces} | {move.kind for move in self.moves}
        shown |= {kind for ground in self.ground for kind, _ in ground.borders}
        shown |= {"routed" for piece in pieces if piece.routed}
        for symbol, meaning in MEANINGS.items():
            if symbol in shown:
                yield Piece(f"{symbol}-key" if symbol in _LONG else symbol), meaning()
        present = {unit for area in view.areas.values() for unit in (*area.units, *area.routed)}
        for name, unit in view.pack.units.items():
            if name in present:
                colour = {p.faction: self.colours[n] for n, p in view.players.items()}.get(
                    unit.side
                )
                yield Piece(unit.shape, colour or WILD_COLOUR, self.marks[name]), unit_name(name)
        for name, hero in view.heroes.items():
            yield (
                Piece("hero", self.colours[hero.owner], self.hero_marks[name]),
                self.voice.hero(name),
            )


def _is_near(plot: Plot, move: Move) -> bool:
    """To an arrow's likely way. That takes in all the neighbours of both its ends."""
    centre = complex(plot.x, plot.y)
    by_way_of_it = abs(centre - move.origin) + abs(move.target - centre)
    return by_way_of_it - abs(move.target - move.origin) < 4 * RADIUS


def _boxes(plots: list[Plot]) -> Iterator[Box]:
    """The room that the `plot` macro gives to each token, and to each name in a wide font."""
    for plot in plots:
        code = 7 * breadth(plot.code) if len(plot.code) < 4 else 3.6 * breadth(plot.code[:8])
        name = 3 * breadth(plot.name)
        yield Box(plot.x - code, plot.y - 60, plot.x + code, plot.y - 42)
        yield Box(plot.x - name, plot.y - 40, plot.x + name, plot.y - 28)
        for right, down, piece in plot.pieces:
            x, y = plot.x + right, plot.y + down
            wide, high = _HALF_SIZES.get(piece.symbol, _RUNE_HALF_SIZE)
            yield Box(x - wide, y - high, x + wide, y + high)
            if piece.mark and piece.number > 1:
                yield Box(x + 3, y - 16, x + 15, y - 4)


def _row(pieces: list[Piece], y: int, gap: float, room: int) -> list[tuple[float, int, Piece]]:
    """Centred, and closed up if they would not fit."""
    gaps = len(pieces) - 1
    gap = min(gap, room / max(1, gaps))
    return [(round(gap * (n - gaps / 2), 1), y, piece) for n, piece in enumerate(pieces)]


def _centre(place: Hex) -> tuple[int, int]:
    q, r = place
    return round(RADIUS * 1.732 * (q + r / 2)), round(RADIUS * 1.5 * r)
