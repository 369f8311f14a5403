"""Repeatable chance: a keyed hash, and a shuffle that no Python release can change."""

import hmac
import struct
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import TypeVar

T = TypeVar("T")
_SPAN = 2**32


def derive(key: bytes, *purpose: object) -> bytes:
    """A key for one purpose, which tells nothing of `key` or of any other purpose's."""
    return hmac.digest(key, "\0".join(map(str, purpose)).encode(), "sha256")


class Stream:
    def __init__(self, key: bytes) -> None:
        self._numbers = _numbers(key)

    def below(self, limit: int) -> int:
        fair = _SPAN - _SPAN % limit  # past this, the remainder would favour low numbers
        while (number := next(self._numbers)) >= fair:
            pass
        return number % limit

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """Fisher-Yates."""
        pile = list(items)
        for last in range(len(pile) - 1, 0, -1):
            other = self.below(last + 1)
            pile[last], pile[other] = pile[other], pile[last]
        return pile


def _numbers(key: bytes) -> Iterator[int]:
    """Those of `derive(key, 0)`, `derive(key, 1)` and so on, with the key prepared only once."""
    keyed = hmac.new(key, digestmod="sha256")
    for block in count():
        mac = keyed.copy()
        mac.update(b"%d" % block)
        yield from struct.unpack(">8I", mac.digest())
