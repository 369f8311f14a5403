"""The `if` of an order (Y11). A march, a tactics card, a hero and a second card share it."""

from collections.abc import Iterator
from dataclasses import field
from typing import Annotated, NamedTuple

from pbem.pack.terms import AreaCode, PlayerName
from pbem.reading.fields import Between, Count, Distinct, Flag, Many, Name
from pbem.reading.tables import Table
from pbem.rules.order_cards import Card

Holder = Annotated[str, Name("player", "me", "wild", "nobody")]
_Threats = Annotated[dict[AreaCode, Count], Distinct(example="{ HA = 3 }")]
OF_THE_TARGET = ("held_by", "enemies_at_most", "arriving_at_least", "odds_at_least")
"""Only a march has these."""


class Conditions(Table):
    held_by: Many[Holder] | None = None
    enemies_at_most: Count | None = None
    arriving_at_least: Count | None = None
    odds_at_least: Annotated[int, Between(0, 100, unit="%")] | None = None
    won_bid: Flag | None = None
    quests_at_least: Count | None = None
    quests_at_most: Count | None = None
    influence_at_least: Count | None = None
    influence_at_most: Count | None = None
    runes_at_least: Count | None = None
    runes_at_most: Count | None = None
    holder: Annotated[dict[AreaCode, Many[Holder]], Distinct(example='if.holder.HA = "me"')] = (
        field(default_factory=dict)
    )
    threat_at_least: _Threats = field(default_factory=dict)
    threat_at_most: _Threats = field(default_factory=dict)
    revealed: Annotated[
        dict[PlayerName, Many[Card]], Distinct(example='if.revealed.bob = "conquer"')
    ] = field(default_factory=dict)


class Condition(NamedTuple):
    key: str
    about: str
    """The area or the rival that its key names, if it names one."""
    wanted: list[str]


def each_of(conditions: Conditions) -> Iterator[Condition]:
    for key, given in vars(conditions).items():
        for about, wanted in given.items() if isinstance(given, dict) else [("", given)]:
            if wanted is not None:
                yield Condition(key, about, wanted if isinstance(wanted, list) else [str(wanted)])
