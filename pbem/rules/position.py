"""A position: the one shape of a scenario, a save and, cut to what a viewer knows, a view."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Literal

from pbem.pack.content import City, Faction, Pack
from pbem.pack.terms import (
    MOST_UNITS,
    NEUTRAL,
    SEASONS,
    Borders,
    FactionName,
    Hex,
    Resources,
    Season,
    Units,
)
from pbem.reading.fields import (
    Between,
    Count,
    Distinct,
    Flag,
    Given,
    Keyed,
    Label,
    Lexicon,
    Many,
    Name,
    Word,
)
from pbem.reading.tables import Table
from pbem.rules.board import Board, board_of
from pbem.rules.cards import Card
from pbem.rules.standing import Standing

WILD = "wild"
"""Stands for a player wherever wild units act."""
MOST_YEARS = 20

PlayerName = Annotated[str, Name("player")]
MaybePlayer = Annotated[str, Name("player", "")]
Stronghold = Annotated[Literal["", "intact", "damaged"], Word("state of a stronghold")]
Rune = Annotated[Literal["", "real", "decoy", "hidden"], Word("kind of rune token")]


@dataclass(frozen=True)
class Rules(Table):
    years: Annotated[int, Between(1, MOST_YEARS)] = 6
    runes_to_win: Annotated[int, Between(1, 99)] = 6
    events: Flag = True

    @property
    def last_turn(self) -> int:
        return self.years * len(SEASONS)


@dataclass
class Player(Table):
    faction: FactionName
    influence: Count = 0
    dials: Resources = field(default_factory=Counter)
    played: Many[Card] = field(default_factory=list)
    out: Flag = False
    standing: Standing = field(default_factory=Standing)


@dataclass
class Area(Table):
    hex: Hex
    name: Label = ""
    yields: Resources = field(default_factory=Counter)
    borders: Borders = field(default_factory=dict)
    city: City | None = None
    home: MaybePlayer = ""
    owner: MaybePlayer = ""
    units: Units = field(default_factory=Counter)
    routed: Units = field(default_factory=Counter)
    stronghold: Stronghold = ""
    rune: Rune = ""
    activated: Many[PlayerName] = field(default_factory=list)

    @property
    def everyone(self) -> Units:
        """Standing and routed units together."""
        return self.units + self.routed

    @property
    def size(self) -> int:
        return sum(self.units.values()) + sum(self.routed.values())

    @property
    def room(self) -> int:
        return MOST_UNITS - self.size

    @property
    def is_wild(self) -> bool:
        return not self.owner and bool(self.units or self.routed)

    @property
    def is_empty(self) -> bool:
        return not (self.owner or self.units or self.routed)

    def welcomes(self, player: str) -> bool:
        """Controlled by the player, or empty."""
        return self.owner == player or self.is_empty


@dataclass
class Piles(Table):
    """Decks, top card first, or discards, oldest first."""

    fate: Many[Count] = field(default_factory=list)


@dataclass(kw_only=True)
class Position(Table):
    next_turn: Annotated[int, Between(1, MOST_YEARS * len(SEASONS) + 1)] = 1
    winner: MaybePlayer = ""
    rules: Rules = field(default_factory=Rules)
    players: Annotated[Mapping[Label, Player], Distinct()]
    areas: Keyed[Label, Area]
    decks: Piles = field(default_factory=Piles)
    discards: Piles = field(default_factory=Piles)
    pack: Annotated[Pack, Given()]

    @property
    def turn(self) -> int:
        """The turn being played or awaited; once the game is over, its last."""
        return self.next_turn - bool(self.winner)

    @property
    def year(self) -> int:
        return year_of(self.turn)

    @property
    def season(self) -> Season:
        return season_of(self.turn)

    @cached_property
    def board(self) -> Board:
        areas = self.areas.items()
        return board_of(
            tuple((code, area.hex, tuple(area.borders.items())) for code, area in areas)
        )

    @property
    def lexicon(self) -> Lexicon:
        return {**self.pack.lexicon, "area": self.areas, "player": self.players}

    @property
    def in_play(self) -> list[str]:
        """The players who are not out, in seat order."""
        return [name for name, player in self.players.items() if not player.out]

    def faction(self, player: str) -> Faction:
        return self.pack.factions[self.players[player].faction]

    def realm(self, player: str) -> dict[str, Area]:
        """The areas that the player controls."""
        return {code: area for code, area in self.areas.items() if area.owner == player}

    def strongholds(self, player: str) -> list[str]:
        return [code for code, area in self.realm(player).items() if area.stronghold]

    def runes(self, player: str) -> int:
        """The real runes in the player's areas, so far as this position shows them."""
        return sum(area.rune == "real" for area in self.realm(player).values())

    def is_neutral(self, unit: str) -> bool:
        return self.pack.units[unit].side == NEUTRAL

    def own_units(self, units: Units) -> int:
        """How many of these are a faction's, and so can hold an area."""
        return sum(count for unit, count in units.items() if not self.is_neutral(unit))

    def spare(self, unit: str) -> int:
        """The pieces that are not on the map (A4)."""
        placed = sum(a.units.get(unit, 0) + a.routed.get(unit, 0) for a in self.areas.values())
        return self.pack.units[unit].pieces - placed


def year_of(turn: int) -> int:
    return (turn - 1) // len(SEASONS) + 1


def season_of(turn: int) -> Season:
    return SEASONS[(turn - 1) % len(SEASONS)]
