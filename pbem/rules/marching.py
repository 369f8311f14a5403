"""Who can march where (chapter M). The engine, the checker and the reports all ask here."""

from collections.abc import Container, Mapping, Sequence
from typing import Literal, NamedTuple, TypedDict

from pbem.pack.terms import MOST_UNITS, Border, Units
from pbem.reading.tables import counter
from pbem.rules.economy import first_bar
from pbem.rules.position import Position

MOST_PARLEY = 6
PACE, FAST_PACE = 2, 3

Parties = dict[str, Units]
"""Units, by the area that they come from."""


class March(NamedTuple):
    """What a player asks for. Counts mean "up to" (M8)."""

    number: int
    to: str
    parties: Mapping[str, Units | Literal["all"]]
    leave: Mapping[str, Units] = {}
    parley: int = 0
    heroes: Sequence[str] = ()
    """Only Strategize moves them."""


class LeftOut(TypedDict):
    area: str
    unit: str  # empty when the area had nobody to send
    count: int
    reason: str


class Muster(NamedTuple):
    """Who can really go, who cannot, and what stops the whole march, if anything does."""

    parties: Parties
    left_out: list[LeftOut]
    bar: str

    @property
    def units(self) -> Units:
        return together(self.parties)


def together(parties: Mapping[str, Units]) -> Units:
    total: Units = counter()
    for units in parties.values():
        for unit, count in units.items():
            if count > 0:
                total[unit] = total.get(unit, 0) + count
    return total


def crossings(position: Position, player: str, flying: bool) -> list[Border]:
    """The borders that are no obstacle (M5, Y9)."""
    crossed: list[Border] = []
    if flying or position.boon(player, "cross-mountains"):
        crossed.append("mountain")
    if flying or position.season == "winter" or position.boon(player, "cross-water"):
        crossed.append("water")
    return crossed


def pace(position: Position, player: str, unit: str) -> int:
    steps = FAST_PACE if position.pack.units[unit].fast else PACE
    return max(1, steps + position.boon(player, "haste"))


def reach(
    position: Position,
    player: str,
    origin: str,
    unit: str,
    stepping: bool,
    cleared: Container[str] = (),
) -> set[str]:
    """Where a unit could go, were it free to leave and the `cleared` areas open (M3 to M5)."""
    found = position.board.steps(
        origin,
        crossings(position, player, position.pack.units[unit].flying),
        1 if stepping else pace(position, player, unit),
        lambda code: code in cleared or position.areas[code].welcomes(player),
    )
    return found.keys() - {origin}


def arrivals(
    position: Position, player: str, stepping: bool, cleared: Container[str] = ()
) -> dict[str, Parties]:
    """For each area that the player could march on or step into, everyone who could get there."""
    found: dict[str, Parties] = {}
    for origin, area in position.realm(player).items():
        gaits: dict[tuple[bool, bool], set[str]] = {}
        for unit, count in () if player in area.activated else sorted(area.units.items()):
            kind = position.pack.units[unit]
            if (gait := (kind.fast, kind.flying)) not in gaits:
                gaits[gait] = reach(position, player, origin, unit, stepping, cleared)
            for code in gaits[gait]:
                if origin not in (parties := found.setdefault(code, {})):
                    parties[origin] = counter()
                parties[origin][unit] = count
    return {
        code: parties
        for code, parties in sorted(found.items())
        if not _bar(position, player, March(0, code, {}), together(parties), True, stepping)
    }


def threat(position: Position, player: str, code: str) -> int:
    """The most units that any one rival could bring to the area in one march."""
    rivals = (name for name in position.in_play if name != player)
    armies = (together(arrivals(position, name, False).get(code, {})) for name in rivals)
    return max((army.total() for army in armies), default=0)


def muster(
    position: Position,
    player: str,
    march: March,
    may_fight: bool = True,
    stepped: Parties | None = None,
) -> Muster:
    """Judges a march. For Strategize, `stepped` holds the units that earlier steps have taken."""
    parties: Parties = {}
    left_out: list[LeftOut] = []
    for origin in march.parties:
        going = _party(position, player, march, origin, stepped, left_out)
        if going:
            parties[origin] = going
    bar = _bar(position, player, march, together(parties), may_fight, stepped is not None)
    return Muster(parties, left_out, bar)


def room_for(position: Position, player: str, march: March) -> int | None:
    """How many may go (M9). None for an attack, which any number may join."""
    target = position.areas[march.to]
    if target.welcomes(player):
        return target.room
    return MOST_UNITS if target.is_wild and march.parley else None


def _party(
    position: Position,
    player: str,
    march: March,
    origin: str,
    stepped: Parties | None,
    left_out: list[LeftOut],
) -> Units:
    def omit(unit: str, count: int, reason: str) -> None:
        if count > 0:
            left_out.append(LeftOut(area=origin, unit=unit, count=count, reason=reason))

    area, asked = position.areas[origin], march.parties[origin]
    going: Units = counter()
    if area.owner != player or not (area.size or asked != "all"):
        omit("", 1, "not-yours" if area.owner != player else "nobody-there")
        return going
    taken, guard = (stepped or {}).get(origin, counter()), march.leave.get(origin, counter())
    wanted = area.everyone - taken - guard if asked == "all" else asked
    for unit, count in sorted(wanted.items()):
        free = min(count, max(0, area.units[unit] - taken[unit] - guard[unit]))
        short = count - free
        for reason, held in (("routed", area.routed), ("stepped", taken), ("guard", guard)):
            there = short and min(short, held[unit], area.everyone[unit])
            omit(unit, there, reason)
            short -= there
        omit(unit, short, "not-there")
        if hindrance := _hindrance(position, player, origin, unit, march.to, stepped is not None):
            omit(unit, free, hindrance)
        elif free:
            going[unit] = free
    return going


def _hindrance(
    position: Position, player: str, origin: str, unit: str, to: str, stepping: bool
) -> str:
    if origin == to:
        return "already-there"
    if player in position.areas[origin].activated:
        return "activated"
    if to in reach(position, player, origin, unit, stepping):
        return ""
    steps = 1 if stepping else pace(position, player, unit)
    if position.board.distances(origin)[to] > steps:
        return "too-far"
    crosses = crossings(position, player, position.pack.units[unit].flying)
    return "blocked" if to in position.board.steps(origin, crosses, steps) else "border"


def _bar(
    position: Position, player: str, march: March, units: Units, may_fight: bool, stepping: bool
) -> str:
    target = position.areas[march.to]
    parleying = target.is_wild and march.parley > 0
    if stepping:
        # Room and M7 depend on every step together, so they are judged afterwards (O1).
        return "occupied" if not target.welcomes(player) else "" if units else "nobody-arrives"
    return first_bar(
        {
            "has-token": player in target.activated,
            "nobody-arrives": not units,
            "allies-alone": target.owner != player and not position.own_units(units),
            "second-battle": not (may_fight or parleying or target.welcomes(player)),
            "no-influence": parleying and not position.players[player].influence,
            "no-room": room_for(position, player, march) == 0,
        }
    )
