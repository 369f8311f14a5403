"""Each player's chance of winning, from a weighted sum of their features."""

import tomllib
from functools import cache
from math import fsum
from operator import mul
from pathlib import Path

from pbem.rules.position import Position
from pbem.search.features import Features, features_of

WEIGHTS = Path(__file__).with_name("weights.toml")
Weights = tuple[tuple[float, float], ...]
"""For each feature: what it counts for with plenty of the game to come, and at its end."""
_PLENTY = 16


@cache
def weights_in(path: Path = WEIGHTS) -> Weights:
    table = tomllib.loads(path.read_text("utf-8"))
    return tuple((table[name][0] / 1000, table[name][1] / 1000) for name in Features._fields)


def earliness(position: Position) -> float:
    return min(1.0, (position.rules.last_turn - position.next_turn) / _PLENTY)


def chances(position: Position, weights: Weights) -> dict[str, float]:
    """Between seasons. A player who is out is left out."""
    if position.winner:
        return {position.winner: 1.0}
    now = _blended(weights, earliness(position))
    scores = {name: fsum(map(mul, now, found)) for name, found in features_of(position).items()}
    best = max(scores.values())
    odds = {name: _exp(score - best) for name, score in scores.items()}
    total = fsum(odds.values())
    return {name: each / total for name, each in odds.items()}


@cache
def _blended(weights: Weights, early: float) -> list[float]:
    return [early * at_first + (1 - early) * at_last for at_first, at_last in weights]


def _exp(power: float) -> float:
    """Near enough, for a power of 0 or less. The last digit of `math.exp` depends on the system."""
    result = 1 / (1 - power / 1024)
    for _ in range(10):
        result *= result
    return result
