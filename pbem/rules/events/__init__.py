"""What happened, as data.

A *fact* is a named tuple of plain values. An *event* is a fact as it is stored and shown: a JSON
object that adds the fact's kind, rule, cause and audience.
"""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any, Protocol

from pbem.reading.tables import plain

EVERYONE = "all"

Event = dict[str, Any]


class Fact(Protocol):
    def _asdict(self) -> dict[str, Any]: ...


@cache
def kind_of(name: str) -> str:
    """`BattleBegan` is stored as "battle-began"."""
    return re.sub(r"(?<!^)(?=[A-Z])", "-", name).lower()


def event_of(fact: Fact, rule: str, cause: str, audience: Sequence[str]) -> Event:
    heading = {
        "kind": kind_of(type(fact).__name__),
        "rule": rule,
        "cause": cause,
        "audience": [*audience],
    }
    facts: Event = plain(fact._asdict())
    return heading | facts


def is_secret_for_good(event: Event) -> bool:
    """Private messages, and whatever quotes an order file as it was typed."""
    kinds = ("message", "orders-rejected", "orders-repaired", "orders-used")
    return event["kind"] in kinds and EVERYONE not in event["audience"]
