"""Spends a budget of playouts on the plans that may yet prove best."""

from collections.abc import Callable, Sequence
from math import fsum, sqrt

_SPREAD = {False: 0.035, True: 0.3}
"""What a quiet plan's outcome and a gamble's are taken to vary by, before any is seen."""
_HOPE, _DOUBT = 1.3, 0.4
"""In standard errors: how long a plan stays in the race, and the luck allowed for at its end."""
_MOST_WORLDS = 48

Play = Callable[[int, int], float]
"""Gives a plan's outcome in a world."""


class _Runner:
    def __init__(self, plan: int, spread: float) -> None:
        self.plan, self.spread, self.gains = plan, spread, list[float]()
        self.worlds, self.mean, self.error = 0, 0.0, 0.0

    def note(self, gain: float) -> None:
        self.gains.append(gain)
        count = len(self.gains)
        self.mean = fsum(self.gains) / count
        squares = fsum([(each - self.mean) * (each - self.mean) for each in self.gains])
        self.error = sqrt((squares + 2 * self.spread * self.spread) / (count + 1) / count)

    def rating(self, errors: float = -_DOUBT) -> float:
        return self.mean + errors * self.error


class Race:
    """Each plan is measured by its gain on the first plan, in the same world."""

    def __init__(self, gambles: Sequence[bool]) -> None:
        self._gambles, self._runners = gambles, list[_Runner]()
        self._yardsticks: list[float] = []
        self.playouts = 0

    @property
    def leader(self) -> int:
        return max(self._runners, key=_Runner.rating).plan

    @property
    def chance(self) -> float:
        """The leader's."""
        usual = fsum(self._yardsticks) / len(self._yardsticks)
        return min(max(usual + max(self._runners, key=_Runner.rating).mean, 0.0), 1.0)

    def heat(self, play: Play, budget: int) -> None:
        """Every plan is played once, whatever the budget."""
        self._yardsticks, self.playouts = [usual := play(0, 0)], 1
        scale = usual * (1 - usual) + 0.01
        self._runners = [_Runner(n, scale * _SPREAD[g]) for n, g in enumerate(self._gambles)]
        self._run(play, budget)

    def final(self, play: Play, budget: int, places: int, least: int) -> None:
        """The best few, in at `least` so many worlds. A little of their form is carried over."""
        self._runners = sorted(self._runners, key=lambda each: -each.rating(_DOUBT))[:places]
        self._yardsticks = []
        for runner in self._runners:
            runner.worlds, runner.gains = 0, [runner.mean] * min(len(runner.gains), least)
            for _ in range(least):
                self._step(runner, play)
        self._run(play, budget)

    def _run(self, play: Play, budget: int) -> None:
        for runner in self._runners:
            if not runner.worlds:
                self._step(runner, play)
        while self.playouts < budget:
            best = max(self._runners, key=_Runner.rating)
            others = [each for each in self._runners if each is not best]
            rival = max(others, key=lambda each: each.rating(_HOPE), default=None)
            if not rival or rival.rating(_HOPE) <= best.rating(-_HOPE):
                return
            if not (unsure := [e for e in (best, rival) if e.plan and e.worlds < _MOST_WORLDS]):
                return
            self._step(max(unsure, key=lambda each: each.error), play)

    def _step(self, runner: _Runner, play: Play) -> None:
        world, runner.worlds = runner.worlds, runner.worlds + 1
        if world == len(self._yardsticks):
            self._yardsticks.append(play(0, world))
            self.playouts += 1
        if runner.plan:
            runner.note(play(runner.plan, world) - self._yardsticks[world])
            self.playouts += 1
