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
        self._open: dict[tuple[Border, ...], dict[str, list[str]]] = {}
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
        return self.steps_from((origin,), crosses, most, passable)

    def steps_from(
        self,
        origins: Iterable[str],
        crosses: Iterable[Border] = (),
        most: int = 1_000_000,
        passable: Callable[[str], bool] | None = None,
    ) -> dict[str, int]:
        """The same, from whichever of several areas is nearest."""
        neighbours = self._neighbours(tuple(crosses))
        found = dict.fromkeys(origins, 0)
        frontier = [*found]
        for here in frontier:
            if (away := found[here]) == most:
                break
            if passable and away and not passable(here):
                continue
            for there in neighbours[here]:
                if there not in found:
                    found[there] = away + 1
                    frontier.append(there)
        return found

    def _neighbours(self, crosses: tuple[Border, ...]) -> dict[str, list[str]]:
        if crosses not in self._open:
            self._open[crosses] = {
                code: [there for there, border in edges.items() if not border or border in crosses]
                for code, edges in self.edges.items()
            }
        return self._open[crosses]

    def distances(self, origin: str) -> dict[str, int]:
        """Steps to every area for one whom nothing stops but the holes in the map."""
        if origin not in self._distances:
            self._distances[origin] = self.steps(origin, ("mountain", "water"))
        return self._distances[origin]

    def nearest(self, origins: Iterable[str]) -> dict[str, int]:
        """The `distances` from whichever of these areas is nearest; 0 if there are none."""
        return self.steps_from(origins, ("mountain", "water")) or dict.fromkeys(self.edges, 0)


@lru_cache(maxsize=8)
def board_of(plots: tuple[Plot, ...]) -> Board:
    """One board serves every position and view of a game, so distances are worked out once."""
    return Board(plots)
