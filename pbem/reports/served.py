"""The report as a link shows it: with a *desk*, the part that changes between turns."""

from datetime import date
from typing import NamedTuple

from markupsafe import Markup

from pbem.orders.model import Orders
from pbem.orders.writing import order_file
from pbem.reports.conversations import conversations
from pbem.reports.rendering import drawn_up, menu_json, render
from pbem.reports.scripts import script
from pbem.text import absence
from pbem.text import desk as words
from pbem.text.builder.standing_labels import where_set
from pbem.text.invitation import DOWNLOADS
from pbem.text.words import card_name, shown_as
from pbem.view.letter import Letter
from pbem.view.planning import a_turn_on, cards_open
from pbem.view.view import View
from pbem.view.wait import Wait

DESK, LETTERS = b"<!-- desk -->", b"<!-- letters -->"
"""These stand for those parts in a page. No player's text can, since that is escaped."""
_BOARD = "<!-- board -->", "<!-- /board -->"
_MENU = '<script type="application/json" id="menu">', "</script>"


class Desk(NamedTuple):
    """Of the others' orders it knows only whether they are in."""

    viewer: str
    report: str
    """By this an open page knows that it is out of date."""
    question: int
    is_setup: bool
    turn: int
    """That is awaited, or 0."""
    deadline: str
    people: list[str]
    missing: list[str]
    orders: Orders | None
    typed: str
    has_bad_file: bool
    wait: Wait
    away: dict[str, date]
    names: dict[str, str]
    held: str
    """The viewer's orders for the turn after."""
    is_at_risk: bool
    has_adviser: bool


class Post:
    """A reader's letters as their page shows them. `readers` are those who can be written to."""

    most = 50

    def __init__(
        self,
        reader: str,
        letters: list[Letter],
        readers: list[str],
        turn: int,
        names: dict[str, str],
    ) -> None:
        self.reader, self.size, self.names = reader, len(letters), names
        self.conversations = conversations(letters, reader, readers)
        self.open = [partners for partners, _ in self.conversations if {*partners} <= {*readers}]
        latest = {partners: said[-1] for partners, said in self.conversations if said}
        self.unanswered = [
            partners
            for partners, last in latest.items()
            if last.sender != reader and last.turn >= turn - 1
        ]
        """Last season's count too, since one may have come just before it ran."""
        self.writers = list(dict.fromkeys(latest[partners].sender for partners in self.unanswered))


def report_around_desk(view: View, issued: str) -> str:
    """`issued` is the page that was stored for this view, if any. Its slowest parts are reused."""
    has_our_builder = script("builder/builder.js") in issued
    menu = _part(_MENU, issued) if has_our_builder else menu_json(view)
    parts = {"menu": menu, "words": words, "absence": absence, "where_set": where_set}
    ahead = {"cards_ahead": _cards_ahead(view), "march_ahead": _march_ahead(view)}
    return render("web/report.html", **drawn_up(view, _part(_BOARD, issued)) | parts | ahead)


def _part(marks: tuple[str, str], page: str) -> Markup:
    start, end = marks
    return Markup(page.partition(start)[2].partition(end)[0])


def _cards_ahead(view: View) -> dict[str, str]:
    """Those that may be in hand a turn from now, with their names."""
    hand = cards_open(a_turn_on(view)) if view.owes_orders else []
    return {card: card_name(card) for card in hand}


def _march_ahead(view: View) -> str:
    """An example to copy, with the largest army that is free to go."""
    realm = view.realm(view.viewer) if view.owes_orders else {}
    if not realm:
        return ""
    origin = max(realm, key=lambda c: (view.viewer not in realm[c].activated, realm[c].size))
    march = {"to": min(view.board.edges[origin]), "from": {origin: "all"}}
    return order_file({"march": [march]}).strip()


def desk_html(desk: Desk, post: Post) -> str:
    return render(
        "web/desk.html",
        desk=desk,
        post=post,
        words=words,
        downloads=DOWNLOADS,
        absence=absence,
        shown_as=shown_as,
    )


def letters_html(post: Post) -> str:
    return render("web/letters.html", post=post)


def refusal_page(sentence: str) -> str:
    return render("web/refusal.html", sentence=sentence)
