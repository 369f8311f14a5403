"""All that a tick knows of the way to the players."""

from datetime import datetime
from typing import Protocol

from pbem.text.letters import Note


class Door(Protocol):
    def fetch(self) -> bool:
        """Brings waiting orders to the inbox. False if some may be out of reach."""

    def announce(self) -> None:
        """Makes ready any reports, and any word of the deadline, that the players have not had."""

    def announced_at(self) -> datetime | None:
        """When the present reports, or any later word of the deadline, were made ready."""

    def uninformed(self) -> set[str]:
        """Those whom a report has yet to reach."""

    def remind(self, player: str) -> bool:
        """Only once for a deadline. True if this was that time."""

    def tell_moderator(self, topic: str, note: Note) -> bool:
        """Only once for a topic and a deadline. True if this was that time."""

    def send(self) -> None:
        """Sends whatever has been made ready."""
