"""A game whose lock is held, with what every step needs, and what there is to tell."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from pbem.campaign import clock
from pbem.campaign.deadlines import Deadline, started
from pbem.campaign.inbox.waiting import Inbox, read_inbox
from pbem.campaign.storage.folder import Folder, require_original
from pbem.campaign.storage.locking import Busy
from pbem.reading.problems import Refusal
from pbem.text.catalogue import ENGLISH, speaking
from pbem.text.languages import spoken
from pbem.text.problems import worded
from pbem.view.view import MODERATOR


@dataclass
class News:
    """For the moderator, who may be playing: nothing here quotes an order."""

    done: list[str] = field(default_factory=list)
    troubles: list[str] = field(default_factory=list)

    def without(self, told: list[str]) -> "News":
        return News(self.done, [trouble for trouble in self.troubles if trouble not in told])


class LockedGame:
    def __init__(self, folder: Folder, news: News) -> None:
        self.folder, self.news = folder, news
        self.began = clock.now()
        """Deadlines are judged at this moment, before the fetch, so no timely mail is missed."""
        self.refresh()

    def refresh(self) -> None:
        """After the game has moved on."""
        self.latest = self.folder.latest
        self.save, self.link = self.folder.save(self.latest), self.folder.record(self.latest).link
        require_original(self.save, self.folder)
        self.settings = self.folder.settings(self.save)
        is_over = self.save.position.winner
        self.deadline = Deadline(0) if is_over else started(self.folder, self.settings)

    @property
    def is_overdue(self) -> bool:
        return self.deadline.due is not None and self.began >= self.deadline.due

    def spoken_to(self, reader: str) -> AbstractContextManager[None]:
        """The moderator's notes are in English."""
        tag = ENGLISH.tag if reader == MODERATOR else self.settings.language_of(reader)
        return spoken(tag, self.save.position.pack)

    def inbox(self) -> Inbox:
        return read_inbox(self.folder, self.save, self.settings)


@contextmanager
def news_of(path: Path) -> Iterator[News]:
    """Whatever goes wrong becomes news, so that one broken game cannot stop the rest."""
    news = News()
    try:
        yield news
    except Busy:
        pass  # whoever has it is doing the work, or else the next tick will
    except Exception as failure:
        news.troubles += troubles_in(failure, path)


def troubles_in(failure: Exception, path: Path) -> list[str]:
    """With no traceback, which might show a secret."""
    if isinstance(failure, Refusal):
        with speaking(ENGLISH):
            return [*map(worded, failure.problems), *filter(None, [failure.way_out])]
    if isinstance(failure, OSError):
        return [f"{failure.filename or path}: {failure.strerror or failure}."]
    return [f"This is a fault in pbem ({type(failure).__name__}). Try `pbem run`."]
