"""Rough values of units and places. They come from a unit's figures, so they fit any pack."""

from collections.abc import Mapping
from functools import lru_cache

from pbem.pack.content import Pack
from pbem.rules.battle.rounds import WALLS
from pbem.rules.marching import pace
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
    return sum(worths(pack)[unit] * count for unit, count in units.items())


def menace(position: Position, player: str, code: str) -> int:
    """The most units that any one rival has within a march of the area, as the crow flies."""
    steps, armies = position.board.distances(code), dict.fromkeys(position.players, 0)
    for there, area in position.areas.items():
        if area.owner not in ("", player) and steps[there] <= 3:
            near = [
                n
                for unit, n in area.units.items()
                if steps[there] <= pace(position, area.owner, unit)
            ]
            armies[area.owner] += sum(near)
    return max(armies.values())


def garrison(position: Position, code: str) -> int:
    area = position.areas[code]
    return area.units.total() + WALLS[area.stronghold]
