"""`events.json`: everything that an entry's reports tell of, a line to each event."""

import json
from collections.abc import Iterable
from contextlib import suppress

from pbem.reading.problems import Refusal
from pbem.rules.events import Event, is_secret_for_good

EVENTS = "events.json"
CORRECTION = "correction"
"""The cause of a notice until the next season's reports have carried it."""


def events_text(events: Iterable[Event]) -> str:
    lines = ",\n".join(map(json.JSONEncoder(ensure_ascii=False).encode, events))
    return f"[\n{lines}\n]\n"


def parse_events(raw: bytes, path: str) -> list[Event]:
    from pbem.rules.events.catalogue import is_event  # few commands read events

    with suppress(ValueError, RecursionError):
        events = json.loads(raw)
        if isinstance(events, list) and all(map(is_event, events)):
            return events
    raise Refusal.because("This file is damaged.", "", path)


def open_events(events: Iterable[Event]) -> list[Event]:
    """Those that anyone may read once the game is over."""
    return [event for event in events if not is_secret_for_good(event)]


def pending(events: Iterable[Event]) -> list[Event]:
    return [event for event in events if event["cause"] == CORRECTION]


def announced(events: Iterable[Event]) -> list[Event]:
    return [event | {"cause": "announcement"} for event in pending(events)]
