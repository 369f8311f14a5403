"""Admits each request by its token, and keeps each answer private."""

import re
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Response, g, request

from pbem.campaign.storage.link_file import TOKEN
from pbem.orders.model import MOST_BYTES
from pbem.text.languages import spoken, tag_of
from pbem.web.refusing import refusal
from pbem.web.routes import showing, taking
from pbem.web.visits import DeadLink, Register

_PRIVATE = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'; base-uri 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex, nofollow",
}
_MOST_ASKED = 5
"""Of a browser's languages, which are all that there is to go by at a dead link."""
_PREFIX = re.compile(rf".*(?=/{TOKEN}(?:/|$))")


def application(
    games: Iterable[Path], hurry: Callable[[Path], None], complain: Callable[[str], None]
) -> WSGIApplication:
    """`hurry` is told of a game that has been sent something, and `complain` of any fault."""
    app, register = Flask(__name__, static_folder=None), Register(games)
    app.config["MAX_CONTENT_LENGTH"] = MOST_BYTES
    app.register_error_handler(Exception, lambda failure: refusal(failure, complain))
    app.register_blueprint(showing)
    app.register_blueprint(taking(hurry))

    @app.url_value_preprocessor
    def admit(_: str | None, values: dict[str, Any] | None) -> None:
        """Each route gets a visit in place of its token. A wrong token learns of no route."""
        g.speech = ExitStack()
        try:
            g.visit = visit = register.visit(request.path.split("/")[1])
        except DeadLink:
            asked = (tag_of(tag) for tag, _ in request.accept_languages[:_MOST_ASKED])
            g.speech.enter_context(spoken(next(filter(None, asked), "")))
            raise
        g.speech.enter_context(visit.in_their_language())
        if values:
            del values["token"]
            values["visit"] = g.visit

    @app.teardown_request
    def fall_silent(_: BaseException | None) -> None:
        g.pop("speech", ExitStack()).close()

    @app.after_request
    def keep_private(response: Response) -> Response:
        response.headers.update(_PRIVATE)
        return response

    def under_any_prefix(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        """`web.url` may have a path, which a proxy may or may not take off."""
        path = environ["PATH_INFO"]
        environ["PATH_INFO"] = path[found.end() :] if (found := _PREFIX.match(path)) else path
        return app(environ, start)

    app.json.sort_keys = False  # type: ignore[attr-defined]  # in orders, a table's order counts
    return under_any_prefix
