"""The cards of a pack: seasons, tactics, heroes, quests, rewards, objectives and titles."""

from dataclasses import field
from typing import Annotated, Literal

from pbem.pack.effects import Effect, Small
from pbem.pack.terms import Alignment, Attribute, Destiny, Measure, Season
from pbem.reading.fields import (
    MOST_KEYS,
    Between,
    Flag,
    Keyed,
    Label,
    Listed,
    Many,
    Name,
    Prose,
    Tally,
    Word,
)
from pbem.reading.tables import Table

MOST_COPIES = 20
LARGEST_DECK = MOST_KEYS * MOST_COPIES

Effects = Annotated[list[Effect], Listed(8)]
Copies = Annotated[int, Between(1, MOST_COPIES)]
Score = Annotated[int, Between(1, 9)]
Moment = Annotated[
    Literal[
        "always", "stronghold", "quest", "duel",
        "spring", "summer", "autumn", "winter",
        "strategize", "mobilize", "conquer", "harvest",
        "recruit", "rally-support", "acquire-power", "fortify",
    ],
    Word("moment"),
]  # fmt: skip


class Named(Table, frozen=True, kw_only=True):
    name: Label = ""
    """Only where the id, with capitals and spaces, will not do."""
    flavour: Annotated[str, Prose(300)] = ""


class SeasonCard(Named, frozen=True, kw_only=True):
    """It befalls everyone, or those with the `most` or `fewest` of something, or the top bidder."""

    season: Season
    years: Many[Annotated[int, Between(1, 99)]] = field(default_factory=list)
    """The deck is stacked so that it, or another card with that year, comes up in each."""
    most: Measure | None = None
    fewest: Measure | None = None
    bid: Flag = False
    effects: Effects = field(default_factory=list)
    choices: Keyed[Label, Effects] = field(default_factory=dict)


class Tactic(Named, frozen=True, kw_only=True):
    when: Annotated[Literal["order", "battle", "attack", "defence", "summer"], Word("timing")]
    copies: Copies = 1
    effects: Effects

    @property
    def is_for_battle(self) -> bool:
        return self.when in ("battle", "attack", "defence")


class Power(Named, frozen=True, kw_only=True):
    """Something that a hero can do, always or at a certain moment."""

    when: Moment = "always"
    effects: Effects = field(default_factory=list)


class HeroCard(Power, frozen=True, kw_only=True):
    alignment: Alignment
    strength: Score
    agility: Score
    wisdom: Score
    health: Score


class Reward(Power, frozen=True, kw_only=True):
    copies: Copies = 1
    spent: Flag = False
    """Discarded when it is used."""


class Quest(Named, frozen=True, kw_only=True):
    """Either a `test` or a duel with a `foe`."""

    area: Label
    setup: Flag = False
    test: Attribute | None = None
    needs: Destiny = "grey"
    wounds: Small = 0
    foe: Annotated[str, Name("unit", "", plurals=True)] = ""
    effects: Effects = field(default_factory=list)


class Objective(Named, frozen=True, kw_only=True):
    alignment: Alignment
    needs: Tally[Measure]


class Title(Named, frozen=True, kw_only=True):
    effects: Effects
