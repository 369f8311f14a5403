"""Order files for the seats that no person plays. A strategist gets all that its report says."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from threading import Lock

from pbem.campaign.briefings import Recollection
from pbem.campaign.storage.archive import Entry
from pbem.campaign.storage.course import Course
from pbem.campaign.storage.folder import Folder
from pbem.campaign.storage.save import Save
from pbem.engine.views import view_of
from pbem.orders.revising import completed
from pbem.orders.writing import order_file
from pbem.reading.problems import Refusal
from pbem.text.languages import spoken
from pbem.view.view import PUBLIC, View


class BotSeats:
    """In the season that follows `entry`, whose save this is."""

    def __init__(self, folder: Folder, entry: Entry, save: Save, language: str = "") -> None:
        """`language` is that of the bots' reasons, if not the public's."""
        self._folder, self._entry, self._save, self._given = folder, entry, save, language

    def levels(self, course: Course) -> dict[str, str]:
        """Of each seat that needs a file."""
        sent, save = course.sent, self._save
        return {
            name: "steward" if name in course.absent else save.ledger.bot_level
            for name in save.position.in_play
            if name not in sent or sent[name].resign
        }

    def orders(self, name: str, level: str) -> str:
        if level != "strategist":
            return self._file(view_of(self._save.position, name), level)
        folder, key = self._folder, self._save.ledger.keys.get(name, "")
        search = _search(folder.path, folder.record(self._entry).link.head, name, key)
        with search.under_way:
            if not search.file:
                view = view_of(self._save.position, name, folder.events(self._entry))
                search.file = self._file(self._informed(view), level)
        return search.file

    def answer(self, view: View) -> str:
        """A strategist's, to the view's question."""
        return self._file(self._informed(view), "strategist")

    def _file(self, view: View, level: str) -> str:
        """Everyone may read it in the end, so it has no key.

        An answer is whole, so it is read without the view.
        """
        from pbem.search.levels import bot_orders  # a game of people alone never needs this

        with spoken(self._language, view.pack):
            orders = bot_orders(view, level)
        orders.pop("key", "")
        whole = completed(orders, view.orders, view.question) if view.question else orders
        return order_file(whole)

    def _informed(self, view: View) -> View:
        view.key = self._save.ledger.keys.get(view.viewer, "")
        view.tokens = self._known.before(view.next_turn, view.viewer)
        return view

    @cached_property
    def _language(self) -> str:
        return self._given or self._folder.settings(self._save).language_of(PUBLIC)

    @cached_property
    def _known(self) -> Recollection:
        return Recollection(self._folder)


def think_ahead(game: Path) -> None:
    """Lets the strategists search while the people think, and with no lock on the game."""
    with suppress(Refusal, OSError):  # the tick will say what is wrong
        folder = Folder(game)
        if not folder.question:
            save = folder.save(entry := folder.present)
            for name in strategists(save):
                BotSeats(folder, entry, save).orders(name, "strategist")


def strategists(save: Save, leaving: Iterable[str] = ()) -> list[str]:
    if save.ledger.bot_level != "strategist" or save.position.winner:
        return []
    return [name for name in save.position.in_play if name in (*save.ledger.bots, *leaving)]


@dataclass
class _Search:
    under_way: Lock = field(default_factory=Lock)
    file: str = ""


@lru_cache(maxsize=1024)
def _search(*occasion: object) -> _Search:
    """One for each occasion, so that a run takes up what `think_ahead` has done or is doing."""
    return _Search()
