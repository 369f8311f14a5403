"""Draws from the decks other than fate."""

from collections import Counter

from pbem.engine.game import Game
from pbem.pack.content import DECKS, Deck
from pbem.rules.economy import hireable
from pbem.rules.events.cards import CardsDrawn, CardsSeen
from pbem.rules.holdings import whereabouts
from pbem.rules.position import MOST_QUESTS, MOST_TACTICS, Position, season_of, year_of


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
        shuffled = game.chance(deck).shuffled(in_play)
        position.decks.of(deck).extend(
            by_year(position, shuffled) if deck == "seasons" else shuffled
        )


def by_year(position: Position, shuffled: list[str]) -> list[str]:
    """Stacks the season cards that go below any in the deck, so that each comes in its year."""
    cards = position.pack.seasons
    if not any(card.years for card in cards.values()):
        return shuffled
    above = Counter(cards[name].season for name in position.decks.seasons)
    rest, stacked = list(shuffled), []
    for turn in range(
        position.next_turn + bool(position.season_card), position.rules.last_turn + 1
    ):
        season, year = season_of(turn), year_of(turn)
        above[season] -= 1
        timely = [name for name in rest if cards[name].season == season and above[season] < 0]
        timely.sort(key=lambda name: (year not in cards[name].years, bool(cards[name].years)))
        if timely:
            rest.remove(timely[0])
            stacked.append(timely[0])
    return stacked + rest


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
