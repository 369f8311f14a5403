"""`answers.json`: every answer that the engine was given in a season, in order."""

import json
from collections import deque
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

from pbem import formats
from pbem.advice.defaults import Judge, judged
from pbem.reading.problems import Refusal
from pbem.rules.decisions import Decision
from pbem.view.commander import Look

T = TypeVar("T")
ANSWERS = "answers.json"


class StoredAnswer(NamedTuple):
    player: str
    question: str
    answer: list[str]


class Recorder:
    """A judge that notes what another decides. Every answer passes a judge, if only as the one
    option that the orders leave.
    """

    def __init__(self, judge: Judge) -> None:
        self._judge = judge
        self.answers: list[StoredAnswer] = []

    def __call__(self, decision: Decision[T], allowed: Sequence[T], look: Look) -> T:
        value = self._judge(decision, allowed, look)
        self.answers.append(
            StoredAnswer(decision.player, decision.question, decision.record(value))
        )
        return value


class Resumer:
    """A judge that repeats the answers from before a question, whatever the defaults now are."""

    def __init__(self, answers: Iterable[StoredAnswer]) -> None:
        self._waiting = deque(answers)

    def __call__(self, decision: Decision[T], allowed: Sequence[T], look: Look) -> T:
        if not self._waiting:
            return judged(decision, allowed, look)
        stored = self._waiting.popleft()
        for option in allowed:
            if stored == (decision.player, decision.question, decision.record(option)):
                return option
        raise Refusal.because(
            "The season does not go as it did before its question. Has the pack been changed?",
            "Put that back, or start the season again with `pbem rollback`.",
        )


def answers_text(answers: Iterable[StoredAnswer]) -> str:
    lines = ",\n".join(json.dumps(answer._asdict(), ensure_ascii=False) for answer in answers)
    return f'{{"format": {formats.ANSWERS.number}, "answers": [\n{lines}\n]}}\n'


def parse_answers(raw: bytes, path: str) -> list[StoredAnswer]:
    with formats.ANSWERS.parsed(raw, path) as stored:
        return [StoredAnswer(**answer) for answer in stored["answers"]]
