"""A game that is open for mail: locked, with its outbox and what has been fetched and sent."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pbem.campaign import clock
from pbem.campaign.storage import link_file
from pbem.campaign.storage.folder import Folder
from pbem.campaign.storage.locking import locked
from pbem.campaign.tick.home import require_home
from pbem.campaign.tick.locked_game import LockedGame, News
from pbem.mail.late_mail import RECEIVED
from pbem.mail.login import Login
from pbem.mail.state import State, read_state, write_state
from pbem.view.view import MODERATOR


class OpenGame(LockedGame):
    def __init__(self, folder: Folder, news: News) -> None:
        self.state = read_state(folder.path)
        _forget_the_future(self.state)
        super().__init__(folder, news)
        self.outbox, self.received = folder.path / "outbox", folder.path / RECEIVED
        self.login = Login(self.settings.mail, folder.path)

    @property
    def is_announced(self) -> bool:
        """Whether the latest reports have gone into the outbox."""
        return (self.state.reported, self.state.asked) == (self.link.number, self.latest.question)

    def takes_mail(self, reader: str) -> bool:
        """A player with a link and no address plays by the link alone."""
        if reader == MODERATOR:
            return bool(self.settings.mail.moderator)
        if reader in self.save.ledger.bots:
            return bool(self.settings.email(reader))
        is_unlisted = reader in self.save.readers and not self.settings.email(reader)
        return not (is_unlisted and (self.folder.path / link_file.FILE).exists())

    def link_of(self, viewer: str) -> str:
        """For their mail, once the moderator has said where links lead."""
        web = self.settings.web
        token = link_file.tokens_for(self.folder.path, self.save).get(viewer) if web.url else ""
        return web.link(token) if token else ""

    def remember(self) -> None:
        write_state(self.folder.path, self.state)


@contextmanager
def open_game(path: Path, news: News, wait: float = 0) -> Iterator[OpenGame]:
    folder = Folder(path)
    with locked(folder, wait):
        game = OpenGame(folder, news)
        if game.settings.mail.smtp:
            game.state.home = require_home(path, game.state.home, "mail")
        yield game
        game.remember()


def _forget_the_future(state: State) -> None:
    """Times that are yet to come were taken from a clock that had jumped ahead."""
    if clock.is_to_come(state.opened):
        state.opened = int(clock.now().timestamp())
    if clock.is_to_come(state.moved):
        state.moved = 0
    if clock.is_to_come(state.refused_at):
        state.refused_at = 0
    if clock.is_to_come(state.warned):
        state.warned, state.false_alarms = 0, state.false_alarms + 1
    state.receipts = {
        player: {name: at for name, at in sent.items() if not clock.is_to_come(at)}
        for player, sent in state.receipts.items()
    }
