"""`events.json`: everything that an entry's reports tell of, a line to each event."""

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress

from pbem.campaign.storage.record import Link
from pbem.reading.problems import Refusal
from pbem.rules.events import ANNOUNCEMENT, Event
from pbem.rules.events.as_json import event_json, read_events

EVENTS = "events.json"
CORRECTION = "correction"
"""The cause of a notice until the next season's reports have carried it."""


def events_text(events: Iterable[Event]) -> str:
    lines = ",\n".join(map(json.JSONEncoder(ensure_ascii=False).encode, map(event_json, events)))
    return f"[\n{lines}\n]\n"


def parse_events(raw: bytes, path: str, link: Link) -> list[Event]:
    with suppress(ValueError, RecursionError):
        return read_events(json.loads(raw), link.formats.get("events"), path, link.version)
    raise Refusal.because("This file is damaged.", "", path)


def open_lines(raw: bytes, events: Sequence[Event]) -> bytes:
    """The stored file, less the lines of those events that are secret for good."""
    inside = raw.replace(b"\r\n", b"\n").removeprefix(b"[\n").removesuffix(b"\n]\n")
    with suppress(ValueError):
        lines = zip(inside.split(b",\n"), events, strict=True)
        kept = [line for line, event in lines if json.loads(line) and not event.is_secret_for_good]
        return b"[\n" + b",\n".join(kept) + b"\n]\n"
    return raw  # it has no events, or is not as pbem lays it out


def pending(events: Iterable[Event]) -> list[Event]:
    return [event for event in events if event.cause == CORRECTION]


def announced(events: Iterable[Event]) -> list[Event]:
    return [event._replace(cause=ANNOUNCEMENT) for event in pending(events)]
