"""Where units can retreat (chapter R)."""

from collections import Counter

from pbem.pack.terms import Units
from pbem.rules.marching import crossings
from pbem.rules.position import WILD, Position


def able_to_cross(position: Position, origin: str, to: str, units: Units) -> Units:
    border = position.board.edges[origin][to]
    return Counter(
        {
            unit: count
            for unit, count in units.items()
            if border is None or border in crossings(position, position.pack.units[unit].flying)
        }
    )


def refuges(position: Position, player: str, origin: str, units: Units) -> list[str]:
    """The neighbours that would take in at least one of the units."""

    def takes_them(code: str) -> bool:
        area = position.areas[code]
        friendly = not area.owner if player == WILD else area.welcomes(player)
        return friendly and area.room > 0 and bool(able_to_cross(position, origin, code, units))

    return sorted(filter(takes_them, position.board.edges[origin]))
