"""Facts about the campaign rather than the board: corrections, and changes of seat."""

from typing import Any, NamedTuple

Change = tuple[list[str], Any, Any]
"""A key's path in the position, and its value before and after."""


class RolledBack(NamedTuple):
    """`returning` are those whose resignations are withdrawn with their turns."""

    to: int
    latest: int
    reshuffled: bool
    returning: list[str]
    reason: str


class Amended(NamedTuple):
    changes: list[Change]
    stacked: list[str]
    """The face-down decks whose order the moderator has set."""
    reason: str


class AmendedInSecret(NamedTuple):
    """What one player sees of an amendment, and the public does not."""

    player: str
    changes: list[Change]


class SeatChanged(NamedTuple):
    player: str
    to_bot: bool
    reason: str
    missed: int = 0
    """The turns in a row without orders, if that is why. Nobody has then typed a reason."""
    name: str = ""
    """The newcomer's own, if they are to be shown under it."""


class Resigned(NamedTuple):
    player: str


class Restarted(NamedTuple):
    """A correction has withdrawn a season that had stopped at a question."""


class SetUpRestarted(NamedTuple):
    reason: str


Fact = SetUpRestarted | Restarted | RolledBack | Amended | AmendedInSecret | SeatChanged | Resigned
