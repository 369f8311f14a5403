"""Finds whose a token is, and opens their game as it stands. It writes nothing."""

from collections.abc import Iterable
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from pbem.campaign.inbox.seat import Seat
from pbem.campaign.inbox.waiting import Inbox, Submission, read_inbox
from pbem.campaign.settings.game_file import Settings
from pbem.campaign.storage.archive import Archive, Entry
from pbem.campaign.storage.folder import Folder
from pbem.campaign.storage.link_file import FILE, Pass, passes_in
from pbem.campaign.storage.record import RECORD, Link, sha256
from pbem.campaign.storage.save import Save
from pbem.reading.problems import Refusal


class DeadLink(Exception):
    """The token is nobody's, or its seat has changed hands."""


@dataclass(frozen=True, eq=False)
class Present:
    """A game at one moment. Threads share it, so nothing may change it."""

    folder: Folder
    entry: Entry
    link: Link
    save: Save
    settings: Settings


class Visit(NamedTuple):
    game: Present
    ticket: Pass

    @classmethod
    def to(cls, path: Path, ticket: Pass) -> "Visit":
        entry = Archive(path).latest
        game = _present(path, entry, _mark(entry.path / RECORD), _mark(path / "game.toml"))
        if not ticket.is_valid(game.save):
            raise DeadLink
        return cls(game, ticket)

    @property
    def viewer(self) -> str:
        return self.ticket.viewer

    @property
    def path(self) -> Path:
        return self.game.folder.path

    def in_their_language(self) -> AbstractContextManager[None]:
        return self.game.settings.spoken_to(self.viewer, self.game.folder.pack)

    def afresh(self) -> "Visit":
        return Visit.to(self.path, self.ticket)

    def seat(self) -> Seat:
        return Seat(self.game.folder, self.game.save, self.game.settings, self.viewer)

    def inbox(self) -> Inbox:
        return read_inbox(self.game.folder, self.game.save, self.game.settings)

    def in_force(self, inbox: Inbox) -> Submission | None:
        return inbox.sent_by(self.viewer)[0] if inbox.orders(self.viewer) else None


class Register:
    """Every served game's tokens. Other commands may add and replace them at any time."""

    def __init__(self, games: Iterable[Path]) -> None:
        self._marks: dict[Path, tuple[int, ...]] = dict.fromkeys(games, ())
        self._tickets: dict[str, tuple[Path, Pass]] = {}
        """By the token's digest, so that the time of a search tells nothing of any token."""
        self._reading = Lock()

    def visit(self, token: str) -> Visit:
        digest = sha256(token)
        with self._reading:
            known = self._tickets.get(digest)
            for path in known[:1] if known else self._marks:
                self._read(path)
            known = self._tickets.get(digest)
        if not known:
            raise DeadLink
        return Visit.to(*known)

    def _read(self, game: Path) -> None:
        if (mark := _mark(game / FILE)) == self._marks[game]:
            return
        self._tickets = {key: held for key, held in self._tickets.items() if held[0] != game}
        with suppress(Refusal, OSError):  # the tick tells the moderator
            self._tickets |= {sha256(each.token): (game, each) for each in passes_in(game)}
            self._marks[game] = mark


@lru_cache(maxsize=256)
def _present(path: Path, entry: Entry, *marks: object) -> Present:
    """The marks are there to make the cache miss."""
    folder = Folder(path)
    save = folder.save(entry)
    return Present(folder, entry, folder.record(entry).link, save, folder.settings(save))


def _mark(path: Path) -> tuple[int, ...]:
    with suppress(OSError):
        status = path.stat()
        return status.st_ino, status.st_size, status.st_mtime_ns
    return ()
