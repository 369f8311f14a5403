"""The fate deck as everyone can know it: which cards are out, but not the order of the rest."""

from math import comb
from typing import NamedTuple

from pbem.pack.content import Pack
from pbem.view.view import View


class KnownDeck(NamedTuple):
    discards: frozenset[int] = frozenset()
    spent: int = 0
    """How many more cards will have been drawn first, whichever they are."""

    def after(self, pack: Pack, drawn: int) -> "KnownDeck":
        """Once it has run out, the discards are in it again (B10)."""
        spent = self.spent + drawn
        if self.discards and len(self.discards) + spent < len(pack.fate):
            return KnownDeck(self.discards, spent)
        return FRESH

    def chance_of_only(self, pack: Pack, wanted: set[int], count: int) -> float:
        """The chance that each of so many cards is one of those `wanted`."""
        size, count = len(pack.fate) - len(self.discards), min(count, len(pack.fate))
        first = min(count, size - self.spent)
        chance = comb(len(wanted - self.discards), first) / comb(size, first)
        if chance and (rest := count - first):
            chance *= comb(len(wanted) - first, rest) / comb(len(pack.fate) - first, rest)
        return chance


FRESH = KnownDeck()


def known_deck(view: View) -> KnownDeck:
    """As the coming season's first draw will find it. Autumn begins by shuffling it (Y7)."""
    if view.season == "autumn" and not view.question:
        return FRESH
    return KnownDeck(frozenset(view.discards.fate)).after(view.pack, 0)
