"""Whether a sound pack has enough of everything for the game that is asked of it."""

from collections import Counter
from collections.abc import Collection, Iterator

from pbem.pack.content import Pack
from pbem.pack.terms import SEASONS
from pbem.reading.problems import Fault, quoted
from pbem.reading.spelling import suggestion

QUESTS_EACH = 2
HEROES_DEALT = 2


def faults_for_play(pack: Pack, years: int, other_areas: Collection[str] = ()) -> Iterator[Fault]:
    """`years` is 0 if season cards are not used. `other_areas` are a scenario's."""
    areas = [*pack.tile_of, *other_areas]
    for name, quest in pack.quests.items():
        if quest.area not in areas:
            cause = f"No tile has an area {quoted(quest.area)}."
            yield ["quests", name, "area"], cause, suggestion(quest.area, areas)
    for season in SEASONS:
        if (cards := sum(card.season == season for card in pack.seasons.values())) < years:
            cause = f"A game of {years} years needs {years} {season} cards, and there are {cards}."
            yield ["seasons"], cause, "Add more, or play fewer years."


def faults_for_setup(pack: Pack, players: int) -> Iterator[Fault]:
    """Chapter S must be able to deal, whichever factions and tiles come up."""

    def short(section: str, what: str, has: int, needs: int) -> Iterator[Fault]:
        if has < needs:
            cause = f"{players} players need {needs} {what}, and there are {has}."
            yield [section], cause, f"Add {needs - has}."

    opening = {name: quest for name, quest in pack.quests.items() if quest.setup}
    named: set[str] = set()
    for name, quest in opening.items():
        if (tile := pack.tile_of.get(quest.area, name)) in named:
            yield (
                ["quests", name, "area"],
                "Another set-up quest names this tile (S2).",
                "Move one.",
            )
        named.add(tile)
    yield from short("quests", "set-up quests", len(opening), QUESTS_EACH * players)
    yield from short("factions", "factions", len(pack.factions), players)
    sites = sorted(sum(land.city for land in tile.values()) for tile in pack.tiles.values())
    yield from short("cities", "cities", len(pack.cities), sum(sites[-QUESTS_EACH * players :]))
    hands = sorted(faction.tactics for faction in pack.factions.values())[-players:]
    yield from short("tactics", "tactics cards", len(pack.cards("tactics")), sum(hands))
    sides = Counter(faction.alignment for faction in pack.factions.values())
    for side, factions in sides.items():
        seats = min(factions, players)
        objectives = sum(card.alignment == side for card in pack.objectives.values())
        yield from short("objectives", f"{side} objectives", objectives, seats)
        # The other side may have been dealt the neutral heroes first.
        heroes = Counter(card.alignment for card in pack.heroes.values())
        neutral = max(0, heroes["neutral"] - HEROES_DEALT * (players - seats)) * (side != "neutral")
        yield from short("heroes", f"{side} heroes", heroes[side] + neutral, HEROES_DEALT * seats)
