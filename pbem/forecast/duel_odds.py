"""The odds of a duel, by playing the engine's own many times."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple, TypeVar

from pbem.advice.known_deck import KnownDeck
from pbem.advice.odds import BATTLES, fate_decks
from pbem.engine.game import Game
from pbem.engine.heroes.duels import exchange_blows
from pbem.reading.tables import copied
from pbem.rules.decisions import Decision
from pbem.rules.events import Fact
from pbem.rules.fate import FateDeck
from pbem.rules.position import Position
from pbem.view.commander import Commander

T = TypeVar("T")


class Duel(NamedTuple):
    """A duel that is about to begin."""

    position: Position
    commanders: Mapping[str, Commander]
    hero: str
    foe: str
    foe_is_hero: bool


class Ending(NamedTuple):
    """For the challenger."""

    won: bool
    died: bool


class DuelOdds(NamedTuple):
    wins_percent: float
    dies_percent: float


def duel_odds(duel: Duel, deck: KnownDeck) -> DuelOdds:
    ends = Counter(endings(duel, fate_decks(duel.position.pack, BATTLES, deck)))
    wins = sum(count for end, count in ends.items() if end.won)
    deaths = sum(count for end, count in ends.items() if end.died)
    return DuelOdds(round(100 * wins / BATTLES, 1), round(100 * deaths / BATTLES, 1))


def endings(duel: Duel, decks: Iterable[FateDeck]) -> Iterator[Ending]:
    ring = _Ring(duel)
    for ring.fate in decks:
        for name, hero in ring.heroes.items():
            hero.damage = duel.position.heroes[name].damage
        pair, winner = exchange_blows(ring, duel.hero, duel.foe, duel.foe_is_hero)
        yield Ending(won=winner is pair[0], died=pair[0].life <= 0)


class _Ring(Game):
    """It keeps no record, and asks each question once, since that takes longer than a duel."""

    def __init__(self, duel: Duel) -> None:
        super().__init__(copied(duel.position), b"", 0, duel.commanders)
        self._answers: dict[tuple[str, int], Any] = {}

    def tell(self, rule: str, fact: Fact) -> None:
        pass

    def ask(self, decision: Decision[T], rule: str = "") -> T:
        plight = decision.about, self.heroes[decision.about].damage
        if plight not in self._answers:
            self._answers[plight] = super().ask(decision, rule)
        answer: T = self._answers[plight]
        return answer
