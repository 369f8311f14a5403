"""The routes under a link. None has a rule of its own, and no GET changes anything."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from flask import Blueprint, Response, abort, redirect, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import BadRequest

from pbem.campaign.inbox.held import held_for
from pbem.campaign.inbox.waiting import Submission
from pbem.reading.tables import plain
from pbem.view.view import PUBLIC
from pbem.web import ordering, pages
from pbem.web.advising import Adviser, is_advised
from pbem.web.downloads import download
from pbem.web.throttle import Throttle
from pbem.web.visits import Visit

showing = Blueprint("showing", __name__)


@showing.get("/<token>")
def report(visit: Visit) -> ResponseReturnValue:
    if "history" in request.args:
        return redirect(f"{visit.ticket.token}/history/")
    if "download" in request.args:
        return download(visit, request.args["download"])
    return pages.report_page(visit)


@showing.get("/<token>/")
def slashed(visit: Visit) -> ResponseReturnValue:
    return redirect(f"../{visit.ticket.token}")


@showing.get("/<token>/desk")
def desk_part(visit: Visit) -> str:
    return pages.desk_part(visit)


@showing.get("/<token>/report.json")
def view(visit: Visit) -> Response:
    stored = visit.game.entry.reports(visit.viewer) / "report.json"
    return Response(stored.read_bytes(), mimetype="application/json")


@showing.get("/<token>/history/")
@showing.get("/<token>/history/<name>")
def history(visit: Visit, name: str = "index.html") -> Response:
    page = pages.history_pages(visit).get(name) or abort(404)
    return Response(page, mimetype="image/svg+xml" if name.endswith(".svg") else "text/html")


@showing.get("/<token>/orders")
def orders(visit: Visit) -> Response:
    return Response(_in_force(visit).as_read, content_type="application/toml")


@showing.get("/<token>/orders/next")
def held_orders(visit: Visit) -> Response:
    held = held_for(visit.game.folder, visit.game.save, visit.viewer) or abort(404)
    return Response(held.raw, content_type="application/toml")


@showing.get("/<token>/orders.json")
def orders_as_read(visit: Visit) -> ResponseReturnValue:
    table: dict[str, Any] = plain(_in_force(visit).orders, omit=["key"])
    return table


@showing.get("/<token>/letters")
def letters(visit: Visit) -> str:
    return pages.letters_part(visit)


def taking(hurry: Callable[[Path], None]) -> Blueprint:
    routes = Blueprint("taking", __name__)
    checking, sending = Throttle(at_once=2), Throttle(at_once=4)
    adviser = Adviser()

    @routes.get("/<token>/advice")
    def advice(visit: Visit) -> dict[str, Any]:
        if not is_advised(visit):
            abort(403 if visit.viewer == PUBLIC else 404)
        return adviser.advice(visit)

    @routes.post("/<token>/check")
    def check(visit: Visit) -> dict[str, Any]:
        raw = _players_body(visit)
        with checking.turn_of(visit.ticket):
            return ordering.check(visit, raw)

    @routes.put("/<token>/orders")
    def send(visit: Visit) -> ResponseReturnValue:
        raw = _players_body(visit)
        with sending.turn_of(visit.ticket):
            return settled(visit, ordering.send(visit, raw))

    @routes.put("/<token>/orders/next")
    def send_ahead(visit: Visit) -> ResponseReturnValue:
        raw = _players_body(visit)
        with sending.turn_of(visit.ticket):
            return settled(visit, ordering.send_ahead(visit, raw))

    @routes.put("/<token>/away")
    def go_away(visit: Visit) -> ResponseReturnValue:
        _players_body(visit)
        match request.get_json(force=True):
            case {"until": str(until)}:
                with sending.turn_of(visit.ticket):
                    return settled(visit, ordering.go_away(visit, until))
            case _:
                raise BadRequest

    @routes.post("/<token>/letters")
    def write(visit: Visit) -> ResponseReturnValue:
        _players_body(visit)
        match request.get_json(force=True):
            case {"to": list(to), "text": str(text)}:
                with sending.turn_of(visit.ticket):
                    return settled(visit, ordering.write(visit, to, text))
            case _:
                raise BadRequest

    def settled(visit: Visit, answer: dict[str, Any]) -> ResponseReturnValue:
        hurry(visit.path)
        return answer, 200 if answer["ok"] else 422

    return routes


def _players_body(visit: Visit) -> bytes:
    if visit.viewer == PUBLIC:
        abort(403)
    return request.get_data()


def _in_force(visit: Visit) -> Submission:
    return visit.in_force(visit.inbox()) or abort(404)
