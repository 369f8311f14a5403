"""Deals the cards and runes that a player cannot see, to fit all that they know."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import accumulate

from pbem.advice.rune_tokens import REAL, Tokens
from pbem.pack.content import DECKS, Deck
from pbem.reading.tables import narrowed
from pbem.rules.chance import Stream
from pbem.rules.events import facts
from pbem.rules.events.cards import CardsSeen
from pbem.rules.holdings import whereabouts
from pbem.rules.measures import measure
from pbem.rules.position import Area, Hero, Piles, Player, Position
from pbem.search.playout import copy_of
from pbem.view.view import View

_MOST_TRIES = 20


def known_tokens(view: View) -> Tokens:
    """A view with no history knows only what its player has seen."""
    seen = {code: sighting.rune for code, sighting in view.me.seen.items()}
    areas = {
        code: replace(area, rune=seen[code]) if area.rune == "hidden" and code in seen else area
        for code, area in view.areas.items()
    }
    tokens = Tokens(view.tokens)
    if view.question:  # its pools are those with which the season began
        for event in view.news:
            tokens.follow(event.fact)
    tokens.look_at(replace(view, areas=areas, events=[], setup_open=False))
    return tokens


def guessed(view: View, tokens: Tokens, chance: Stream) -> Position:
    position = narrowed(Position, view)
    position.players = {name: narrowed(Player, seen) for name, seen in view.players.items()}
    position.heroes = {name: narrowed(Hero, seen) for name, seen in view.heroes.items()}
    position.areas = {code: narrowed(Area, seen) for code, seen in view.areas.items()}
    position.decks, position.rules = Piles(), replace(view.rules, ask=[])
    position = copy_of(position)
    for area in position.areas.values():
        area.rewards = area.rewards.copy()
    _recall(position, view)
    for deck in DECKS:
        rest = Counter(view.pack.cards(deck)) - Counter(c for _, c in whereabouts(position, deck))
        cards = [
            c for c in rest.elements() if deck != "quests" or view.pack.quests[c].area in view.areas
        ]
        position.decks.of(deck).extend(chance.shuffled(cards))
    position.decks.fate = chance.shuffled(
        card for card in view.pack.destinies if card not in view.discards.fate
    )
    _deal_hands(position, view)
    _deal_rewards(position, view)
    turn_tokens(position, view, tokens, chance)
    return position


def _recall(position: Position, view: View) -> None:
    """What a spy has just shown, less what has been spent since."""
    for seen in facts(view.events, CardsSeen):
        if seen.drawn or seen.player == view.viewer:
            continue
        player, count = position.players[seen.player], view.players[seen.player]
        held = [card for card in seen.cards if card not in vars(view.discards)[seen.deck]]
        if seen.deck == "tactics":
            player.tactics = held[: count.tactics_count]
        elif seen.deck == "quests":
            player.quests = held[: count.quests_count]
        elif held and not player.fulfilled:
            player.objective = held[0]


def _deal_hands(position: Position, view: View) -> None:
    pack = view.pack
    # Whoever laid a tile holds its first quest until it is done (S2).
    position.decks.quests.sort(key=lambda name: not pack.quests[name].setup)
    for name in view.in_play:
        player, count = position.players[name], view.players[name]
        player.tactics += _top(position, "tactics", count.tactics_count - len(player.tactics))
        player.quests += _top(position, "quests", count.quests_count - len(player.quests))

        def could_be_theirs(card: str, name: str = name) -> bool:
            needs = pack.objectives[card].needs.items()
            is_met = all(measure(position, name, what) >= n for what, n in needs)
            return (
                pack.objectives[card].alignment == position.faction(name).alignment and not is_met
            )

        if name != view.viewer and not (player.objective or player.fulfilled):
            player.objective = "".join(_top(position, "objectives", 1, could_be_theirs))


def _deal_rewards(position: Position, view: View) -> None:
    def is_no_shard(card: str) -> bool:
        return view.pack.rewards[card].when != "stronghold"

    for name, hero in position.heroes.items():
        is_home = hero.area in position.strongholds(hero.owner)  # a shard would be a rune by now
        count = view.heroes[name].rewards_count - len(hero.rewards)
        hero.rewards += _top(position, "rewards", count, is_no_shard if is_home else bool)
    for code, area in position.areas.items():
        area.rewards += _top(
            position, "rewards", view.areas[code].rewards_count - len(area.rewards)
        )


def _top(
    position: Position, deck: Deck, count: int, fits: Callable[[str], bool] = bool
) -> list[str]:
    cards, drawn = position.decks.of(deck), list[str]()
    while len(drawn) < count and (card := next(filter(fits, cards), "")):
        cards.remove(card)
        drawn.append(card)
    return drawn


def turn_tokens(position: Position, view: View, tokens: Tokens, chance: Stream) -> None:
    """Never so that a rival would have won already."""
    hidden = {code for code, area in view.areas.items() if area.rune == "hidden"}
    for tries_left in reversed(range(_MOST_TRIES)):
        for code, letter in _one_way(tokens, chance):
            if code in hidden and position.areas[code].rune:
                position.areas[code].rune = "real" if letter == REAL and tries_left else "decoy"
        if all(position.runes(name) < view.rules.runes_to_win for name in view.in_play):
            return


def _one_way(tokens: Tokens, chance: Stream) -> Iterator[tuple[str, str]]:
    for pool in tokens.pools:
        sums = list(accumulate(pool.ways.values()))
        drawn = chance.below(sums[-1])
        way = next(way for way, below in zip(pool.ways, sums, strict=True) if drawn < below)
        yield from zip(pool.areas, way, strict=True)
