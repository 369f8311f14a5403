"""`events.json`: everything that an entry's reports tell of, a line to each event."""

import json
from collections.abc import Iterable
from contextlib import suppress

from pbem.reading.problems import Refusal
from pbem.rules.events import Event
from pbem.rules.events.as_json import event_from, event_json

EVENTS = "events.json"
CORRECTION = "correction"
"""The cause of a notice until the next season's reports have carried it."""


def events_text(events: Iterable[Event]) -> str:
    lines = ",\n".join(map(json.JSONEncoder(ensure_ascii=False).encode, map(event_json, events)))
    return f"[\n{lines}\n]\n"


def parse_events(raw: bytes, path: str) -> list[Event]:
    with suppress(ValueError, RecursionError, KeyError, TypeError):
        return list(map(event_from, json.loads(raw)))
    raise Refusal.because("This file is damaged.", "", path)


def open_events(events: Iterable[Event]) -> list[Event]:
    """Those that anyone may read once the game is over."""
    return [event for event in events if not event.is_secret_for_good]


def pending(events: Iterable[Event]) -> list[Event]:
    return [event for event in events if event.cause == CORRECTION]


def announced(events: Iterable[Event]) -> list[Event]:
    return [event._replace(cause="announcement") for event in pending(events)]
