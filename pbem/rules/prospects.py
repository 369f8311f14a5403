"""What makes a map, or a home's place on it, a good one."""

from collections.abc import Iterable, Mapping

from pbem.pack.content import Land
from pbem.rules.board import Board
from pbem.rules.position import Area

Ground = Mapping[str, Land | Area]
FAR = 16
"""Stands for the steps to an area that only ice can reach."""


def board_with(lands: Ground) -> Board:
    return Board((code, land.hex, tuple(land.borders.items())) for code, land in lands.items())


def is_walkable(board: Board) -> bool:
    """From end to end, in winter."""
    return len(board.steps(next(iter(board.edges)), ["water"])) == len(board.edges)


def steps_from(home: Iterable[str], lands: Ground, board: Board) -> dict[str, int]:
    walks = [board.steps(code) for code in home]
    return {code: min([walk.get(code, FAR) for walk in walks]) for code in lands}


def prospects_at(steps: Mapping[str, int], lands: Ground) -> int:
    """What lies about a home. Each step halves an area's worth."""
    return sum(_worth(lands[code]) * 8 // (1 << away) for code, away in steps.items() if away)


def _worth(land: Land | Area) -> int:
    return 2 * land.yields.total() + 3 * bool(land.city) - land.units.total()
