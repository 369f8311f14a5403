"""Writes `report.json`. Programs rely on it, so it only ever gains keys."""

import json
from functools import lru_cache
from typing import Any

from pbem import formats
from pbem.pack.content import Pack
from pbem.reading.tables import plain
from pbem.rules.events import Event
from pbem.rules.events.as_json import Stored, event_json
from pbem.rules.events.campaign import SeatChanged
from pbem.rules.events.orders import OrdersRejected, OrdersRepaired
from pbem.text.problems import worded
from pbem.text.story.campaign_facts import why_reseated
from pbem.view.view import View

_ENCODER = json.JSONEncoder(ensure_ascii=False, check_circular=False)
_PACK_KEY = ',\n "pack": '


def view_json(view: View) -> str:
    known = plain(view, omit=["events", "pack"])
    heading = formats.REPORT.stamped({"game": view.game, "viewer": view.viewer})
    heading |= {"year": view.year, "season": view.season}
    text = _lined(
        heading | known | {"events": list(map(_event, view.events))}, depth=2
    ).removesuffix("\n}")
    return f"{text}{_PACK_KEY}{_pack_json(view.pack)}\n}}\n"


def without_pack(text: str) -> str:
    """The pack comes last. It is most of the file, and so most of the time that parsing takes."""
    start, key, _ = text.partition(_PACK_KEY)
    return start + "}" if key else text


def _event(event: Event) -> Stored:
    """A report gives problems and reasons in words, and not as their ids and counts."""
    stored = event_json(event)
    if isinstance(event.fact, OrdersRejected | OrdersRepaired):
        stored |= {key: list(map(worded, listed)) for key, listed in event.fact._asdict().items()}
    elif isinstance(event.fact, SeatChanged):
        stored["reason"] = why_reseated(event.fact)
    return stored


@lru_cache(maxsize=2)
def _pack_json(pack: Pack) -> str:
    return _lined(plain(pack), depth=1, indent=" ")


def _lined(value: Any, depth: int, indent: str = "") -> str:
    """JSON with a line to each area, player and event, so that it can be read and compared."""
    if not (depth and value and isinstance(value, dict | list)):
        return _ENCODER.encode(value)
    inner = indent + " "
    if isinstance(value, list):
        return "[\n" + ",\n".join(inner + _lined(item, 0) for item in value) + f"\n{indent}]"
    lines = (f"{inner}{_lined(k, 0)}: {_lined(v, depth - 1, inner)}" for k, v in value.items())
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
