"""Turns stored events back into facts."""

from typing import Any

from pbem.rules.events import Event, Fact, campaign, cards, heroes, kind_of, orders, realm, war

KINDS: dict[str, Any] = {
    kind_of(kind.__name__): kind
    for module in (campaign, cards, heroes, orders, realm, war)
    for kind in vars(module).values()
    if hasattr(kind, "_fields") and kind.__module__ == module.__name__
}


def fact_of(event: Event) -> Fact:
    kind = KINDS[event["kind"]]
    fact: Fact = kind(**{name: event[name] for name in kind._fields if name in event})
    return fact


def is_event(stored: object) -> bool:
    if not isinstance(stored, dict) or not (kind := KINDS.get(str(stored.get("kind")))):
        return False
    has_fields = {"rule", "cause", "audience", *kind._fields} <= stored.keys()
    return has_fields and isinstance(stored["audience"], list)
