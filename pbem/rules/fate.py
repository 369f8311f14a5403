"""The fate deck (B10)."""

from collections.abc import Callable


class FateDeck:
    """Draws from, and discards to, the lists that it is given."""

    def __init__(
        self, cards: list[int], discards: list[int], shuffled: Callable[[list[int]], list[int]]
    ) -> None:
        self.cards, self.discards, self._shuffled = cards, discards, shuffled

    def draw(self, count: int) -> list[int]:
        """Fewer than `count` if deck and discards both run out."""
        drawn = self.cards[:count]
        del self.cards[:count]
        if len(drawn) < count and self.discards:
            self.reshuffle()
            drawn += self.draw(count - len(drawn))
        return drawn

    def discard(self, cards: list[int]) -> None:
        self.discards += cards

    def reshuffle(self) -> None:
        self.cards[:] = self._shuffled(sorted(self.cards + self.discards))
        self.discards.clear()
