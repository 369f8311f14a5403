"""A finished game's records, as files to save."""

from functools import lru_cache
from threading import Lock

from flask import Response, abort

from pbem.campaign.ending import RECORDS, record_for
from pbem.text.invitation import EXPORT
from pbem.view.view import PUBLIC
from pbem.web.visits import Present, Visit

_making = Lock()
"""Each takes seconds, so a second tap waits for the first and shares its result."""


def download(visit: Visit, name: str) -> Response:
    if name not in RECORDS or not visit.game.save.position.winner:
        abort(404)
    with _making:
        raw = _record(visit.game, name, PUBLIC if name == EXPORT else visit.viewer)
    headers = {"Content-Disposition": f"attachment; filename={name}"}
    return Response(raw, mimetype="application/zip", headers=headers)


@lru_cache(maxsize=6)
def _record(game: Present, name: str, viewer: str) -> bytes:
    return record_for(game.folder, name, viewer)
