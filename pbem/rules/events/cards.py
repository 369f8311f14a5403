"""Facts of season cards, tactics cards and objectives."""

from typing import NamedTuple

from pbem.rules.events.realm import Counts


class EventBegan(NamedTuple):
    card: str
    players: list[str]
    """Whom it befalls; empty before a bid."""


class BidsShown(NamedTuple):
    bids: Counts
    winner: str
    decided_by: str
    """In a tie: the Archmage's name, or "nobody"."""


class EffectChosen(NamedTuple):
    player: str
    choice: str


class CardsDrawn(NamedTuple):
    player: str
    deck: str
    amount: int
    wanted: int


class CardsSeen(NamedTuple):
    """Whose they are is `player`; who sees them is the audience."""

    player: str
    deck: str
    cards: list[str]
    drawn: bool


class TacticPlayed(NamedTuple):
    player: str
    card: str


class TacticDiscarded(NamedTuple):
    player: str
    card: str


class BoonGained(NamedTuple):
    player: str
    verb: str
    amount: int


class Aimed(NamedTuple):
    """An effect that needs no more said than its verb and its target."""

    player: str
    verb: str
    target: str


class UnitsAffected(NamedTuple):
    """`verb` is the effect's: desert, scatter, rally or stir."""

    player: str
    verb: str
    area: str
    units: Counts


class NothingToAimAt(NamedTuple):
    """An effect was passed over. `aim` is the kind of target that it lacked."""

    player: str
    aim: str
    reason: str


class ObjectiveMet(NamedTuple):
    player: str
    objective: str


Fact = (
    EventBegan
    | BidsShown
    | EffectChosen
    | CardsDrawn
    | CardsSeen
    | TacticPlayed
    | TacticDiscarded
    | BoonGained
    | Aimed
    | UnitsAffected
    | NothingToAimAt
    | ObjectiveMet
)
