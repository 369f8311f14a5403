"""Keeps one link from taking more than its share of the server."""

import time
from collections import defaultdict
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Lock

BURST, PER_SECOND = 60, 2


class TooOften(Exception):
    pass


@dataclass
class _Share:
    left: float = BURST
    when: float = float("-inf")
    working: int = 0


class Throttle:
    """A request that is over the limit is refused, since waiting would tie up a thread."""

    def __init__(self, at_once: int) -> None:
        self._at_once, self._counting = at_once, Lock()
        self._shares = defaultdict[Hashable, _Share](_Share)

    @contextmanager
    def turn_of(self, asker: Hashable) -> Iterator[None]:
        with self._counting:
            share, now = self._shares[asker], time.monotonic()
            share.left, share.when = min(BURST, share.left + (now - share.when) * PER_SECOND), now
            if share.left < 1 or share.working >= self._at_once:
                raise TooOften
            share.left -= 1
            share.working += 1
        try:
            yield
        finally:
            with self._counting:
                share.working -= 1
