"""The units of one side in a battle."""

from collections.abc import Iterable
from functools import cache, lru_cache

from pbem.pack.terms import Units
from pbem.reading.tables import counter


class Fighter:
    """Units in the same state are interchangeable, so a side only counts them.

    There is one object for each state, from `fighter_of`, which makes it quick to look up.
    """

    __slots__ = ("damage", "routed", "routed_earlier", "unit")

    def __init__(self, unit: str, damage: int, routed: bool, routed_earlier: bool) -> None:
        self.unit, self.damage = unit, damage
        self.routed, self.routed_earlier = routed, routed_earlier


_FIGHTERS: dict[tuple[str, int, bool, bool], Fighter] = {}


@cache
def fighter_of(unit: str, damage: int = 0, routed: bool = False, earlier: bool = False) -> Fighter:
    state = unit, damage, routed, earlier
    return _FIGHTERS.setdefault(state, Fighter(*state))


Ranks = dict[Fighter, int]
Roster = tuple[tuple[str, int], ...]


@lru_cache(maxsize=16)
def _ranks(standing: Roster, routed: Roster) -> tuple[Ranks, Ranks, dict[str, int]]:
    return (
        {fighter_of(unit): count for unit, count in standing},
        {fighter_of(unit, 0, True, True): count for unit, count in routed},
        dict(standing),
    )


class Side:
    __slots__ = (
        "acted", "bonus", "faction", "health", "losses", "player", "routed", "standing", "waiting",
    )  # fmt: skip

    def __init__(self, player: str, standing: Roster, routed: Roster, faction: str, bonus: int):
        self.player, self.faction = player, faction
        fit, fallen, units = _ranks(standing, routed)
        self.standing, self.routed = fit.copy(), fallen.copy()
        self.waiting = units.copy()  # how many stand, of each type that has yet to act
        self.acted: set[str] = set()
        self.health: dict[str, int] = {}  # where a special has changed it
        self.bonus, self.losses = bonus, 0

    @property
    def everyone(self) -> Ranks:
        return self.standing | self.routed

    @property
    def strength(self) -> int:
        return sum(self.standing.values()) + self.bonus

    def add(self, fighter: Fighter, count: int = 1) -> None:
        """Standing units, which will draw cards if their type has not yet (B3)."""
        self.standing[fighter] = self.standing.get(fighter, 0) + count
        if fighter.unit not in self.acted:
            self.waiting[fighter.unit] = self.waiting.get(fighter.unit, 0) + count

    def change(self, fighter: Fighter, becomes: Fighter | None) -> None:
        """One unit is wounded or routed; or with None, it leaves the battle."""
        ranks = self.routed if fighter.routed else self.standing
        if left := ranks[fighter] - 1:
            ranks[fighter] = left
        else:
            del ranks[fighter]
        if becomes:
            joins = self.routed if becomes.routed else self.standing
            joins[becomes] = joins[becomes] + 1 if becomes in joins else 1
            if joins is ranks:
                return
        if ranks is self.standing and fighter.unit in self.waiting:
            if left := self.waiting[fighter.unit] - 1:
                self.waiting[fighter.unit] = left
            else:
                del self.waiting[fighter.unit]

    def count_standing(self, unit: str) -> int:
        return sum([count for fighter, count in self.standing.items() if fighter.unit == unit])


def units_of(ranks: Ranks, fighters: Iterable[Fighter] | None = None) -> Units:
    units: Units = counter()
    for fighter in ranks if fighters is None else fighters:
        units[fighter.unit] = units.get(fighter.unit, 0) + ranks[fighter]
    return units
