"""A campaign as a static site: a page to each turn, and one that steps through them all."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import quote

from pbem.reports.conversations import conversations
from pbem.reports.history.charts import fortunes, real_runes
from pbem.reports.history.ending import ending
from pbem.reports.history.rune_trail import RuneTrail, turn_of
from pbem.reports.rendering import drawn_up, render
from pbem.view.letter import Letter
from pbem.view.view import MODERATOR, View


class Season(NamedTuple):
    view: View
    plans: Mapping[str, str]
    """Each player's orders, if they are no longer secret."""


def site(
    seasons: Sequence[Season],
    is_revealed: bool = False,
    letters: Sequence[Letter] = (),
    home: str = "",
) -> dict[str, str]:
    """The files, by name. The runes' story is told only from views that show every token.

    `home` is the address of the present page, if the site is served below one.
    """
    views = [season.view for season in seasons]
    trail = RuneTrail(views) if is_revealed or views[0].viewer == MODERATOR else None
    numbers = [turn_of(view) for view in views]
    files, turns = {}, []
    for index, (number, (view, plans)) in enumerate(zip(numbers, seasons, strict=True)):
        parts, moments = drawn_up(view), trail.moments[number] if trail else []
        files[f"{stem(number)}.html"] = render(
            "history/turn.html",
            **parts,
            stem=stem,
            number=number,
            before=numbers[:index][-1:],
            after=numbers[index + 1 :][:1],
            moments=moments,
            plans=plans,
            menu="",
            is_revealed=is_revealed,
            home=home,
        )
        files[f"{stem(number)}.svg"] = render("map/map.svg", **parts)
        turns.append({"number": number, "report": parts["report"], "moments": moments})
    files["index.html"] = render(
        "history/index.html",
        **parts,
        stem=stem,
        turns=turns,
        conversations=conversations(letters, views[0].viewer),
        charts=fortunes(views),
        rune_chart=real_runes(views) if trail else None,
        ending=ending(views, trail) if trail else None,
        is_revealed=is_revealed,
        home=home,
        audience=audience(views[0].viewer),
    )
    return files


def before_turn_0(view: View) -> dict[str, str]:
    """The set-up so far is all the history that there is."""
    page = render("report.html", **drawn_up(replace(view, orders={}, offers=[])), menu="")
    return {"index.html": f"{page}<!-- {audience(view.viewer)} -->\n"}


def stem(turn: int) -> str:
    """The name of a turn's files, and of its place in the index."""
    return f"turn-{turn:02}"


def audience(viewer: str) -> str:
    """Marks a site as this viewer's."""
    return f"pbem history for {quote(viewer)}."
