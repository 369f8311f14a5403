"""What the next season waits for. Anyone may know it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

Reason = Literal[
    "nothing", "orders", "confirmation", "mending", "all-sent-ahead", "deadline", "pause",
    "rival-files", "stalled", "game-over", "answers",
]  # fmt: skip


class Wait(NamedTuple):
    reason: Reason
    players: Sequence[str] = ()
