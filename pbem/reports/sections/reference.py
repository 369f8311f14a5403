"""A pack's units and cards as tables, for a report and for `pbem reference`."""

from collections.abc import Iterable

from pbem.pack.content import Pack
from pbem.pack.terms import ATTRIBUTES, NEUTRAL, RESOURCES, SHAPES, TOP_OF_DIAL
from pbem.reports.grid import Grid
from pbem.text import card_text as text
from pbem.text import tables
from pbem.text.catalogue import capital, per_language
from pbem.text.terms import term
from pbem.text.words import face_name, name_of, roster, side_name, titled, unit_name


def units(pack: Pack, factions: Iterable[str]) -> Grid:
    rows = [
        [
            capital(unit_name(name)),
            capital(side_name(side)) if side == NEUTRAL else titled(side),
            tables.shape_and_gait(unit),
            *map(str, (unit.health, unit.initiative, unit.pieces)),
            text.special_text(unit.special, name),
        ]
        for side in [*factions, NEUTRAL]
        for name, unit in pack.units.items()
        if unit.side == side
    ]
    return Grid(("unit", "side", "shape", "health", "initiative", "pieces", "special"), rows)


def whole_pack(pack: Pack) -> dict[str, Grid]:
    return {
        "units": units(pack, pack.factions),
        "factions": factions(pack),
        "dial-tracks": tracks(pack, pack.factions),
        "cities": _cities(pack),
        "season-cards": Grid(
            ("card", "season", "event"),
            [
                [name_of(n, c), text.when_drawn(c), text.season_text(c)]
                for n, c in pack.seasons.items()
            ],
        ),
        "tactics-cards": Grid(
            ("card", "copies", "effect"),
            [[name_of(n, c), str(c.copies), text.tactic_text(c)] for n, c in pack.tactics.items()],
        ),
        "heroes": _heroes(pack),
        "quests": Grid(
            ("quest", "set-up", "task"),
            [
                [name_of(n, c), term("flag", "True") if c.setup else "", text.quest_text(c)]
                for n, c in pack.quests.items()
            ],
        ),
        "rewards": Grid(
            ("reward", "copies", "power"),
            [[name_of(n, c), str(c.copies), text.power_text(c)] for n, c in pack.rewards.items()],
        ),
        "objectives": Grid(
            ("objective", "alignment", "for-a-rune"),
            [
                [name_of(n, c), term("alignment", c.alignment), text.objective_text(c)]
                for n, c in pack.objectives.items()
            ],
        ),
        "titles": Grid(
            ("title", "power"),
            [[name_of(n, c), text.title_text(c.effects)] for n, c in pack.titles.items()],
        ),
    }


def factions(pack: Pack) -> Grid:
    rows = [
        [
            titled(name),
            term("alignment", f.alignment),
            str(f.influence),
            str(f.tactics),
            text.defences_text(f),
        ]
        for name, f in pack.factions.items()
    ]
    return Grid(("faction", "alignment", "influence", "tactics-cards", "defences"), rows)


@per_language
def fate(pack: Pack, discards: frozenset[int]) -> Grid:
    rows = [
        [
            str(c.number),
            tables.DISCARDED() if c.number in discards else "",
            term("destiny", c.destiny),
            *(face_name(getattr(c, shape)) for shape in SHAPES),
        ]
        for c in pack.fate
    ]
    return Grid(("card", "where", "destiny", *SHAPES), rows)


def developments(pack: Pack, factions: Iterable[str]) -> Grid:
    rows = {
        _development_name(kind, name): effect
        for name in factions
        for kind, effect in text.developments(pack.factions[name]).items()
    }
    return Grid(("development", "effect"), list(map(list, rows.items())))


def _development_name(kind: str, faction: str) -> str:
    if kind == "defences":
        return tables.DEFENCES(faction=side_name(faction))
    return capital(term("development", kind))


def tracks(pack: Pack, factions: Iterable[str]) -> Grid:
    rows = [
        [
            tables.TRACK(faction=titled(name), resource=term("resource", dial)),
            *map(tables.track_space, pack.factions[name].tracks[dial]),
        ]
        for name in factions
        for dial in RESOURCES
    ]
    return Grid(("track", *map(str, range(1, TOP_OF_DIAL + 1))), rows)


def _cities(pack: Pack) -> Grid:
    rows = [
        [name_of(name, c), roster(c.units), *map(str, (c.tactics, c.influence, c.quests))]
        for name, c in pack.cities.items()
    ]
    return Grid(("city", "units", "tactics-cards", "influence", "quests"), rows)


def _heroes(pack: Pack) -> Grid:
    rows = [
        [
            name_of(name, card),
            term("alignment", card.alignment),
            *(str(getattr(card, figure)) for figure in (*ATTRIBUTES, "health")),
            text.power_text(card),
        ]
        for name, card in pack.heroes.items()
    ]
    return Grid(("hero", "alignment", "strength", "agility", "wisdom", "health", "ability"), rows)
