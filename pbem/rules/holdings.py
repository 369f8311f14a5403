"""What holds for the heroes and cards of every legal position (chapters H and K)."""

from collections import Counter
from collections.abc import Iterator

from pbem.pack.content import DECKS, Deck
from pbem.pack.terms import NEUTRAL
from pbem.reading.problems import Fault, KeyPath
from pbem.rules.position import MOST_HEROES, MOST_QUESTS, MOST_TACTICS, MOST_TRAINING, Position


def whereabouts(position: Position, deck: Deck) -> Iterator[tuple[KeyPath, str]]:
    """Every card of a deck that the position lists, with the key under which it does."""
    places: list[tuple[KeyPath, list[str]]] = []
    for name, player in position.players.items():
        held = {
            "tactics": player.tactics,
            "quests": player.quests,
            "objectives": [player.objective, player.fulfilled],
            "heroes": [player.other_hero],
        }
        places.append((["players", name, deck], held.get(deck, [])))
    if deck == "seasons":
        places.append((["season_card"], [position.season_card]))
    elif deck == "heroes":
        places += [(["heroes", name], [name]) for name in position.heroes]
    elif deck == "rewards":
        places += [(["heroes", n, deck], h.shown + h.rewards) for n, h in position.heroes.items()]
        places += [(["areas", code, deck], area.rewards) for code, area in position.areas.items()]
    places += [(["decks", deck], position.decks.of(deck))]
    places += [(["discards", deck], position.discards.of(deck))]
    return ((path, card) for path, cards in places for card in cards if card)


def holding_faults(position: Position) -> Iterator[Fault]:
    for deck in DECKS:
        left = Counter(position.pack.cards(deck))
        for path, card in whereabouts(position, deck):
            left[card] -= 1
            if left[card] == -1:
                yield path, f'There are more of "{card}" than the pack has.', "Take one out."
    for path, quest in whereabouts(position, "quests"):
        if (code := position.pack.quests[quest].area) not in position.areas:
            yield (
                path,
                f'"{quest}" is a quest for {code}, which is not on this map.',
                "Take it out.",
            )
    if event := position.pack.seasons.get(position.season_card):
        if event.season != position.season:
            yield (
                ["season_card"],
                f"This card is for {event.season}.",
                f"Use one for {position.season}.",
            )
        if not position.rules.events:
            yield ["season_card"], "rules.events is false.", "Take one of the two out."
    yield from _hands(position)
    yield from _heroes(position)


def _hands(position: Position) -> Iterator[Fault]:
    titles = Counter(title for player in position.players.values() for title in player.titles)
    for name, player in position.players.items():
        path = ["players", name]
        limits = {
            "tactics": (len(player.tactics), MOST_TACTICS, "K2"),
            "quests": (len(player.quests), MOST_QUESTS, "H4"),
            "heroes": (len(position.company(name)), MOST_HEROES, "H1"),
        }
        for what, (count, most, rule) in limits.items():
            if count > most:
                yield (
                    [*path, what],
                    f"A player has {most} {what} at most ({rule}).",
                    "Take some out.",
                )
        if any(titles[title] > 1 for title in player.titles):
            yield [*path, "titles"], "Two players have one title.", "Take it from one."
        if player.boons:
            yield [*path, "boons"], "These last only while a season is played.", "Take them out."
        other = position.pack.heroes.get(player.other_hero)
        if other and other.alignment not in (NEUTRAL, position.faction(name).alignment):
            yield [*path, "other_hero"], f"This hero is {other.alignment} (H8).", "Change it."
        if player.other_hero and not position.setup_open:
            yield [*path, "other_hero"], "The set-up is over (S10).", "Take this out."


def _heroes(position: Position) -> Iterator[Fault]:
    for name, hero in position.heroes.items():
        path, card = ["heroes", name], position.pack.heroes[name]
        if card.alignment not in (NEUTRAL, position.faction(hero.owner).alignment):
            yield (
                path,
                f"{hero.owner} cannot have a hero who is {card.alignment} (H8).",
                "Change it.",
            )
        if position.players[hero.owner].out:
            yield path, f"{hero.owner} is out, and so has no heroes (G4).", "Take this one out."
        if hero.damage >= card.health:
            yield (
                [*path, "damage"],
                "This much would be fatal (H5).",
                f"Keep it under {card.health}.",
            )
        if max(hero.trained.values(), default=0) > MOST_TRAINING:
            yield [*path, "trained"], f"Training stops at {MOST_TRAINING} (H2).", "Lower it."
