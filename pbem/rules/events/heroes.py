"""Facts of heroes, quests, duels and rewards."""

from typing import NamedTuple

from pbem.rules.events.realm import Counts


class HeroJoined(NamedTuple):
    player: str
    hero: str
    area: str
    paid: int


class HeroesSeen(NamedTuple):
    player: str
    heroes: list[str]


class HeroMoved(NamedTuple):
    player: str
    hero: str
    area: str
    to: str
    routed: bool


class HeroHealed(NamedTuple):
    player: str
    hero: str
    damage: int
    """What is left."""


class HeroWounded(NamedTuple):
    player: str
    hero: str
    amount: int


class HeroTrained(NamedTuple):
    player: str
    hero: str
    points: Counts


class HeroDied(NamedTuple):
    player: str
    hero: str
    area: str


class QuestTested(NamedTuple):
    """It does not name the quest, which stays secret unless it is done."""

    player: str
    hero: str
    area: str
    attribute: str
    cards: list[int]
    passed: bool


class QuestDone(NamedTuple):
    player: str
    hero: str
    quest: str


class DuelBegan(NamedTuple):
    """`rival` is "wild" when `foe` is a quest's neutral unit."""

    player: str
    hero: str
    rival: str
    foe: str
    area: str


class DuelRound(NamedTuple):
    """Each list has the challenger's entry, then the defender's."""

    number: int
    cards: list[int]
    faces: list[str]


class DuelWounds(NamedTuple):
    taken: list[int]


class DuelEnded(NamedTuple):
    winner: str
    """Empty if both died."""
    foe_won: bool = False
    """It tells a hero from a unit of the same id."""


class PowerUsed(NamedTuple):
    """`reward` is empty for the hero's own ability."""

    player: str
    hero: str
    reward: str


class RewardsTaken(NamedTuple):
    player: str
    hero: str
    amount: int


class RewardsDropped(NamedTuple):
    area: str
    amount: int


class RewardsTraded(NamedTuple):
    player: str
    rewards: list[str]


Fact = (
    HeroJoined
    | HeroesSeen
    | HeroMoved
    | HeroHealed
    | HeroWounded
    | HeroTrained
    | HeroDied
    | QuestTested
    | QuestDone
    | DuelBegan
    | DuelRound
    | DuelWounds
    | DuelEnded
    | PowerUsed
    | RewardsTaken
    | RewardsDropped
    | RewardsTraded
)
