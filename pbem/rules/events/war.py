"""Facts of marches, parleys, battles and retreats. `player` may be "wild"."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, TypedDict

from pbem.rules.events.realm import Counts

SourceKind = Literal["titles", "tactics", "seasons", "unit", "defences", "conquer", "stronghold"]


class Share(TypedDict):
    """What one thing added to a strength, or took. `name` is an id, or a stronghold's state."""

    kind: SourceKind
    name: str
    amount: int


class Marched(NamedTuple):
    player: str
    to: str
    parties: Mapping[str, Counts]
    token: bool


class Parleyed(NamedTuple):
    player: str
    area: str
    units: Counts
    paid: int
    cards: list[int]
    best: str


class Retreated(NamedTuple):
    player: str
    area: str
    to: str
    units: Counts


class TooManyToStay(NamedTuple):
    """Why some of a battle's winners retreat."""

    area: str
    most: int


class Perished(NamedTuple):
    player: str
    area: str
    units: Counts
    reason: str


class BattleBegan(NamedTuple):
    area: str
    attacker: str
    defender: str
    attackers: Counts
    defenders: Counts
    routed: Counts
    stronghold: str


class ExchangeBegan(NamedTuple):
    initiative: int


class Drew(NamedTuple):
    player: str
    unit: str
    cards: list[int]
    faces: list[str]


class SpecialUsed(NamedTuple):
    player: str
    unit: str


class Wounded(NamedTuple):
    player: str
    unit: str
    damage: int
    health: int


class Routed(NamedTuple):
    player: str
    unit: str


class Destroyed(NamedTuple):
    player: str
    unit: str


class Raised(NamedTuple):
    player: str
    unit: str
    amount: int


class Toughened(NamedTuple):
    player: str
    unit: str
    health: int


class Strengthened(NamedTuple):
    player: str
    amount: int


class BattleEnded(NamedTuple):
    """Each side's strength is given by its sources: units, stronghold, bonus."""

    area: str
    winner: str
    attack: Counts
    defence: Counts
    attack_bonus: Sequence[Share] = ()
    defence_bonus: Sequence[Share] = ()
    walls: Sequence[Share] = ()
    """These may add up to less than 0, which the stronghold never counts (O3)."""


class StrongholdFell(NamedTuple):
    area: str
    player: str
    replaced: bool
    razed: bool = False
    """By choice, and not for want of a stronghold to put there."""


class StrongholdDamaged(NamedTuple):
    area: str
    player: str


class Regrouped(NamedTuple):
    player: str
    unit: str


class Breached(NamedTuple):
    strength: int


class DefencesUsed(NamedTuple):
    player: str
    spent: bool


class DefencesKept(NamedTuple):
    player: str


class Struck(NamedTuple):
    """The plain routs or damage of one unit type's cards, which are about to fall."""

    player: str
    unit: str
    routs: int
    damage: int


class InVain(NamedTuple):
    """An effect of the last special, card or defences changed nothing, or a blow found nobody."""

    player: str
    reason: str
    in_part: bool = False
    shape: str = ""
    number: int = 0


Fact = (
    Marched
    | Parleyed
    | Retreated
    | TooManyToStay
    | Perished
    | BattleBegan
    | ExchangeBegan
    | Drew
    | SpecialUsed
    | Wounded
    | Routed
    | Destroyed
    | Raised
    | Toughened
    | Strengthened
    | BattleEnded
    | StrongholdFell
    | StrongholdDamaged
    | Regrouped
    | Breached
    | DefencesUsed
    | DefencesKept
    | Struck
    | InVain
)
