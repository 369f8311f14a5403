"""What a pack must get right beyond the types of its values."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from pbem.pack.content import Faction, Land, Pack
from pbem.pack.effects import VERBS, Effect
from pbem.pack.hexes import cut_off
from pbem.pack.terms import MOST_UNITS, NEUTRAL, RESOURCES, TOP_OF_DIAL, Units
from pbem.reading.places import KeyPath
from pbem.reading.spelling import choices, series
from pbem.reading.tables import plain

Fault = tuple[KeyPath, str, str]
"""Where, the cause, and the fix."""


def faults(pack: Pack) -> Iterator[Fault]:
    numbers = Counter(card.number for card in pack.fate)
    if len(numbers) < len(pack.fate) or len(numbers) < 6:
        yield ["fate"], "The fate deck needs 6 or more cards, each with its own number.", ""
    for name, unit in pack.units.items():
        yield from _effects(unit.special, "special", ["units", name, "special"])
        for effect in unit.special:
            if effect.unit and pack.units[effect.unit].side != unit.side:
                cause = f"A {name} cannot raise a unit of another side."
                yield ["units", name, "special"], cause, f"Name a unit of the {unit.side}."
    for name, faction in pack.factions.items():
        yield from _tracks(pack, name, faction)
        yield from _lands(pack, faction.home, ["factions", name, "home"], range(3, 4))
    for name, tile in pack.tiles.items():
        yield from _lands(pack, tile, ["tiles", name], range(2, 5))
    for name, city in pack.cities.items():
        yield from neutrals_only(pack, city.units, ["cities", name, "units"])
    yield from _repeated_codes(pack)


def neutrals_only(pack: Pack, units: Units, path: KeyPath) -> Iterator[Fault]:
    neutrals = [name for name, unit in pack.units.items() if unit.side == NEUTRAL]
    for name in units:
        if name not in neutrals:
            yield [*path, name], f"A {name} is not a neutral unit.", choices(neutrals)


def _effects(effects: Sequence[Effect], use: str, path: KeyPath) -> Iterator[Fault]:
    for number, effect in enumerate(effects):
        verb, here = VERBS[effect.do], [*path, number]
        given = [key for key in plain(effect) if key != "do"]
        if use not in verb.uses:
            fitting = [name for name, other in VERBS.items() if use in other.uses]
            yield [*here, "do"], f'"{effect.do}" cannot be used here.', choices(fitting)
        elif missing := [key for key in verb.needs if key not in given]:
            yield here, f'"{effect.do}" needs {series(missing)}.', "Add it."
        elif extra := [key for key in given if key not in verb.needs + verb.takes]:
            yield [*here, extra[0]], f'"{effect.do}" takes no {series(extra, "or")}.', "Remove it."
        elif effect.amount < 0:
            yield [*here, "amount"], f'"{effect.do}" cannot be negative.', "Write 1 or more."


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
        yield path, f"This has {len(places)} areas.", f"Give it {series(map(str, sizes), 'or')}."
    if len(set(places)) < len(places) or cut_off(places):
        yield path, "These areas overlap, or do not touch.", "Check each `hex`."
    for code, land in lands.items():
        yield from neutrals_only(pack, land.units, [*path, code, "units"])
        if land.units.total() > MOST_UNITS:
            yield [*path, code, "units"], f"An area holds {MOST_UNITS} units at most.", "Take some."
        if path[0] == "factions" and (land.units or land.city):
            yield [*path, code], "A home area has no city and no neutral units.", "Take them out."


def _repeated_codes(pack: Pack) -> Iterator[Fault]:
    paths = [["tiles", name, code] for name, tile in pack.tiles.items() for code in tile]
    for name, faction in pack.factions.items():
        paths += [["factions", name, "home", code] for code in faction.home]
    seen = set()
    for path in paths:
        if path[-1].casefold() in seen:
            yield path, "Another area has this code.", "Give each area its own."
        seen.add(path[-1].casefold())
