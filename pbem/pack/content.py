"""What a pack holds."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import field
from functools import cached_property
from typing import Annotated, Any, Literal, Self, get_args

from pbem.pack.cards import Effects, HeroCard, Objective, Quest, Reward, SeasonCard, Tactic, Title
from pbem.pack.naming import AllNames, Entries
from pbem.pack.terms import (
    DESTINIES,
    NEUTRAL,
    SHAPES,
    Alignment,
    Borders,
    Destiny,
    Hex,
    Resource,
    Resources,
    Shape,
    Units,
)
from pbem.reading.fields import (
    OTHER_NAMES,
    Between,
    Count,
    Flag,
    Keyed,
    Label,
    Lexicon,
    Many,
    Name,
    Reader,
)
from pbem.reading.problems import Misread, quoted
from pbem.reading.tables import Table


class _FaceText(Reader):
    def read(self, value: Any, lexicon: Lexicon) -> str:
        text = " ".join(str(value).lower().split())
        if not re.fullmatch(r"blank|special|(damage|rout) [1-9]", text):
            fix = 'Write "blank", "special", "damage 1" or "rout 1", with any number up to 9.'
            raise Misread.because(f"{quoted(value)} is not a face of a fate card.", fix)
        return text


Deck = Literal["seasons", "tactics", "heroes", "quests", "rewards", "objectives"]
DECKS: tuple[Deck, ...] = get_args(Deck)
FaceText = Annotated[str, _FaceText()]
TrackSpace = Annotated[str, Name("unit", "", "tactics", "influence", plurals=True)]


class Face:
    """What a fate card shows at one shape."""

    __slots__ = ("damage", "routs", "specials", "text")

    def __init__(self, text: str) -> None:
        word, _, number = text.partition(" ")
        self.text, self.specials = text, int(word == "special")
        self.routs, self.damage = (int(number) if word == k else 0 for k in ("rout", "damage"))


class FateCard(Table, frozen=True):
    number: Annotated[int, Between(1, 999)]
    destiny: Destiny
    triangle: FaceText
    circle: FaceText
    rectangle: FaceText
    hexagon: FaceText


class Unit(Table, frozen=True):
    side: Annotated[str, Name("faction", "neutral", plurals=True)]
    shape: Shape
    health: Annotated[int, Between(1, 20)]
    initiative: Annotated[int, Between(1, 5)]
    pieces: Annotated[int, Between(1, 999)]
    fast: Flag = False
    flying: Flag = False
    special: Effects = field(default_factory=list)


class Land(Table, frozen=True):
    """One area of a tile or a home realm."""

    hex: Hex
    name: Label = ""
    yields: Resources = field(default_factory=Counter)
    borders: Borders = field(default_factory=dict)
    units: Units = field(default_factory=Counter)
    city: Flag = False


class City(Table, frozen=True):
    """What a city offers to Rally Support."""

    name: Label = ""
    units: Units = field(default_factory=Counter)
    tactics: Count = 0
    influence: Count = 0
    quests: Count = 0


class Faction(Table, frozen=True):
    alignment: Alignment
    tracks: Keyed[Resource, Many[TrackSpace]]
    home: Keyed[Label, Land]
    influence: Count = 0
    tactics: Count = 0
    defences: Effects = field(default_factory=list)
    defences_spent: Flag = False
    """Using the defences is a choice, and discards them (K4)."""

    def spaces(self, resource: Resource, dial: int) -> list[str]:
        """What the track shows at or below the dial."""
        return [space for space in self.tracks[resource][:dial] if space]


class Pack(Table, frozen=True):
    """Never changes once loaded, so every copy of a position can share it."""

    fate: Many[FateCard]
    units: Keyed[Label, Unit]
    factions: Keyed[Label, Faction]
    tiles: Keyed[Label, Keyed[Label, Land]] = field(default_factory=dict)
    cities: Keyed[Label, City] = field(default_factory=dict)
    seasons: Keyed[Label, SeasonCard] = field(default_factory=dict)
    tactics: Keyed[Label, Tactic] = field(default_factory=dict)
    heroes: Keyed[Label, HeroCard] = field(default_factory=dict)
    quests: Keyed[Label, Quest] = field(default_factory=dict)
    rewards: Keyed[Label, Reward] = field(default_factory=dict)
    objectives: Keyed[Label, Objective] = field(default_factory=dict)
    titles: Keyed[Label, Title] = field(default_factory=dict)
    names: Keyed[Label, Entries] = field(default_factory=dict)
    """By language."""

    __eq__, __hash__ = object.__eq__, object.__hash__

    def __deepcopy__(self, memo: object) -> Self:
        return self

    @cached_property
    def faces(self) -> dict[Shape, dict[int, Face]]:
        return {
            shape: {card.number: Face(getattr(card, shape)) for card in self.fate}
            for shape in SHAPES
        }

    @cached_property
    def faces_of(self) -> dict[str, dict[int, Face]]:
        """The same, by unit."""
        return {name: self.faces[unit.shape] for name, unit in self.units.items()}

    @cached_property
    def rounds(self) -> list[tuple[int, frozenset[str]]]:
        """Each initiative, with the units that act in it (B2)."""
        units = self.units.items()
        return [(n, frozenset(u for u, kind in units if kind.initiative == n)) for n in range(1, 6)]

    @cached_property
    def destinies(self) -> dict[int, Destiny]:
        return {card.number: card.destiny for card in self.fate}

    def best_destiny(self, cards: Iterable[int]) -> Destiny:
        return max((self.destinies[card] for card in cards), key=DESTINIES.index, default="red")

    @cached_property
    def all_names(self) -> AllNames:
        cards = [card for deck in (*DECKS, "titles") for card in getattr(self, deck).items()]
        return AllNames(self.names, tuple((id_, card.name) for id_, card in cards if card.name))

    @cached_property
    def lexicon(self) -> Lexicon:
        return {
            OTHER_NAMES: self.all_names,
            "unit": self.units,
            "faction": self.factions,
            "season card": self.seasons,
            "tactics card": self.tactics,
            "hero": self.heroes,
            "quest": self.quests,
            "reward": self.rewards,
            "objective": self.objectives,
            "title": self.titles,
        }

    @cached_property
    def tile_of(self) -> dict[str, str]:
        return {code: name for name, tile in self.tiles.items() for code in tile}

    @property
    def area_paths(self) -> list[list[str]]:
        """Where each area stands in the pack's files. The last key is its code."""
        paths = [["tiles", name, code] for name, tile in self.tiles.items() for code in tile]
        for name, faction in self.factions.items():
            paths += [["factions", name, "home", code] for code in faction.home]
        return paths

    @cached_property
    def neutrals(self) -> list[str]:
        return [name for name, unit in self.units.items() if unit.side == NEUTRAL]

    def cards(self, deck: Deck) -> list[str]:
        """Every card of a deck, each as often as it has copies."""
        kinds = getattr(self, deck).items()
        return [name for name, card in kinds for _ in range(getattr(card, "copies", 1))]

    def troops(self, faction: str, shape: Shape | None) -> str:
        """The faction's most plentiful unit of that shape, if it has one."""
        kinds = {
            n: u.pieces for n, u in self.units.items() if (u.side, u.shape) == (faction, shape)
        }
        return max(kinds, key=kinds.__getitem__, default="")
