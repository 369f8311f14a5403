"""What a realm yields, recruits and may build (O4, O5, O7, O8)."""

from collections import Counter
from collections.abc import Iterable

from pbem.pack.terms import RESOURCES, TOP_OF_DIAL, Resource, Resources, Units
from pbem.rules.position import Position

STRONGHOLDS_EACH = 4
BUILD_COST: Resources = Counter(wood=1, ore=1)  # type: ignore[assignment]
REPAIR_COST: Resources = Counter(ore=1)  # type: ignore[assignment]


def harvest(position: Position, player: str) -> Resources:
    """Where Harvest would set the dials."""
    total: Resources = sum((area.yields for area in position.realm(player).values()), Counter())
    return +Counter({resource: min(total[resource], TOP_OF_DIAL) for resource in RESOURCES})


def spaces(position: Position, player: str, dials: Iterable[Resource] = RESOURCES) -> Counter[str]:
    """Everything at or below these dials."""
    faction, levels = position.faction(player), position.players[player].dials
    return Counter(space for dial in dials for space in faction.spaces(dial, levels[dial]))


def levy(position: Position, player: str, dials: Iterable[Resource]) -> Units:
    """The units that these dials give, before piece counts and room."""
    given = spaces(position, player, dials)
    return Counter({unit: count for unit, count in given.items() if unit in position.pack.units})


def in_supply(position: Position, units: Units) -> Units:
    """As many of the units as there are pieces for (A4)."""
    return +Counter({unit: min(count, position.spare(unit)) for unit, count in units.items()})


def bar_to_building(position: Position, player: str, code: str) -> str:
    area = position.areas[code]
    return first_bar(
        {
            "not-yours": area.owner != player,
            "city": area.city is not None,
            "has-stronghold": bool(area.stronghold),
            "no-strongholds-left": len(position.strongholds(player)) >= STRONGHOLDS_EACH,
            "cannot-pay-to-build": bool(BUILD_COST - position.players[player].dials),
        }
    )


def bar_to_repair(position: Position, player: str, code: str) -> str:
    area = position.areas[code]
    return first_bar(
        {
            "not-yours": area.owner != player,
            "no-stronghold": not area.stronghold,
            "not-damaged": area.stronghold == "intact",
            "cannot-pay-to-repair": bool(REPAIR_COST - position.players[player].dials),
        }
    )


def bar_to_moving_runes(position: Position, player: str, codes: Iterable[str]) -> str:
    areas = [position.areas[code] for code in codes]
    return first_bar(
        {
            "not-both-yours": any(area.owner != player for area in areas),
            "no-rune-token": not any(area.rune for area in areas),
        }
    )


def first_bar(bars: dict[str, bool]) -> str:
    """The first reason that applies, or none."""
    return next((reason for reason, applies in bars.items() if applies), "")
