"""Rough values of units and places. They come from a unit's figures, so they fit any pack."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from pbem.pack.content import Pack
from pbem.rules.battle.rounds import WALLS
from pbem.rules.marching import FAST_PACE, pace
from pbem.rules.position import Position

_SHAPE = {"triangle": 100, "circle": 150, "rectangle": 160, "hexagon": 200}


@lru_cache(maxsize=8)
def worths(pack: Pack) -> dict[str, int]:
    """By unit. A plain triangle is about 100."""
    return {
        name: _SHAPE[unit.shape]
        + 55 * (unit.health - 1)
        + 4 * (5 - unit.initiative)
        + 10 * (unit.fast + unit.flying)
        for name, unit in pack.units.items()
    }


def worth_of(pack: Pack, units: Mapping[str, int]) -> int:
    worth, total = worths(pack), 0
    for unit, count in units.items():
        total += worth[unit] * count
    return total


def menace(position: Position, player: str, code: str) -> int:
    """The most units that any one rival has within a march of the area, as the crow flies."""
    return menaces(position, player, [code])[code]


def menaces(position: Position, player: str, codes: Iterable[str]) -> dict[str, int]:
    """The `menace` to each of these areas."""
    camps = [(c, a) for c, a in position.areas.items() if a.owner and a.owner != player and a.units]
    paces: dict[tuple[str, str], int] = {}
    found = {}
    for code in codes:
        steps, armies = position.board.distances(code), {"": 0}
        for there, area in camps:
            if (away := steps[there]) <= FAST_PACE:
                rival = area.owner
                for unit, count in area.units.items():
                    if (rival, unit) not in paces:
                        paces[rival, unit] = pace(position, rival, unit)
                    if away <= paces[rival, unit]:
                        armies[rival] = armies.get(rival, 0) + count
        found[code] = max(armies.values())
    return found


def garrison(position: Position, code: str) -> int:
    area = position.areas[code]
    return area.units.total() + WALLS[area.stronghold]
