"""Line charts of how each player fared, turn by turn."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import NamedTuple

from pbem.rules.measures import measure
from pbem.text.history_site import CHARTS, RUNE_CHART
from pbem.view.view import View

WIDTH, HEIGHT = 300, 150
LABEL_HEIGHT = 17
LINE_WIDTH = 2.5
MOST_TICKS = 8


class Series(NamedTuple):
    player: str
    values: list[int]
    points: str
    label_y: float


class Chart(NamedTuple):
    title: str
    ticks: dict[int, float]
    """The height of each figure on the axis."""
    goal: int | None
    series: list[Series]


def fortunes(views: Sequence[View]) -> list[Chart]:
    players = views[0].players
    return [
        _chart(title(), {name: [measure(view, name, what) for view in views] for name in players})
        for what, title in CHARTS.items()
    ]


def real_runes(views: Sequence[View]) -> Chart:
    """The views must show every token."""
    values = {name: [view.runes(name) for view in views] for name in views[0].players}
    return _chart(RUNE_CHART(), values, goal=views[-1].rules.runes_to_win)


def _chart(title: str, values: Mapping[str, list[int]], goal: int | None = None) -> Chart:
    top = max(2, goal or 0, *map(max, values.values()))
    if top > MOST_TICKS:
        top = 2 * ceil(top / 2)
    ticks = list(range(0, top + 1, 1 if top <= MOST_TICKS else top // 2))

    def height(value: int) -> float:
        return round(HEIGHT - HEIGHT * value / top, 1)

    series, free = [], -100.0
    for rank, name in enumerate(sorted(values, key=lambda name: -values[name][-1])):
        aside = LINE_WIDTH * (rank - (len(values) - 1) / 2)  # so that level lines lie side by side
        ys = [height(value) + aside for value in values[name]]
        step = WIDTH / max(1, len(ys) - 1)
        points = " ".join(f"{step * n:.1f},{y:.1f}" for n, y in enumerate(ys))
        free = max(ys[-1], free + LABEL_HEIGHT)  # so that no label hides another
        series.append(Series(name, values[name], points, round(free, 1)))
    return Chart(title, {n: height(n) for n in [*ticks, goal or 0]}, goal, series)
