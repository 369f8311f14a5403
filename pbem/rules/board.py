"""The map's geometry: what lies next to what, and across which border."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from pbem.pack.hexes import OPPOSITE, around
from pbem.pack.terms import Border, Direction, Hex

Plot = tuple[str, Hex, tuple[tuple[Direction, Border], ...]]
"""An area's code, place and borders."""


class Board:
    def __init__(self, plots: Iterable[Plot]) -> None:
        at = {place: (code, dict(borders)) for code, place, borders in plots}
        self.edges: dict[str, dict[str, Border | None]] = {code: {} for code, _ in at.values()}
        self._distances: dict[str, dict[str, int]] = {}
        for place, (code, borders) in at.items():
            for direction, near in around(place):
                if near in at:
                    other, theirs = at[near]
                    # M5: either area's border counts, and a mountain does not freeze.
                    near_side, far_side = borders.get(direction), theirs.get(OPPOSITE[direction])
                    worst = near_side if near_side == "mountain" else far_side or near_side
                    self.edges[code][other] = worst

    def __deepcopy__(self, memo: object) -> "Board":
        return self

    def steps(
        self,
        origin: str,
        crosses: Iterable[Border] = (),
        most: int = 1_000_000,
        passable: Callable[[str], bool] | None = None,
    ) -> dict[str, int]:
        """The fewest steps to each area in reach. An area that is not passable ends a path."""
        open_edges = {None, *crosses}
        found, frontier = {origin: 0}, [origin]
        for here in frontier:
            if (away := found[here]) == most:
                break
            if passable and away and not passable(here):
                continue
            for there, border in self.edges[here].items():
                if there not in found and border in open_edges:
                    found[there] = away + 1
                    frontier.append(there)
        return found

    def distances(self, origin: str) -> dict[str, int]:
        """Steps to every area for one whom nothing stops but the holes in the map."""
        if origin not in self._distances:
            self._distances[origin] = self.steps(origin, ("mountain", "water"))
        return self._distances[origin]


@lru_cache(maxsize=8)
def board_of(plots: tuple[Plot, ...]) -> Board:
    """One board serves every position and view of a game, so distances are worked out once."""
    return Board(plots)
