"""Facts of the set-up, the year and the peaceful order cards."""

from collections.abc import Mapping
from typing import NamedTuple

Counts = Mapping[str, int]


class Seated(NamedTuple):
    player: str
    faction: str
    card: int


class TileLaid(NamedTuple):
    player: str
    tile: str


class HomeLaid(NamedTuple):
    player: str
    apart: int


class MapLifted(NamedTuple):
    """The player had no room for their piece."""

    player: str
    is_final: bool


class Absent(NamedTuple):
    player: str


class SeasonEffect(NamedTuple):
    season: str


class FateReshuffled(NamedTuple):
    pass


class Starved(NamedTuple):
    player: str
    area: str
    units: Counts
    food: int


class CardBegan(NamedTuple):
    player: str
    card: str
    supremacy: bool


class CardNotReached(NamedTuple):
    """The game ended, or its player went out, first."""

    player: str
    card: str


class InfluenceChanged(NamedTuple):
    player: str
    amount: int
    total: int


class Harvested(NamedTuple):
    player: str
    before: Counts
    after: Counts


class UnitsGained(NamedTuple):
    player: str
    area: str
    units: Counts


class UnitsNotGained(NamedTuple):
    player: str
    units: Counts
    reason: str


class OfferTaken(NamedTuple):
    player: str
    area: str
    offer: str


class Built(NamedTuple):
    player: str
    area: str


class StrongholdGivenUp(NamedTuple):
    player: str
    area: str


class Repaired(NamedTuple):
    player: str
    area: str


class RunesMoved(NamedTuple):
    player: str
    areas: list[str]


class RuneSeen(NamedTuple):
    player: str
    area: str
    rune: str


class ControlChanged(NamedTuple):
    area: str
    owner: str
    before: str


class AlliesLost(NamedTuple):
    player: str
    area: str
    units: Counts


class Crowded(NamedTuple):
    player: str
    area: str
    units: Counts


class Eliminated(NamedTuple):
    player: str


class Won(NamedTuple):
    player: str
    how: str
    runes: Counts


class Redeployed(NamedTuple):
    player: str
    stronghold: str
    parties: Mapping[str, Counts]


class DialChanged(NamedTuple):
    player: str
    resource: str
    amount: int
    total: int


class Collected(NamedTuple):
    player: str
    area: str
    development: str


class Developed(NamedTuple):
    player: str
    area: str
    development: str


class TitleTaken(NamedTuple):
    player: str
    title: str
    paid: int
    before: str


class DecoyDiscarded(NamedTuple):
    player: str
    area: str


class RuneFell(NamedTuple):
    """Everyone knows that it is real."""

    area: str


class RuneGained(NamedTuple):
    """`areas` is sorted, so that it does not say which token is where."""

    player: str
    areas: list[str]


class Message(NamedTuple):
    player: str
    to: list[str]
    text: str


Fact = (
    Seated
    | TileLaid
    | HomeLaid
    | MapLifted
    | Absent
    | SeasonEffect
    | FateReshuffled
    | Starved
    | CardBegan
    | CardNotReached
    | InfluenceChanged
    | Harvested
    | UnitsGained
    | UnitsNotGained
    | OfferTaken
    | Built
    | StrongholdGivenUp
    | Repaired
    | RunesMoved
    | RuneSeen
    | ControlChanged
    | AlliesLost
    | Crowded
    | Eliminated
    | Won
    | Redeployed
    | DialChanged
    | Collected
    | Developed
    | TitleTaken
    | DecoyDiscarded
    | RuneFell
    | RuneGained
    | Message
)
