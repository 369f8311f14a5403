"""The routes under a link. None has a rule of its own, and no GET changes anything."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Response, abort, g, redirect, request
from flask.typing import ResponseReturnValue

from pbem.campaign.inbox.waiting import Submission
from pbem.campaign.storage.link_file import TOKEN
from pbem.orders.model import MOST_BYTES
from pbem.reading.tables import plain
from pbem.view.view import PUBLIC
from pbem.web import ordering, pages
from pbem.web.refusing import refusal
from pbem.web.throttle import Throttle
from pbem.web.visits import Register, Visit

_PRIVATE = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'; base-uri 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex, nofollow",
}
_PREFIX = re.compile(rf".*(?=/{TOKEN}(?:/|$))")


def application(
    games: Iterable[Path], hurry: Callable[[Path], None], complain: Callable[[str], None]
) -> WSGIApplication:
    """`hurry` is told of a game whose orders have changed, and `complain` of any fault."""
    app, register = Flask(__name__, static_folder=None), Register(games)
    app.config["MAX_CONTENT_LENGTH"] = MOST_BYTES
    app.register_error_handler(Exception, lambda failure: refusal(failure, complain))
    checking, sending = Throttle(at_once=2), Throttle(at_once=4)

    @app.url_value_preprocessor
    def admit(_: str | None, values: dict[str, Any] | None) -> None:
        """Each route gets a visit in place of its token. A wrong token learns of no route."""
        g.visit = register.visit(request.path.split("/")[1])
        if values:
            del values["token"]
            values["visit"] = g.visit

    @app.after_request
    def keep_private(response: Response) -> Response:
        response.headers.update(_PRIVATE)
        return response

    @app.get("/<token>")
    def report(visit: Visit) -> ResponseReturnValue:
        if "history" in request.args:
            return redirect(f"{visit.ticket.token}/history/")
        return pages.report_page(visit)

    @app.get("/<token>/")
    def slashed(visit: Visit) -> ResponseReturnValue:
        return redirect(f"../{visit.ticket.token}")

    @app.get("/<token>/desk")
    def desk_part(visit: Visit) -> str:
        return pages.desk_part(visit)

    @app.get("/<token>/report.json")
    def view(visit: Visit) -> Response:
        stored = visit.game.entry.reports(visit.viewer) / "report.json"
        return Response(stored.read_bytes(), mimetype="application/json")

    @app.get("/<token>/history/")
    @app.get("/<token>/history/<name>")
    def history(visit: Visit, name: str = "index.html") -> Response:
        page = pages.history_pages(visit.game, visit.viewer).get(name) or abort(404)
        return Response(page, mimetype="image/svg+xml" if name.endswith(".svg") else "text/html")

    @app.post("/<token>/check")
    def check(visit: Visit) -> dict[str, Any]:
        raw = _orders_from(visit)
        with checking.turn_of(visit.ticket):
            return ordering.check(visit, raw)

    @app.put("/<token>/orders")
    def send(visit: Visit) -> ResponseReturnValue:
        raw = _orders_from(visit)
        with sending.turn_of(visit.ticket):
            answer = ordering.send(visit, raw)
        if not answer["ok"]:
            return answer, 422
        hurry(visit.path)
        return answer

    @app.get("/<token>/orders")
    def orders(visit: Visit) -> Response:
        return Response(_in_force(visit).as_read, content_type="application/toml")

    @app.get("/<token>/orders.json")
    def orders_as_read(visit: Visit) -> ResponseReturnValue:
        table: dict[str, Any] = plain(_in_force(visit).orders, omit=["key"])
        return table

    def under_any_prefix(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        """`web.url` may have a path, which a proxy may or may not take off."""
        path = environ["PATH_INFO"]
        environ["PATH_INFO"] = path[found.end() :] if (found := _PREFIX.match(path)) else path
        return app(environ, start)

    app.json.sort_keys = False  # type: ignore[attr-defined]  # in orders, a table's order counts
    return under_any_prefix


def _orders_from(visit: Visit) -> bytes:
    if visit.viewer == PUBLIC:
        abort(403)
    return request.get_data()


def _in_force(visit: Visit) -> Submission:
    return visit.in_force(visit.inbox()) or abort(404)
