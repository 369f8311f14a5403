"""Orders of the fate deck that bring about each way in which a contest can end.

The order that a forecast supposes comes first: luck in a parley, a battle or a duel between
heroes, and none in a quest. A deck is only reordered, so no ending is one that could not be.
"""

from collections.abc import Iterator
from functools import lru_cache

from pbem.advice.known_deck import KnownDeck
from pbem.advice.odds import fate_decks, open_battle
from pbem.forecast.duel_odds import Duel, Ending, endings
from pbem.pack.content import Pack
from pbem.pack.terms import DESTINIES, Destiny
from pbem.rules.battle.opening import Matchup
from pbem.rules.battle.rounds import fight
from pbem.rules.fate import FateDeck

Stack = list[int]
TRIES = 300
LEAST_HOPE = 0.05
"""A forecast does not suppose a victory that is less likely than this."""


def for_parley(pack: Pack, deck: KnownDeck, count: int) -> list[Stack]:
    stacks = _by_best(pack, deck, count)
    return [stacks[best] for best in reversed(DESTINIES) if best in stacks]


def for_test(pack: Pack, deck: KnownDeck, count: int, needs: Destiny) -> list[Stack]:
    passes = {
        DESTINIES.index(best) >= DESTINIES.index(needs): stack
        for best, stack in _by_best(pack, deck, count).items()
    }
    return [passes[passed] for passed in sorted(passes)]


def _by_best(pack: Pack, deck: KnownDeck, count: int) -> dict[Destiny, Stack]:
    """A stack for each destiny that can be the best of so many cards."""

    def led_by(best: Destiny, cards: set[int]) -> Stack:
        rising = sorted(cards, key=lambda card: (DESTINIES.index(pack.destinies[card]), card))
        leader = [card for card in rising if pack.destinies[card] == best][:1]
        return leader + [card for card in rising if card not in leader]

    piles = set(pack.destinies) - deck.discards, set(deck.discards)
    stacks = ([card for pile in piles for card in led_by(best, pile)] for best in DESTINIES)
    return {pack.best_destiny(stack[:count]): stack for stack in stacks}


@lru_cache(maxsize=256)
def for_battle(
    pack: Pack, deck: KnownDeck, match: Matchup, tactics: tuple[str, ...]
) -> list[Stack]:
    """The cheapest and the dearest of the victories, and of the defeats."""
    ends: dict[bool, list[tuple[int, Stack]]] = {True: [], False: []}
    for stack in _shuffles(pack, deck):
        battle = open_battle(pack, match, _dealing(stack), tactics)
        won = fight(battle) is battle.attacker
        ends[won].append((battle.attacker.losses - battle.defender.losses, stack))
    is_hopeful = len(ends[True]) >= LEAST_HOPE * TRIES
    return [
        stack
        for alike in (ends[is_hopeful], ends[not is_hopeful])
        if alike
        for stack in dict([min(alike), max(alike)]).values()
    ]


def for_duel(duel: Duel, deck: KnownDeck) -> list[Stack]:
    stacks = list(_shuffles(duel.position.pack, deck))
    found: dict[Ending, Stack] = {}
    for stack, ending in zip(stacks, endings(duel, map(_dealing, stacks)), strict=True):
        found.setdefault(ending, stack)
        if len(found) == 3:  # won, fled and died
            break
    return [found[end] for end in sorted(found, key=lambda e: (e.died, e.won != duel.foe_is_hero))]


def _shuffles(pack: Pack, deck: KnownDeck) -> Iterator[Stack]:
    return (fate.cards + fate.discards for fate in fate_decks(pack, TRIES, deck))


def _dealing(stack: Stack) -> FateDeck:
    return FateDeck(list(stack), [], sorted)
