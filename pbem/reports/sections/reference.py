"""A pack's units and cards as tables, for a report and for `pbem reference`."""

from collections.abc import Collection, Iterable

from pbem.pack.content import Pack
from pbem.pack.terms import ATTRIBUTES, NEUTRAL, RESOURCES, SHAPES
from pbem.reports.grid import Grid
from pbem.text import card_text as text
from pbem.text.words import name_of, roster, spaced, titled


def units(pack: Pack, factions: Iterable[str]) -> Grid:
    rows = [
        [
            spaced(name).capitalize(),
            titled(side),
            ", ".join([unit.shape, *["fast"] * unit.fast, *["flying"] * unit.flying]),
            *map(str, (unit.health, unit.initiative, unit.pieces)),
            text.special_text(unit.special, name),
        ]
        for side in [*factions, NEUTRAL]
        for name, unit in pack.units.items()
        if unit.side == side
    ]
    return Grid(["Unit", "Side", "Shape", "Health", "Initiative", "Pieces", "Special"], rows)


def whole_pack(pack: Pack) -> dict[str, Grid]:
    return {
        "Units": units(pack, pack.factions),
        "Factions": _factions(pack),
        "Dial tracks": tracks(pack, pack.factions),
        "Cities": _cities(pack),
        "Season cards": Grid(
            ["Card", "Season", "Event"],
            [[name_of(n, c), c.season, text.season_text(c)] for n, c in pack.seasons.items()],
        ),
        "Tactics cards": Grid(
            ["Card", "Copies", "Effect"],
            [[name_of(n, c), str(c.copies), text.tactic_text(c)] for n, c in pack.tactics.items()],
        ),
        "Heroes": _heroes(pack),
        "Quests": Grid(
            ["Quest", "Set-up", "Task"],
            [[name_of(n, c), "yes" * c.setup, text.quest_text(c)] for n, c in pack.quests.items()],
        ),
        "Rewards": Grid(
            ["Reward", "Copies", "Power"],
            [[name_of(n, c), str(c.copies), text.power_text(c)] for n, c in pack.rewards.items()],
        ),
        "Objectives": Grid(
            ["Objective", "Alignment", "For a rune"],
            [
                [name_of(n, c), c.alignment, text.objective_text(c)]
                for n, c in pack.objectives.items()
            ],
        ),
        "Titles": Grid(
            ["Title", "Power"],
            [[name_of(n, c), text.title_text(c.effects)] for n, c in pack.titles.items()],
        ),
    }


def _factions(pack: Pack) -> Grid:
    rows = [
        [titled(name), f.alignment, str(f.influence), str(f.tactics), text.defences_text(f)]
        for name, f in pack.factions.items()
    ]
    return Grid(["Faction", "Alignment", "Influence", "Tactics cards", "Defences"], rows)


def fate(pack: Pack, discards: Collection[int]) -> Grid:
    rows = [
        [str(c.number), "discarded" * (c.number in discards), c.destiny]
        + [getattr(c, shape) for shape in SHAPES]
        for c in pack.fate
    ]
    return Grid(["Card", "Where", "Destiny", *map(str.title, SHAPES)], rows)


def developments(pack: Pack, factions: Iterable[str]) -> Grid:
    rows = {
        f"Defences of the {name}" if kind == "defences" else spaced(kind).capitalize(): effect
        for name in factions
        for kind, effect in text.developments(pack.factions[name]).items()
    }
    return Grid(["Development", "Effect"], list(map(list, rows.items())))


def tracks(pack: Pack, factions: Iterable[str]) -> Grid:
    rows = [
        [f"{titled(name)}, {dial}", *map(spaced, pack.factions[name].tracks[dial])]
        for name in factions
        for dial in RESOURCES
    ]
    return Grid(["Track", *"12345678"], rows)


def _cities(pack: Pack) -> Grid:
    rows = [
        [c.name or titled(name), roster(c.units), *map(str, (c.tactics, c.influence, c.quests))]
        for name, c in pack.cities.items()
    ]
    return Grid(["City", "Units", "Tactics cards", "Influence", "Quests"], rows)


def _heroes(pack: Pack) -> Grid:
    rows = [
        [
            name_of(name, card),
            card.alignment,
            *(str(getattr(card, figure)) for figure in (*ATTRIBUTES, "health")),
            text.power_text(card),
        ]
        for name, card in pack.heroes.items()
    ]
    return Grid(["Hero", "Alignment", "Strength", "Agility", "Wisdom", "Health", "Ability"], rows)
