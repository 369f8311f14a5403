"""Ticks the served games, so that they need no cron."""

import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from threading import Event, Semaphore, Thread

from pbem.campaign.tick.idling import fingerprint
from pbem.reading.problems import Refusal

_GLANCE = 5
"""Seconds between looks at a game's folder, for a file that has been put there."""
_AT_ONCE = 4
"""So that a slow mail server holds up no other game, and memory stays small."""


class Ticker:
    """A game is ticked when its folder changes, and as each minute begins, as deadlines do."""

    def __init__(self, games: Iterable[Path], tick: Callable[[Path], None]) -> None:
        self._tick, self._room, self._stopped = tick, Semaphore(_AT_ONCE), False
        self._bells = {game: Event() for game in games}
        self._threads = [Thread(target=self._watch, args=[g], daemon=True) for g in self._bells]

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def hurry(self, game: Path) -> None:
        self._bells[game].set()

    def stop(self) -> None:
        """Lets any tick finish, though a kill would lose nothing."""
        self._stopped = True
        for game in self._bells:
            self.hurry(game)
        for thread in filter(Thread.is_alive, self._threads):
            thread.join()

    def _watch(self, game: Path) -> None:
        bell, ticked = self._bells[game], None
        while not self._stopped:
            if (moment := (time.time() // 60, _looks(game))) != ticked:
                ticked = moment
                with self._room:
                    if not self._stopped:
                        self._tick(game)
            else:
                bell.wait(_GLANCE - time.time() % _GLANCE)
                bell.clear()


def _looks(game: Path) -> str:
    with suppress(Refusal, OSError):  # the tick will say what is wrong
        return fingerprint(game)
    return ""
