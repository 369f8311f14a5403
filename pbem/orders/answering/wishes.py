"""What a player's orders have to say about one decision."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from pbem.rules.decisions import Decision
from pbem.rules.decisions.units import Piece
from pbem.rules.events import Fact
from pbem.rules.events.orders import Unmet
from pbem.rules.marching import Parties
from pbem.rules.words import Word
from pbem.view.commander import Source

T = TypeVar("T")


class Wish(NamedTuple):
    """The options that the player likes best. If there are none, the default has a free hand."""

    options: Sequence[Any] = ()
    key: str = ""
    source: Source = "orders"
    notes: Sequence[Fact] = ()


SILENCE = Wish()


def unmet(key: str, value: list[Word], reason: str) -> Wish:
    return Wish(notes=[Unmet(key, value, reason)])


def exactly(decision: Decision[T], value: T, key: str, bar: str) -> Wish:
    """One option, or else `bar`: the reason why the rules do not offer it."""
    if value in decision.options:
        return Wish([value], key)
    return unmet(key, decision.words(value), bar)


def favourites(
    options: Sequence[T], ranking: Sequence[str], names: Callable[[T], Iterable[str]]
) -> list[T]:
    """The options that come earliest in a preference list. None, if it mentions none of them."""
    if not (last := len(ranking)):
        return []
    ranks = [
        min((ranking.index(name) for name in names(option) if name in ranking), default=last)
        for option in options
    ]
    best = min(ranks, default=last)
    return [option for option, rank in zip(options, ranks, strict=True) if rank == best < last]


def listed(decision: Decision[Any], ranking: Sequence[str], key: str) -> Wish:
    return Wish(favourites(decision.options, ranking, decision.words), key)


def among(
    decision: Decision[Any], ranking: Sequence[str], key: str, bar: Callable[[str], str]
) -> Wish:
    """As `listed`; but if the rules offer none of them, `bar` gives the reason for each."""
    if (wish := listed(decision, ranking, key)).options:
        return wish
    return Wish(notes=[Unmet(key, decision.words(named), bar(named)) for named in ranking])


def placing(options: Sequence[Piece], wanted: Parties, placed: Parties) -> list[Piece]:
    """The next piece of an exact placement that is still wanted, and possible."""
    for code, units in wanted.items():
        for unit in units - placed.get(code, Counter()):
            if Piece(unit, code) in options:
                return [Piece(unit, code)]
    return []
