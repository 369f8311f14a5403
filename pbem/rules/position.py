"""A position: the one shape of a scenario, a save and, cut to what a viewer knows, a view."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import field
from functools import cached_property
from typing import Annotated, Literal, TypeVar

from pbem.pack.cards import LARGEST_DECK
from pbem.pack.content import City, Deck, Faction, Pack
from pbem.pack.terms import (
    MOST_UNITS,
    NEUTRAL,
    SEASONS,
    AreaCode,
    Attribute,
    Borders,
    HeroName,
    Hex,
    PlayerName,
    QuestName,
    Resources,
    RewardName,
    Season,
    TacticName,
    TitleName,
    Units,
)
from pbem.reading.fields import (
    OTHER_NAMES,
    Between,
    Count,
    Distinct,
    Flag,
    Given,
    Keyed,
    Label,
    Lexicon,
    Listed,
    Many,
    Name,
    Tally,
    Word,
)
from pbem.reading.tables import Table, counter
from pbem.rules.board import Board, board_of
from pbem.rules.order_cards import Card
from pbem.rules.questions import Asked
from pbem.rules.standing import Standing

WILD = "wild"
"""Stands for a player wherever wild units act."""
MOST_YEARS = 20
MOST_TACTICS = 10
MOST_QUESTS = 3
MOST_HEROES = 3
MOST_TRAINING = 2

T = TypeVar("T")
Pile = Annotated[list[T], Listed(LARGEST_DECK)]
"""Cards, of which play can bring a whole deck to one place."""
PileSize = Annotated[int, Between(0, LARGEST_DECK)]
MaybePlayer = Annotated[str, Name("player", "")]
Stronghold = Annotated[Literal["", "intact", "damaged"], Word("state of a stronghold")]
MaybeObjective = Annotated[str, Name("objective", "")]
Development = Annotated[
    Literal["", "resources", "diplomat", "training-ground", "defences"],
    Word("development", {"defenses": "defences"}),
]
Deed = Annotated[
    Literal["battles-won", "wilds-beaten", "units-slain", "quests-done", "duels-won"], Word("deed")
]
Rune = Annotated[Literal["", "real", "decoy", "hidden"], Word("kind of rune token")]


class Rules(Table, frozen=True):
    years: Annotated[int, Between(1, MOST_YEARS)] = 6
    runes_to_win: Annotated[int, Between(1, 99)] = 6
    events: Flag = True
    ask: Many[Asked] = field(default_factory=list)

    @property
    def last_turn(self) -> int:
        return self.years * len(SEASONS)


class Sighting(Table, frozen=True):
    rune: Rune
    turn: Count


class Player(Table):
    faction: Annotated[str, Name("faction", "", plurals=True)]
    """It is empty only while the players are choosing them."""
    influence: Count = 0
    dials: Resources = field(default_factory=Counter)
    played: Many[Card] = field(default_factory=list)
    out: Flag = False
    titles: Keyed[TitleName, Count] = field(default_factory=dict)
    deeds: Tally[Deed] = field(default_factory=Counter)
    boons: Keyed[Label, Annotated[int, Between(-999, 999)]] = field(default_factory=dict)
    """What cards have granted for this season. It is empty between seasons."""
    fulfilled: MaybeObjective = ""
    # The rest is secret.
    tactics: Many[TacticName] = field(default_factory=list)
    quests: Many[QuestName] = field(default_factory=list)
    objective: MaybeObjective = ""
    other_hero: Annotated[str, Name("hero", "")] = ""
    """The hero of S7 that was not kept, until turn 1's orders have had their say."""
    standing: Standing = field(default_factory=Standing)
    seen: Keyed[AreaCode, Sighting] = field(default_factory=dict)
    """Rune tokens that have passed out of sight, and cannot have moved since."""

    @property
    def hand_size(self) -> int:
        return len(self.tactics)


class Hero(Table):
    owner: PlayerName
    area: AreaCode
    damage: Count = 0
    routed: Flag = False
    trained: Tally[Attribute] = field(default_factory=Counter)
    shown: Pile[RewardName] = field(default_factory=list)
    """Rewards that have been used, and so are no secret (H7)."""
    rewards: Pile[RewardName] = field(default_factory=list)

    @property
    def burden(self) -> int:
        """How many rewards the hero carries."""
        return len(self.shown) + len(self.rewards)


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
    development: Development = ""
    rune: Rune = ""
    rewards: Pile[RewardName] = field(default_factory=list)
    """Dropped by a dead hero, and face down (H5)."""
    activated: Many[PlayerName] = field(default_factory=list)

    @property
    def everyone(self) -> Units:
        """Standing and routed units together."""
        if self.routed or not all(self.units.values()):
            return self.units + self.routed
        return counter(self.units)

    @property
    def size(self) -> int:
        return sum(self.units.values(), sum(self.routed.values()) if self.routed else 0)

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


class Piles(Table):
    """Decks, top card first, or discards, oldest first."""

    fate: Pile[Count] = field(default_factory=list)
    seasons: Pile[Annotated[str, Name("season card")]] = field(default_factory=list)
    tactics: Pile[TacticName] = field(default_factory=list)
    heroes: Pile[HeroName] = field(default_factory=list)
    quests: Pile[QuestName] = field(default_factory=list)
    rewards: Pile[RewardName] = field(default_factory=list)
    objectives: Pile[Annotated[str, Name("objective")]] = field(default_factory=list)

    def of(self, deck: Deck) -> list[str]:
        pile: list[str] = getattr(self, deck)
        return pile


class Position(Table, kw_only=True):
    next_turn: Annotated[int, Between(1, MOST_YEARS * len(SEASONS) + 1)] = 1
    winner: MaybePlayer = ""
    season_card: Annotated[str, Name("season card", "")] = ""
    setup_open: Flag = False
    """The coming turn's orders may remake the choices of the set-up (S10)."""
    rules: Rules = field(default_factory=Rules)
    players: Annotated[Mapping[Label, Player], Distinct()]
    areas: Annotated[Mapping[Label, Area], Distinct()]
    heroes: Annotated[Mapping[HeroName, Hero], Distinct()] = field(default_factory=dict)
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
        return board_of(tuple([(code, a.hex, (*a.borders.items(),)) for code, a in areas]))

    @property
    def lexicon(self) -> Lexicon:
        card = self.pack.seasons.get(self.season_card)
        own = {"area": self.areas, "player": self.players, "choice": card.choices if card else ()}
        named = tuple((code, area.name) for code, area in self.areas.items() if area.name)
        return {**self.pack.lexicon, **own, OTHER_NAMES: self.pack.all_names.with_areas(named)}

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
        return [c for c, area in self.areas.items() if area.stronghold and area.owner == player]

    def company(self, player: str) -> dict[str, Hero]:
        """The player's heroes."""
        return {name: hero for name, hero in self.heroes.items() if hero.owner == player}

    def boon(self, player: str, verb: str) -> int:
        """How much of a lasting effect the player has, from this season's cards and from titles."""
        if player == WILD:
            return 0
        holder = self.players[player]
        amount = holder.boons.get(verb, 0)
        for title in holder.titles:
            for effect in self.pack.titles[title].effects:
                if effect.do == verb:
                    amount += effect.amount or 1
        return amount

    def in_sight(self, player: str) -> list[str]:
        """The areas whose rune tokens the player can look at (A6)."""
        visited = {hero.area for hero in self.heroes.values() if hero.owner == player}
        return [c for c, area in self.areas.items() if area.owner == player or c in visited]

    def runes(self, player: str) -> int:
        """The real runes in the player's areas, so far as this position shows them."""
        return len([a for a in self.areas.values() if a.owner == player and a.rune == "real"])

    def is_neutral(self, unit: str) -> bool:
        return self.pack.units[unit].side == NEUTRAL

    def own_units(self, units: Units) -> int:
        """How many of these are a faction's, and so can hold an area."""
        return sum([count for unit, count in units.items() if not self.is_neutral(unit)])

    def spare(self, unit: str) -> int:
        """The pieces that are not on the map (A4)."""
        left = self.pack.units[unit].pieces
        for area in self.areas.values():
            if unit in area.units:
                left -= area.units[unit]
            if unit in area.routed:
                left -= area.routed[unit]
        return left


def year_of(turn: int) -> int:
    return (turn - 1) // len(SEASONS) + 1


def season_of(turn: int) -> Season:
    return SEASONS[(turn - 1) % len(SEASONS)]
