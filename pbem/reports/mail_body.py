"""The report as the body of a mail, in plain text and in HTML."""

from collections.abc import Sequence

from pbem.reports.map.atlas import WILD_COLOUR, seat_colours
from pbem.reports.rendering import render
from pbem.reports.report import Report
from pbem.text.invitation import Passage
from pbem.text.letters import OrderLink, StandingAnswer, way_to_page
from pbem.view.view import View


def mail_text(
    view: View,
    example: str,
    links: Sequence[OrderLink] = (),
    url: str = "",
    preface: Sequence[Passage] = (),
    due: str = "",
    standing: StandingAnswer | None = None,
) -> str:
    """All but the slip. `url` is any private link."""
    parts = {"example": example, "links": links, "url": url, "standing": standing}
    text = render("mail.md", view=view, report=Report(view), **parts)
    way = way_to_page(view.viewer, url) if url else ""
    return "\n\n".join(filter(None, [*map(str, preface), due, way, text.strip()]))


def mail_html(
    view: View,
    picture: str,
    slip: str,
    example: str,
    links: list[OrderLink],
    url: str,
    preface: Sequence[Passage],
    standing: StandingAnswer | None,
) -> str:
    """`picture` is the content id of the map, and `url` any private link."""
    colour = seat_colours(view).get(view.viewer, WILD_COLOUR)
    parts: dict[str, object] = {"picture": picture, "slip": slip, "example": example, "url": url}
    parts |= {"links": links, "colour": colour, "preface": preface, "standing": standing}
    return render("mail.html", view=view, report=Report(view), **parts)
