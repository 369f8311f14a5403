"""The running counts by which a later control sees what earlier ones did.

The script adds to them and compares them, and knows the meaning of none.
"""

from collections.abc import Iterable

Clause = str | tuple[str, str, int]
"""A bare name asks that the tally be 1 or more."""
Condition = list[list[Clause]]
"""It holds if every clause of any one of its lists does."""

INFLUENCE = "influence"
RESIGNED = "resigned"
BATTLES, ATTACKS = "battles", "attacks"
"""An attack may be a parley, and so end with no battle."""


def at_least(tally: str, number: int) -> Clause:
    return tally if number == 1 else (tally, ">=", number)


def below(tally: str, number: int) -> Clause:
    return tally, "<", number


def all_of(*clauses: Clause) -> Condition:
    return [list(clauses)]


def any_of(clauses: Iterable[Clause]) -> Condition:
    return [[clause] for clause in clauses]


def playing(card: str) -> str:
    return f"card/{card}"


def standing_in(code: str, unit: str) -> str:
    """The units of one type that are still in an area."""
    return f"{code}/{unit}"


def marched_on(code: str) -> str:
    return f"marched/{code}"


def chosen(key: str, value: str) -> str:
    """An option of the set-up or the event, on which the position itself depends."""
    return f"{key}={value}"
