"""An id that says what it is the id of, since one id may stand in any number of decks."""

from collections.abc import Iterable
from typing import Literal, Self

from pbem.pack.content import Deck

Kind = (
    Deck
    | Literal[
        "titles", "unit", "area", "player", "choice", "number", "flag",
        "order card", "resource", "attribute", "development", "offer",
        "task", "venture", "state", "ability",
    ]
)  # fmt: skip


class Word(str):
    """It compares, and is written, as the bare id."""

    __slots__ = ("kind",)
    kind: Kind

    def __new__(cls, kind: Kind, value: object) -> Self:
        word = super().__new__(cls, value)
        word.kind = kind
        return word

    def __reduce__(self) -> tuple[type[Self], tuple[Kind, str]]:
        return type(self), (self.kind, str(self))


def words_of(kind: Kind, values: Iterable[object]) -> list[Word]:
    return [Word(kind, value) for value in values]
