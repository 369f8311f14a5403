"""A campaign as a static site: a page to each turn, and one that steps through them all."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import NamedTuple
from urllib.parse import quote

from pbem.pack.terms import Measure
from pbem.reports.rendering import drawn_up, render
from pbem.rules.measures import measure
from pbem.text.history_site import CHARTS
from pbem.view.view import View

WIDTH, HEIGHT = 300, 150


class Season(NamedTuple):
    view: View
    plans: Mapping[str, str]
    """Each player's orders, if they are no longer secret."""


class Series(NamedTuple):
    player: str
    values: list[int]
    points: str
    label_y: float


class Chart(NamedTuple):
    title: str
    top: int
    series: list[Series]


def site(seasons: Sequence[Season], is_revealed: bool = False) -> dict[str, str]:
    """The files, by name."""
    stems = [f"turn-{0 if s.view.opening else s.view.next_turn - 1:02}" for s in seasons]
    files, reports = {}, []
    for number, (stem, (view, plans)) in enumerate(zip(stems, seasons, strict=True)):
        parts = drawn_up(view)
        beside = {"before": stems[:number][-1:], "after": stems[number + 1 :][:1]}
        files[f"{stem}.html"] = render(
            "history/turn.html", **parts, **beside, plans=plans, menu="", is_revealed=is_revealed
        )
        files[f"{stem}.svg"] = render("map/map.svg", **parts)
        reports.append(parts["report"])
    views = [season.view for season in seasons]
    files["index.html"] = render(
        "history/index.html",
        **parts,
        turns=list(zip(stems, reports, strict=True)),
        charts=[_chart(title(), what, views) for what, title in CHARTS.items()],
        is_revealed=is_revealed,
        audience=audience(views[0].viewer),
    )
    return files


def audience(viewer: str) -> str:
    """Marks a site as this viewer's."""
    return f"pbem history for {quote(viewer)}."


def _chart(title: str, what: Measure, views: Sequence[View]) -> Chart:
    values = {name: [measure(view, name, what) for view in views] for name in views[0].players}
    top = max(2, 2 * ceil(max(map(max, values.values())) / 2))
    step, series, free = WIDTH / max(1, len(views) - 1), [], -100.0
    for name in sorted(values, key=lambda name: -values[name][-1]):
        ys = [HEIGHT - HEIGHT * value / top for value in values[name]]
        points = " ".join(f"{step * n:.1f},{y:.1f}" for n, y in enumerate(ys))
        free = max(ys[-1], free + 17)  # so that no label hides another
        series.append(Series(name, values[name], points, round(free, 1)))
    return Chart(title, top, series)
