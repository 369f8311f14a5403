"""Draws from the decks other than fate."""

from collections import Counter

from pbem.engine.game import Game
from pbem.pack.content import DECKS, Deck
from pbem.rules.economy import hireable
from pbem.rules.events.cards import CardsDrawn, CardsSeen
from pbem.rules.holdings import whereabouts
from pbem.rules.position import MOST_QUESTS, MOST_TACTICS


def fill_decks(game: Game) -> None:
    """Below the cards that a position lists go the rest of the pack's, shuffled."""
    position, pack = game.position, game.pack
    listed = {*position.decks.fate, *position.discards.fate}
    position.decks.fate += game.chance("fate").shuffled(
        n for n in pack.destinies if n not in listed
    )
    for deck in DECKS:
        rest = Counter(pack.cards(deck)) - Counter(card for _, card in whereabouts(position, deck))
        in_play = [
            c for c in rest.elements() if deck != "quests" or pack.quests[c].area in game.areas
        ]
        position.decks.of(deck).extend(game.chance(deck).shuffled(in_play))


def draw(game: Game, deck: Deck, count: int) -> list[str]:
    """An empty deck is refilled from its discards. With none, fewer are drawn."""
    cards, discards = game.position.decks.of(deck), game.position.discards.of(deck)
    if len(cards) < count:
        cards += game.chance(deck).shuffled(sorted(discards))
        discards.clear()
    drawn, cards[:] = cards[:count], cards[count:]
    return drawn


def draw_tactics(game: Game, player: str, count: int, rule: str) -> None:
    hand = game.players[player].tactics
    game.fresh[player].update(_into_hand(game, player, "tactics", hand, count, MOST_TACTICS, rule))


def draw_quests(game: Game, player: str, count: int, rule: str) -> None:
    _into_hand(game, player, "quests", game.players[player].quests, count, MOST_QUESTS, rule)


def _into_hand(
    game: Game, player: str, deck: Deck, hand: list[str], count: int, most: int, rule: str
) -> list[str]:
    drawn = draw(game, deck, min(count, most - len(hand)))
    hand[:] = sorted(hand + drawn)
    game.tell(rule, CardsDrawn(player, deck, len(drawn), count))
    if drawn:
        game.whisper(player, rule, CardsSeen(player, deck, drawn, drawn=True))
    return drawn


def draw_heroes(game: Game, player: str, count: int) -> list[str]:
    """The top ones that H8 allows the player."""
    deck, allowed = game.position.decks.heroes, hireable(game.position, player)
    drawn = [name for name in deck if name in allowed][:count]
    deck[:] = [name for name in deck if name not in drawn]
    return drawn


def return_heroes(game: Game, heroes: list[str]) -> None:
    """Shuffled in, so that having seen them tells nothing of the deck."""
    deck = game.position.decks.heroes
    deck[:] = game.chance("heroes").shuffled(sorted(deck + heroes))
