"""Gives the engine the answers that it had when a season was run, so no new default changes it."""

from collections import deque
from collections.abc import Iterable, Sequence
from typing import TypeVar

from pbem.advice.defaults import judged
from pbem.campaign.auditing.findings import OtherRuling
from pbem.campaign.storage.answer_file import ANSWERS, StoredAnswer
from pbem.rules.decisions import Decision
from pbem.view.commander import Look

T = TypeVar("T")


class Replayer:
    """A judge. It notes whether today's defaults would have answered otherwise."""

    def __init__(self) -> None:
        self.differs = False

    def __call__(self, decision: Decision[T], allowed: Sequence[T], look: Look) -> T:
        value = self.recalled(decision, allowed, look)
        self.differs |= value != judged(decision, allowed, look)
        return value

    def recalled(self, decision: Decision[T], allowed: Sequence[T], look: Look) -> T:
        raise NotImplementedError

    def finish(self) -> None:
        """Called once the season is over."""


class StoredAnswers(Replayer):
    """Each must be one that the rules and the player's orders allow."""

    def __init__(self, answers: Iterable[StoredAnswer]) -> None:
        super().__init__()
        self._waiting = deque(answers)

    def recalled(self, decision: Decision[T], allowed: Sequence[T], look: Look) -> T:
        if not self._waiting or self._waiting[0][:2] != (decision.player, decision.question):
            return allowed[0]  # a newer question, whose first option is what happened before it
        answer = self._waiting.popleft().answer
        for option in allowed:
            if decision.record(option) == answer:
                return option
        raise OtherRuling(ANSWERS, "This has an answer that the orders or the rules do not allow.")

    def finish(self) -> None:
        if self._waiting:
            raise OtherRuling(ANSWERS, "This answers a question that a replay does not ask.")
