"""Where units can retreat (chapter R)."""

from collections import Counter

from pbem.pack.terms import Units
from pbem.rules.marching import crossings
from pbem.rules.position import WILD, Position


def able_to_cross(position: Position, player: str, origin: str, to: str, units: Units) -> Units:
    def crosses(unit: str) -> bool:
        open_edges = (None, *crossings(position, player, position.pack.units[unit].flying))
        return position.board.edges[origin][to] in open_edges

    return Counter({unit: count for unit, count in units.items() if crosses(unit)})


def refuges(position: Position, player: str, origin: str, units: Units) -> list[str]:
    """The neighbours that would take in at least one of the units."""

    def takes_them(code: str) -> bool:
        area = position.areas[code]
        friendly = not area.owner if player == WILD else area.welcomes(player)
        arriving = able_to_cross(position, player, origin, code, units)
        return friendly and area.room > 0 and bool(arriving)

    return sorted(filter(takes_them, position.board.edges[origin]))
