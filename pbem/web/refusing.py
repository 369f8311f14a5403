"""Answers a request that has failed. A player is told no path, and the moderator no token."""

from collections.abc import Callable
from pathlib import Path

from flask import Response, g, jsonify, request
from werkzeug.exceptions import HTTPException

from pbem.campaign.storage.locking import Busy
from pbem.campaign.tick.locked_game import troubles_in
from pbem.orders.model import MOST_BYTES
from pbem.reading.problems import Refusal
from pbem.reports.served import refusal_page
from pbem.text import desk
from pbem.web.throttle import TooOften
from pbem.web.visits import DeadLink


def refusal(failure: Exception, complain: Callable[[str], None]) -> Response:
    status, sentence = _cause(failure)
    if status >= 500 and not isinstance(failure, Busy):
        path = g.visit.path if "visit" in g else Path()
        complain(f"A link could not be served. {' '.join(troubles_in(failure, path))}")
    if "text/html" in request.accept_mimetypes.values():
        response = Response(refusal_page(sentence))
    else:
        response = jsonify(ok=False, message=sentence)
    if isinstance(failure, HTTPException):
        response.headers.extend(h for h in failure.get_headers() if h[0] == "Allow")
    if status in (429, 503):
        response.headers["Retry-After"] = "1"
    response.status_code = status
    return response


def _cause(failure: Exception) -> tuple[int, str]:
    match failure:
        case DeadLink():
            return 404, desk.DEAD_LINK()
        case HTTPException(code=400):
            return 400, desk.NOT_UNDERSTOOD()
        case HTTPException(code=403):
            return 403, desk.ONLY_WATCHING()
        case HTTPException(code=413):
            return 413, desk.TOO_LARGE(most=MOST_BYTES)
        case HTTPException(code=int(status)):
            return status, desk.NO_SUCH_PAGE()
        case TooOften():
            return 429, desk.TOO_OFTEN()
        case Busy():
            return 503, desk.BUSY()
    return 503 if isinstance(failure, Refusal | OSError) else 500, desk.OUT_OF_ORDER()
