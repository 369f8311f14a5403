"""What a realm yields, recruits and may build (O4, O5, O7, O8)."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import compress

from pbem.pack.terms import NEUTRAL, RESOURCES, TOP_OF_DIAL, Resource, Resources, Units
from pbem.reading.tables import counter
from pbem.rules.position import MOST_HEROES, Area, Position

STRONGHOLDS_EACH = 4
BUILD_COST: Resources = Counter({"wood": 1, "ore": 1})
DEVELOPMENTS = ("resources", "diplomat", "training-ground", "defences")
DEVELOP_COST: Resources = Counter({"wood": 1})
REPAIR_COST: Resources = Counter({"ore": 1})
DIPLOMAT_INFLUENCE = 2
AUTUMN_INFLUENCE = 2
MOST_PAID_TO_HIRE = 3
MOST_DECOYS_DISCARDED = 2


def harvest(position: Position, player: str) -> Resources:
    """Where Harvest would set the dials."""
    totals = dict.fromkeys(RESOURCES, 0)
    for area in position.realm(player).values():
        for resource, amount in area.yields.items():
            totals[resource] += amount
    return counter({dial: min(total, TOP_OF_DIAL) for dial, total in totals.items() if total})


def spaces(position: Position, player: str, dials: Iterable[Resource] = RESOURCES) -> Counter[str]:
    """Everything at or below these dials."""
    faction, levels = position.faction(player), position.players[player].dials
    given: Counter[str] = counter()
    for dial in dials:
        for space in faction.spaces(dial, levels[dial]):
            given[space] = given.get(space, 0) + 1
    return given


def levy(position: Position, player: str, dials: Iterable[Resource]) -> Units:
    """The units that these dials give, before piece counts and room."""
    given = spaces(position, player, dials)
    return counter({unit: count for unit, count in given.items() if unit in position.pack.units})


def in_supply(position: Position, units: Units) -> Units:
    """As many of the units as there are pieces for (A4)."""
    return counter(
        {unit: n for unit, count in units.items() if (n := min(count, position.spare(unit))) > 0}
    )


def _lacks(position: Position, player: str, cost: Resources) -> bool:
    dials = position.players[player].dials
    return any(dials.get(dial, 0) < amount for dial, amount in cost.items())


def has_stronghold_left(position: Position, player: str) -> bool:
    return len(position.strongholds(player)) < STRONGHOLDS_EACH


def bar_to_building(position: Position, player: str, code: str, giving_up: bool = False) -> str:
    """`giving_up` is for a player who would give up another stronghold for it."""
    area = position.areas[code]
    if area.owner != player:
        return "not-yours"
    if area.city is not None:
        return "city"
    if area.stronghold:
        return "has-stronghold"
    if not (giving_up or has_stronghold_left(position, player)):
        return "no-strongholds-left"
    return "cannot-pay-to-build" if _lacks(position, player, BUILD_COST) else ""


def bar_to_repair(position: Position, player: str, code: str) -> str:
    area = position.areas[code]
    return first_bar(
        {
            "not-yours": area.owner != player,
            "no-stronghold": not area.stronghold,
            "not-damaged": area.stronghold == "intact",
            "cannot-pay-to-repair": _lacks(position, player, REPAIR_COST),
        }
    )


def bar_to_moving_runes(position: Position, player: str, codes: Iterable[str]) -> str:
    one, other = map(position.areas.__getitem__, codes)
    return first_bar(
        {
            "not-both-yours": not one.owner == other.owner == player,
            "no-rune-token": not (one.rune or other.rune),
        }
    )


def bar_to_developing(position: Position, player: str, code: str) -> str:
    area = position.areas[code]
    return first_bar(
        {
            "not-your-stronghold": area.owner != player or not area.stronghold,
            "has-development": bool(area.development),
            "cannot-pay-to-develop": _lacks(position, player, DEVELOP_COST),
        }
    )


def bar_to_hiring(position: Position, player: str) -> str:
    return first_bar(
        {
            "three-heroes": len(position.company(player)) >= MOST_HEROES,
            "no-stronghold": not position.strongholds(player),
            "no-heroes-left": not hireable(position, player),
            "cannot-pay": not position.players[player].influence,
        }
    )


def hireable(position: Position, player: str) -> list[str]:
    """The heroes that H8 allows the player, and that are neither on the map nor dead."""
    allowed = (position.faction(player).alignment, NEUTRAL)
    gone = {*position.heroes, *position.discards.heroes}
    cards = position.pack.heroes.items()
    return [name for name, card in cards if card.alignment in allowed and name not in gone]


def price(position: Position, title: str) -> int:
    return sum([player.titles.get(title, 0) for player in position.players.values()])


def rations(position: Position, player: str) -> int:
    """How many units an area feeds in winter (Y8)."""
    return max(0, position.players[player].dials["food"] + position.boon(player, "provisions"))


def unfed(realm: Mapping[str, Area], food: int) -> dict[str, int]:
    """How many would starve in each area that has more than `food` (Y8)."""
    return {code: area.size - food for code, area in realm.items() if area.size > food}


def first_bar(bars: dict[str, bool]) -> str:
    """The first reason that applies, or none."""
    return next(compress(bars, bars.values()), "")
