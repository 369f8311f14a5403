"""The report as a link shows it: with a *desk*, the part that changes between turns."""

from typing import NamedTuple

from pbem.orders.model import Orders
from pbem.reports.rendering import drawn_up, menu_json, render
from pbem.text import desk as words
from pbem.view.view import View

DESK = b"<!-- desk -->"
"""Stands for the desk in a page. No player's text can, since that is escaped."""


class Desk(NamedTuple):
    """Of the others' orders it knows only whether they are in."""

    viewer: str
    report: str
    """The head of the chain, by which an open page knows that it is out of date."""
    turn: int
    """That is awaited, or 0."""
    deadline: str
    people: list[str]
    missing: list[str]
    orders: Orders | None
    typed: str
    has_bad_file: bool


def report_around_desk(view: View) -> str:
    return render("web/report.html", **drawn_up(view), menu=menu_json(view), words=words)


def desk_html(desk: Desk) -> str:
    return render("web/desk.html", desk=desk, words=words)


def refusal_page(sentence: str) -> str:
    return render("web/refusal.html", sentence=sentence)
