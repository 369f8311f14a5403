"""Spends a budget of playouts on the plans that may yet prove best."""

from collections.abc import Callable, Sequence
from math import fsum, sqrt
from typing import NamedTuple

_SPREAD = {False: 0.035, True: 0.3}
"""What a quiet plan's outcome and a gamble's are taken to vary by, before any is seen."""
_HOPE, _DOUBT = 1.3, 0.4
"""In standard errors: how long a plan stays in the race, and what luck is allowed for at its end."""
_MOST_WORLDS = 48


class Result(NamedTuple):
    winner: int
    chance: float
    playouts: int


class _Runner:
    def __init__(self, spread: float) -> None:
        self.spread, self.gains = spread, list[float]()
        self.mean = self.error = 0.0

    def note(self, gain: float) -> None:
        self.gains.append(gain)
        count = len(self.gains)
        self.mean = fsum(self.gains) / count
        squares = fsum((each - self.mean) * (each - self.mean) for each in self.gains)
        self.error = sqrt((squares + 2 * self.spread * self.spread) / (count + 1) / count)


def race(gambles: Sequence[bool], play: Callable[[int, int], float], budget: int) -> Result:
    """`play` gives a plan's outcome in a world. Each is measured against the first plan's there."""
    yardsticks = [play(0, 0)]
    scale = yardsticks[0] * (1 - yardsticks[0]) + 0.01
    runners = [_Runner(scale * _SPREAD[is_gamble]) for is_gamble in gambles]
    runners[0].gains = [0.0] * _MOST_WORLDS
    spent = 1

    def run(number: int) -> None:
        nonlocal spent
        if (world := len(runners[number].gains)) == len(yardsticks):
            yardsticks.append(play(0, world))
            spent += 1
        runners[number].note(play(number, world) - yardsticks[world])
        spent += 1

    for number in range(1, len(runners)):
        run(number)
    while True:
        best = max(range(len(runners)), key=lambda n: runners[n].mean - _DOUBT * runners[n].error)
        bar = runners[best].mean - _HOPE * runners[best].error
        hopeful = [
            n
            for n, each in enumerate(runners)
            if n != best and each.mean + _HOPE * each.error > bar
        ]
        if spent >= budget or not hopeful:
            break
        rival = max(hopeful, key=lambda n: runners[n].mean + _HOPE * runners[n].error)
        unsure = [n for n in (best, rival) if len(runners[n].gains) < _MOST_WORLDS]
        if not unsure:
            break
        run(max(unsure, key=lambda n: runners[n].error))
    chance = fsum(yardsticks) / len(yardsticks) + runners[best].mean
    return Result(best, min(max(chance, 0.0), 1.0), spent)
