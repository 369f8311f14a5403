"""What happened, as data.

A *fact* is a named tuple of ids and values, never of wording. An *event* is a fact with the rule
that it follows, its cause and its audience. A field that is added to a fact needs a default, since
stored events lack it.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from pbem.reading.tables import plain
from pbem.rules.events import campaign, cards, heroes, orders, realm, war

EVERYONE = "all"
ANNOUNCEMENT = "announcement"
"""The cause of news from before the season, such as a correction that is told again."""

Fact = campaign.Fact | cards.Fact | heroes.Fact | orders.Fact | realm.Fact | war.Fact
Explanation = (
    orders.Fact
    | cards.NothingToAimAt
    | war.DefencesKept
    | war.InVain
    | war.Struck
    | war.TooManyToStay
)
"""These say why, and change nothing, so a replay need not find the same ones."""
AnyFact = object
"""For a `match` that picks out a few kinds. mypy takes seconds to narrow the union case by case."""
F = TypeVar("F", bound=Fact)


class Event(NamedTuple):
    fact: Fact
    rule: str
    cause: str
    audience: Sequence[str]

    @property
    def is_public(self) -> bool:
        return EVERYONE in self.audience

    @property
    def is_secret_for_good(self) -> bool:
        """Private messages, and whatever quotes an order file as it was typed."""
        return isinstance(self.fact, realm.Message | orders.Receipt) and not self.is_public


def event_of(fact: Fact, rule: str, cause: str, audience: Sequence[str]) -> Event:
    """The fact is copied, since it may hold parts of a position that is still changing."""
    kind: Any = type(fact)
    kept = fact if isinstance(fact, orders.Receipt) else kind._make(map(plain, fact))
    return Event(kept, rule, cause, [*audience])


def facts(events: Iterable[Event], kind: type[F]) -> list[F]:
    return [event.fact for event in events if isinstance(event.fact, kind)]
