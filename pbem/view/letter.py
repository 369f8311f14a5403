"""What people say to each other between turns. The engine never sees it."""

from typing import Literal, NamedTuple

from pbem.rules.events import EVERYONE
from pbem.view.view import MODERATOR

Kind = Literal["words", "unsigned", "unsigned-orders", "resignation", "dismissal"]
"""An unsigned one came from a player's address, with no key. The last three have no text."""


class Letter(NamedTuple):
    sender: str
    to: tuple[str, ...]
    """Players; or else just "all", or just the moderator."""
    text: str
    at: int
    turn: int
    """That was awaited."""
    kind: Kind = "words"

    @property
    def is_with_moderator(self) -> bool:
        return MODERATOR in (self.sender, *self.to) and EVERYONE not in self.to

    def partners(self, reader: str) -> tuple[str, ...]:
        """Who else is in the conversation."""
        if EVERYONE in self.to:
            return (EVERYONE,)
        return tuple(sorted({self.sender, *self.to} - {reader}))

    def answer_goes_to(self, reader: str) -> tuple[str, ...]:
        """An answer to an announcement is for the moderator alone."""
        return (MODERATOR,) if self.sender == MODERATOR != reader else self.partners(reader)
