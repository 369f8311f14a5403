"""A game that is open for mail: locked, with what every step needs, and what there is to tell."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from pbem.campaign import clock
from pbem.campaign.corrections.filing import require_original
from pbem.campaign.deadlines import Deadline, started
from pbem.campaign.inbox.waiting import Inbox, read_inbox
from pbem.campaign.storage.folder import Folder
from pbem.campaign.storage.locking import locked
from pbem.campaign.storage.record import RECORD
from pbem.mail.login import Login
from pbem.mail.state import read_state, write_state
from pbem.reading.problems import Refusal, printable


@dataclass
class News:
    """For the moderator, who may be playing: nothing here quotes an order."""

    done: list[str] = field(default_factory=list)
    troubles: list[str] = field(default_factory=list)


class OpenGame:
    def __init__(self, folder: Folder, news: News) -> None:
        self.folder, self.news, self.state = folder, news, read_state(folder.path)
        self.outbox, self.received = folder.path / "outbox", folder.path / "mail" / "received"
        self.began = clock.now()
        """Deadlines are judged at this moment, before the fetch, so no timely mail is missed."""
        self.refresh()
        self.login = Login(self.settings.mail, folder.path)

    def refresh(self) -> None:
        """After the game has moved on."""
        self.present = self.folder.present
        self.save, self.link = self.folder.save(self.present), self.folder.record(self.present).link
        require_original(self.save, self.folder)
        self.settings = self.folder.settings(self.save)
        is_over = self.save.position.winner
        self.deadline = Deadline(0) if is_over else started(self.folder, self.settings)

    def inbox(self) -> Inbox:
        return read_inbox(self.folder, self.save, self.settings)

    def remember(self) -> None:
        write_state(self.folder.path, self.state)


@contextmanager
def open_game(path: Path, news: News) -> Iterator[OpenGame]:
    folder = Folder(path)
    with locked(folder):
        game = OpenGame(folder, news)
        if game.settings.mail.smtp:
            _require_home(game)
        yield game
        game.remember()


def _require_home(game: OpenGame) -> None:
    """A folder may move, but a copy beside it must not send the players a second game."""
    here, home = game.folder.path.resolve(), Path(game.state.home or game.folder.path)
    with suppress(OSError):
        first_records = {(path / "turns/00" / RECORD).read_bytes() for path in (here, home)}
        if len(first_records) == 1 and not here.samefile(home):
            fix = "Keep copies away from `pbem tick`. If this is to be the game, move the other."
            raise Refusal.because(f"This is a copy of {home}, so it sends no mail.", fix, here)
    game.state.home = printable(str(here))
