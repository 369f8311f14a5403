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

    def is_for_a_repeat(self, player: str) -> bool:
        """Whether it would help if they sent their orders in force again."""
        is_named = self.reason in ("confirmation", "mending") and player in self.players
        return is_named or self.reason == "all-sent-ahead"
