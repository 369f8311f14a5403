"""Whoever answers a player's decisions: an order file, a bot, or a test."""

from collections.abc import Callable, Sequence
from typing import Generic, Literal, NamedTuple, Protocol, TypeVar

from pbem.rules.decisions import Decision
from pbem.rules.events import Fact
from pbem.view.view import View

T = TypeVar("T")
Source = Literal["orders", "standing", "default", "rules"]
"""The last is for an answer that is not reported as a choice, since other events tell of it."""
Look = Callable[[], View]
"""Gives the player's view at this moment. Most answers need none, so it is made on demand."""


class Answer(NamedTuple, Generic[T]):
    value: T
    source: Source
    key: str = ""
    notes: Sequence[Fact] = ()
    """Why an order was not followed. The engine passes these on to the player alone."""


class Commander(Protocol):
    def answer(self, decision: Decision[T], look: Look) -> Answer[T]: ...
