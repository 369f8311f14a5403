"""Events as `events.json` and `report.json` hold them.

A `Word` is written as its bare id, and its kind under `kinds`, in the same shape.
"""

from contextlib import suppress
from typing import Any, get_args

from pbem import formats
from pbem.reading.problems import Problem, Refusal
from pbem.rules.events import Event, Fact, orders
from pbem.rules.names import hyphenated
from pbem.rules.words import Word

Stored = dict[str, Any]
_KINDS: dict[str, Any] = {hyphenated(kind.__name__): kind for kind in get_args(Fact)}


def event_json(event: Event) -> Stored:
    fact, rule, cause, audience = event
    kind, fields = type(fact), fact._asdict()
    heading = {"kind": hyphenated(kind.__name__), "rule": rule, "cause": cause}
    if isinstance(fact, orders.OrdersRejected | orders.OrdersRepaired):
        fields = {name: [each._asdict() for each in listed] for name, listed in fields.items()}
    elif isinstance(fact, orders.Chose | orders.Unmet):
        fields["kinds"] = {name: kinds for name in fields if (kinds := _kinds(fields[name]))}
    return heading | {"audience": audience} | fields


def read_events(stored: object, found: object, path: str, written_by: str = "") -> list[Event]:
    """`found` is their format."""
    with suppress(ValueError, LookupError, TypeError):
        if isinstance(stored, list):
            return list(map(_event, formats.EVENTS.migrated(stored, found, path, written_by)))
    raise Refusal.because("This file is damaged.", "", path)


def is_known(stored: object) -> bool:
    return isinstance(stored, dict) and str(stored.get("kind")) in _KINDS


def _event(stored: Stored) -> Event:
    kind = _KINDS[stored["kind"]]
    fields = {name: stored[name] for name in kind._fields if name in stored}
    if kind in (orders.OrdersRejected, orders.OrdersRepaired):
        fields = {name: [Problem(**each) for each in listed] for name, listed in fields.items()}
    elif kind in (orders.Chose, orders.Unmet):
        fields |= {name: _words(fields[name], of) for name, of in dict(stored["kinds"]).items()}
    return Event(kind(**fields), stored["rule"], stored["cause"], [*stored["audience"]])


def _kinds(value: object) -> object:
    if isinstance(value, list):
        return list(map(_kinds, value))
    return value.kind if isinstance(value, Word) else None


def _words(value: Any, kinds: Any) -> Any:
    if isinstance(kinds, list):
        return [_words(*pair) for pair in zip(value, kinds, strict=True)]
    return Word(kinds, value) if kinds else value
