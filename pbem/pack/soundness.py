"""What a pack must get right beyond the types of its values."""

from collections import Counter
from collections.abc import Iterator, Mapping

from pbem.pack.card_soundness import card_faults
from pbem.pack.content import Faction, Land, Pack
from pbem.pack.hexes import cut_off
from pbem.pack.terms import MOST_UNITS, RESOURCES, TOP_OF_DIAL, Units
from pbem.reading.problems import Fault, KeyPath
from pbem.reading.spelling import choices


def faults(pack: Pack) -> Iterator[Fault]:
    numbers = Counter(card.number for card in pack.fate)
    if len(numbers) < len(pack.fate) or len(numbers) < 6:
        yield ["fate"], "The fate deck needs 6 or more cards, each with its own number.", ""
    yield from card_faults(pack)
    for name, faction in pack.factions.items():
        if all(unit.side != name for unit in pack.units.values()):
            yield ["factions", name], "This faction has no units.", f'Give some side = "{name}".'
        yield from _tracks(pack, name, faction)
        yield from _lands(pack, faction.home, ["factions", name, "home"], range(3, 4))
    for name, tile in pack.tiles.items():
        yield from _lands(pack, tile, ["tiles", name], range(2, 5))
    for name, city in pack.cities.items():
        yield from neutrals_only(pack, city.units, ["cities", name, "units"])
    yield from _repeated_codes(pack)


def neutrals_only(pack: Pack, units: Units, path: KeyPath) -> Iterator[Fault]:
    for name in units:
        if name not in pack.neutrals:
            yield [*path, name], f"A {name} is not a neutral unit.", choices(pack.neutrals)


def _tracks(pack: Pack, name: str, faction: Faction) -> Iterator[Fault]:
    for resource in RESOURCES:
        path, track = ["factions", name, "tracks", resource], faction.tracks.get(resource, [])
        if len(track) != TOP_OF_DIAL:
            cause = f"A track has {TOP_OF_DIAL} spaces, and this has {len(track)}."
            yield path, cause, 'Write "" for an empty space.'
        for number, space in enumerate(track):
            if space in pack.units and pack.units[space].side != name:
                yield [*path, number], f"A {space} is not a unit of the {name}.", "Use one that is."


def _lands(pack: Pack, lands: Mapping[str, Land], path: KeyPath, sizes: range) -> Iterator[Fault]:
    places = [land.hex for land in lands.values()]
    if len(places) not in sizes:
        wanted = f"{sizes[0]} to {sizes[-1]}" if len(sizes) > 1 else sizes[0]
        yield path, f"This has {len(places)} areas.", f"Give it {wanted}."
    if len(set(places)) < len(places) or cut_off(places):
        yield path, "These areas overlap, or do not touch.", "Check each `hex`."
    for code, land in lands.items():
        yield from neutrals_only(pack, land.units, [*path, code, "units"])
        if land.units.total() > MOST_UNITS:
            yield [*path, code, "units"], f"An area holds {MOST_UNITS} units at most.", "Take some."
        if path[0] == "factions" and (land.units or land.city):
            yield [*path, code], "A home area has no city and no neutral units.", "Take them out."


def _repeated_codes(pack: Pack) -> Iterator[Fault]:
    seen = set()
    for path in pack.area_paths:
        if path[-1].casefold() in seen:
            yield path, "Another area has this code.", "Give each area its own."
        seen.add(path[-1].casefold())
