"""The shape of an order file."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Discriminator, Tag

from pbem.pack.terms import AreaCode, Resource, Units
from pbem.reading.fields import Between, Flag, Keyed, Listed, Many, Prose, Word
from pbem.reading.tables import Table
from pbem.rules.cards import Card
from pbem.rules.position import PlayerName
from pbem.rules.standing import Preferences, Standing

MOST_BYTES = 100_000
MOST_MARCHES = 60

_All = Annotated[Literal["all"], Word("party", {"everyone": "all", "everything": "all"})]
Party = Annotated[
    Annotated[Units, Tag("[table]")] | Annotated[_All, Tag("[word]")],
    Discriminator(lambda value: "[word]" if isinstance(value, str) else "[table]"),
]
Offer = Annotated[Literal["units", "influence"], Word("city offer")]


@dataclass(kw_only=True)
class MarchOrder(Preferences):
    to: AreaCode
    from_: Keyed[AreaCode, Party] = field(default_factory=dict)
    leave: Keyed[AreaCode, Units] = field(default_factory=dict)
    parley: Annotated[int, Between(0, 6)] = 0
    fallback: Flag = False


@dataclass
class RecruitOrder(Table):
    dials: Many[Resource] = field(default_factory=list)
    at: Many[AreaCode] = field(default_factory=list)
    place: Keyed[AreaCode, Units] = field(default_factory=dict)


@dataclass
class RallyOrder(Table):
    take: Keyed[AreaCode, Offer] = field(default_factory=dict)


@dataclass
class FortifyOrder(Table):
    build: AreaCode = ""
    repair: AreaCode = ""
    runes: Many[AreaCode] = field(default_factory=list)
    swap: Flag | None = None


@dataclass(kw_only=True)
class Orders(Table):
    game: Annotated[str, Prose(255)] = ""
    turn: Annotated[int, Between(0, 9999)]
    player: PlayerName = ""
    key: Annotated[str, Prose(255)] = ""
    card: Card
    march: Annotated[list[MarchOrder], Listed(MOST_MARCHES)] = field(default_factory=list)
    recruit: RecruitOrder = field(default_factory=RecruitOrder)
    rally_support: RallyOrder = field(default_factory=RallyOrder)
    fortify: FortifyOrder = field(default_factory=FortifyOrder)
    starve: Keyed[AreaCode, Units] = field(default_factory=dict)
    standing: Standing = field(default_factory=Standing)
