"""The odds of a battle, by playing it many times; and of a draw of destinies, exactly."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from math import sqrt
from threading import Lock
from typing import NamedTuple

from pbem.advice.battle_defaults import in_battle
from pbem.advice.known_deck import FRESH, KnownDeck
from pbem.advice.worst_case import is_won
from pbem.pack.content import Pack
from pbem.pack.terms import DESTINIES, Destiny, Units
from pbem.rules.battle.field import Battle
from pbem.rules.battle.opening import Matchup, draw_up
from pbem.rules.battle.rounds import fight
from pbem.rules.battle.specials import Volley, perform
from pbem.rules.chance import Stream
from pbem.rules.events import Fact
from pbem.rules.fate import FateDeck

BATTLES = 2000
_ROUGH = 40
"""Enough to tell good odds from poor ones."""
_ONE_SIDED = {(10, 0), (0, 20)}
"""Wins and losses at which a rough count stops. A slim chance is worth the longer look."""
# Public and fixed, so that everyone gets the same figure, and it tells nothing of the real deck.
_SEED = b"pbem odds"
_SHUFFLING = Lock()
"""The web door's threads share one stream of first decks."""


class Odds(NamedTuple):
    battles: int
    wins: int
    attacker_losses: float
    defender_losses: float
    """Units destroyed in the average battle, before any retreat."""

    @property
    def percent(self) -> float:
        return round(100 * self.wins / self.battles, 1)

    @property
    def margin(self) -> float:
        return margin(self.wins, self.battles)


def margin(wins: int, tries: int) -> float:
    """In per cent: half the width of Wilson's 95% interval, which unlike the usual is never 0."""
    n, p, z = tries, wins / tries, 1.96
    return round(100 * z * sqrt(p * (1 - p) / n + z * z / (4 * n * n)) / (1 + z * z / n), 1)


class _OpenField:
    """No map, no cards to draw and no record; every choice is the default."""

    tell: Callable[[str, Fact], None] | None = None

    ask = staticmethod(in_battle)

    def retreat(self, player: str, units: Units) -> None:
        pass

    def draw_tactics(self, player: str, count: int) -> None:
        pass

    def pieces_elsewhere(self, unit: str) -> int:
        return 0


_OPEN_FIELD = _OpenField()


@lru_cache(maxsize=4096)
def odds_of(
    pack: Pack,
    match: Matchup,
    battles: int = BATTLES,
    tactics: tuple[str, ...] = (),
    deck: KnownDeck = FRESH,
    defending: tuple[str, ...] = (),
) -> Odds:
    """`tactics` are the attacker's cards, and `defending` the defender's."""
    wins = attacker_losses = defender_losses = 0
    for fate in fate_decks(pack, battles, deck):
        battle = open_battle(pack, match, fate, tactics)
        for card in defending:
            perform(Volley(battle, battle.defender), pack.tactics[card].effects, "tactics", card)
        if fight(battle) is battle.attacker:
            wins += 1
            for fighter, count in battle.defender.routed.items():
                defender_losses += count * fighter.routed_earlier
        attacker_losses += battle.attacker.losses
        defender_losses += battle.defender.losses
    return Odds(battles, wins, attacker_losses / battles, defender_losses / battles)


@lru_cache(maxsize=4096)
def rough_chance(pack: Pack, match: Matchup) -> float:
    """That the attacker wins."""
    unfought = open_battle(pack, match, FateDeck([], [], list), ())
    for side, chance in ((unfought.attacker, 1.0), (unfought.defender, 0.0)):
        if is_won(unfought, side):
            return chance
    wins = losses = 0
    for fate in fate_decks(pack, _ROUGH, FRESH):
        battle = open_battle(pack, match, fate, ())
        has_won = fight(battle) is battle.attacker
        wins, losses = wins + has_won, losses + (not has_won)
        if (wins, losses) in _ONE_SIDED:
            break
    return wins / (wins + losses)


def open_battle(pack: Pack, match: Matchup, fate: FateDeck, tactics: tuple[str, ...]) -> Battle:
    """A battle that is ready to be fought, the attacker having played these cards."""
    battle = draw_up(pack, match, fate, _OPEN_FIELD)
    for card in tactics:
        perform(Volley(battle, battle.attacker), pack.tactics[card].effects, "tactics", card)
    return battle


def fate_decks(pack: Pack, count: int, deck: KnownDeck) -> Iterator[FateDeck]:
    """So many shuffles of what is known of the deck."""
    reshuffle, out = Stream(_SEED + b" again").shuffled, deck.discards
    for cards in _decks(tuple(pack.destinies), count):
        if out:
            fate = FateDeck(
                [c for c in cards if c not in out], [c for c in cards if c in out], reshuffle
            )
            fate.discard(fate.draw(deck.spent))
            yield fate
        else:
            yield FateDeck(list(cards), [], reshuffle)


def _decks(cards: tuple[int, ...], count: int) -> Iterator[list[int]]:
    """The first decks are the same for every battle, so they are shuffled once."""
    with _SHUFFLING:
        stream, kept = _shuffled_so_far(cards)
        while len(kept) < min(count, BATTLES):
            kept.append(stream.shuffled(cards))
    yield from kept[:count]
    more = Stream(_SEED + b" more")
    yield from (more.shuffled(cards) for _ in range(count - BATTLES))


@lru_cache(maxsize=4)
def _shuffled_so_far(cards: tuple[int, ...]) -> tuple[Stream, list[list[int]]]:
    return Stream(_SEED), []


@lru_cache(maxsize=64)
def destiny_odds(pack: Pack, cards: int, deck: KnownDeck = FRESH) -> dict[Destiny, float]:
    """The per cent chance that each destiny is the best of so many cards."""
    chances, worse, no_better = {}, 0.0, set[int]()
    for destiny in DESTINIES:
        no_better |= {card for card, shown in pack.destinies.items() if shown == destiny}
        at_most = 100 * deck.chance_of_only(pack, no_better, cards)
        chances[destiny], worse = at_most - worse, at_most
    return chances
