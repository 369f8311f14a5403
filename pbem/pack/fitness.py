"""Whether a sound pack can play the game that is asked of it.

Only a new game is held to this, so a rule that is added here never shuts a stored one.
"""

import json
from collections import Counter
from collections.abc import Collection, Iterator
from functools import lru_cache

from pbem.pack.content import DECKS, Pack
from pbem.pack.ids import id_faults
from pbem.pack.terms import NEUTRAL, SEASONS
from pbem.reading.problems import Fault, quoted
from pbem.reading.spelling import suggestion
from pbem.reading.tables import plain

QUESTS_EACH = 2
HEROES_DEALT = 2
MOST_PACK_BYTES = 3_000_000


def faults_for_play(pack: Pack, years: int, other_areas: Collection[str] = ()) -> Iterator[Fault]:
    """`years` is 0 if season cards are not used. `other_areas` are a scenario's."""
    yield from id_faults(pack)
    yield from _too_large(pack)
    areas = [*pack.tile_of, *other_areas]
    for name, quest in pack.quests.items():
        if quest.area not in areas:
            cause = f"No tile has an area {quoted(quest.area)}."
            yield ["quests", name, "area"], cause, suggestion(quest.area, areas)
    for season in SEASONS:
        if (cards := sum(card.season == season for card in pack.seasons.values())) < years:
            cause = f"A game of {years} years needs {years} {season} cards, and there are {cards}."
            yield ["seasons"], cause, "Add more, or play fewer years."


def _too_large(pack: Pack) -> Iterator[Fault]:
    sizes = _sizes(pack)
    if (size := sum(sizes.values())) > MOST_PACK_BYTES:
        cause = f"The pack takes {size:,} bytes of a report; the limit is {MOST_PACK_BYTES:,}."
        yield [max(sizes, key=sizes.__getitem__)], cause, "Use fewer cards, copies or words."


@lru_cache(maxsize=2)
def _sizes(pack: Pack) -> dict[str, int]:
    """Each report.json holds the whole pack, and may list every copy of every card."""
    return {
        table: _size(entries) + (_size(pack.cards(table)) if table in DECKS else 0)
        for table, entries in plain(pack).items()
    }


def _size(value: object) -> int:
    return len(json.dumps(value, ensure_ascii=False).encode())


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
    tiles = [pack.tiles[name] for name in sorted(named & pack.tiles.keys())]
    for unit in pack.neutrals:
        wild = sorted(sum(land.units[unit] for land in tile.values()) for tile in tiles)
        if (most := sum(wild[-QUESTS_EACH * players :])) > pack.units[unit].pieces:
            cause = f"The tiles for {players} players can hold {most} of this unit (A4)."
            yield ["units", unit, "pieces"], cause, f"Write {most} or more."
    hands = sorted(faction.tactics for faction in pack.factions.values())[-players:]
    yield from short("tactics", "tactics cards", len(pack.cards("tactics")), sum(hands))
    sides = Counter(faction.alignment for faction in pack.factions.values())
    for side, factions in sides.items():
        seats = min(factions, players)
        objectives = sum(card.alignment == side for card in pack.objectives.values())
        yield from short("objectives", f"{side} objectives", objectives, seats)
        # The other side may have been dealt the neutral heroes first.
        heroes = Counter(card.alignment for card in pack.heroes.values())
        sure = max(0, heroes["neutral"] - HEROES_DEALT * (players - seats))
        if side != NEUTRAL:
            sure += heroes[side]
        yield from short("heroes", f"{side} heroes", sure, HEROES_DEALT * seats)
