"""Facts about one player's orders, which only that player is told."""

from typing import NamedTuple

from pbem.reading.problems import Problem
from pbem.rules.events.realm import Counts
from pbem.rules.marching import LeftOut
from pbem.rules.words import Word


class Chose(NamedTuple):
    """`source` is "orders", "standing" or "default"; `key` is the order that answered.

    A default has a key only if it stood in for an order that could not be followed.
    """

    question: str
    area: str
    choice: list[Word]
    others: list[list[Word]]
    source: str
    key: str
    about: Word


class Unmet(NamedTuple):
    """An order that the rules did not allow when its time came."""

    key: str
    value: list[Word]
    reason: str


class MarchTried(NamedTuple):
    """`bar` is empty if the march happened."""

    number: int
    to: str
    bar: str
    units: Counts
    left_out: list[LeftOut]


class MarchPassedOver(NamedTuple):
    number: int
    to: str
    reason: str


class ConditionFailed(NamedTuple):
    number: int
    to: str
    condition: str
    wanted: list[str]
    found: str
    about: str = ""
    """The area or the rival that the condition names."""


class ConditionUnmet(NamedTuple):
    """As `ConditionFailed`, for a `table` that is no march: "hero", "tactic" or "second-card"."""

    table: str
    name: str
    """Of the hero or the card."""
    number: int
    """Among that hero's orders; 0 if it has no other."""
    condition: str
    wanted: list[str]
    found: str
    about: str


class HeroPassedOver(NamedTuple):
    """One of a hero's orders gave way to a fallback, or was a fallback that was not needed."""

    hero: str
    number: int
    reason: str


class SecondCardPlayed(NamedTuple):
    card: str
    instead_of: str


class OrdersUsed(NamedTuple):
    """The SHA-256 of the file, byte for byte."""

    digest: str


class OrdersRepaired(NamedTuple):
    repairs: list[Problem]


class OrdersRejected(NamedTuple):
    problems: list[Problem]


Receipt = OrdersUsed | OrdersRepaired | OrdersRejected


Fact = (
    Chose
    | Unmet
    | MarchTried
    | MarchPassedOver
    | ConditionFailed
    | ConditionUnmet
    | HeroPassedOver
    | SecondCardPlayed
    | Receipt
)
