"""The units of one side in a battle."""

from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from pbem.pack.terms import Units


class Fighter(NamedTuple):
    """Units in the same state are interchangeable, so a side only counts them."""

    unit: str
    damage: int = 0
    routed: bool = False
    routed_earlier: bool = False


fighter_of = cache(Fighter)
"""The same few recur in every battle, and finding one is quicker than making it."""

Ranks = dict[Fighter, int]
Roster = tuple[tuple[str, int], ...]


@lru_cache(maxsize=16)
def _ranks(roster: Roster, routed: bool) -> Ranks:
    return {Fighter(unit, 0, routed, routed): count for unit, count in roster}


class Side:
    __slots__ = ("acted", "bonus", "faction", "health", "losses", "player", "routed", "standing")

    def __init__(self, player: str, standing: Roster, routed: Roster, faction: str, bonus: int):
        self.player, self.faction = player, faction
        self.standing, self.routed = _ranks(standing, False).copy(), _ranks(routed, True).copy()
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
        ranks = self.routed if fighter.routed else self.standing
        ranks[fighter] = ranks.get(fighter, 0) + count

    def remove(self, fighter: Fighter) -> None:
        ranks = self.routed if fighter.routed else self.standing
        if left := ranks[fighter] - 1:
            ranks[fighter] = left
        else:
            del ranks[fighter]

    def count_standing(self, unit: str) -> int:
        return sum([count for fighter, count in self.standing.items() if fighter.unit == unit])


def units_of(ranks: Ranks, fighters: Iterable[Fighter] | None = None) -> Units:
    units: Units = Counter()
    for fighter in ranks if fighters is None else fighters:
        units[fighter.unit] += ranks[fighter]
    return units
