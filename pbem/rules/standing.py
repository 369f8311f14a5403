"""Standing orders: how a player wants the recurring choices made."""

from dataclasses import field
from typing import Annotated, Literal

from pbem.pack.terms import (
    AreaCode,
    Attribute,
    HeroName,
    PlayerName,
    Resource,
    RewardName,
    TacticName,
    UnitName,
)
from pbem.reading.fields import Listed, Many, Name, Word
from pbem.reading.tables import Table
from pbem.rules.order_cards import Card

Policy = Annotated[
    Literal["always", "never", "default"],
    Word("policy", {"true": "always", "yes": "always", "false": "never", "no": "never"}),
]
Occasion = Annotated[
    Literal["attacking", "defending", "stronghold-attacked", "outnumbered"], Word("occasion")
]
MOST_TACTIC_ORDERS = 40


class Preferences(Table):
    """These can be given for one march too. None means that the player has not said."""

    lose_first: Many[UnitName] | None = None
    rout_first: Many[UnitName] | None = None
    starve_first: Many[UnitName] | None = None
    stay_first: Many[UnitName] | None = None
    target_first: Many[UnitName] | None = None
    regroup_first: Many[UnitName] | None = None
    draw_first: Many[UnitName] | None = None
    retreat_to: Many[AreaCode] | None = None
    sacrifice: Policy | None = None
    finish_off: Policy | None = None


class TacticOrder(Table):
    """When to play a tactics card, and at what."""

    card: TacticName
    when: Many[Occasion] = field(default_factory=list)
    with_: Many[Card] = field(default_factory=list)
    at: Many[AreaCode] = field(default_factory=list)
    against: Many[Annotated[str, Name("player", "wild")]] = field(default_factory=list)
    resource: Resource | None = None
    hero: HeroName | None = None


class Standing(Preferences):
    autumn: Annotated[Literal["influence", "tactics", "default"], Word("autumn choice")] | None = (
        None
    )
    defences: Policy | None = None
    trade_rewards: Policy | None = None
    train_first: Many[Attribute] | None = None
    trade_first: Many[RewardName] | None = None
    wield_first: Many[Annotated[str, Name("reward", "ability", "none")]] | None = None
    discard_first: Many[TacticName] | None = None
    favour: Many[PlayerName] | None = None
    hide_in: Many[AreaCode] | None = None
    hide_real: Many[AreaCode] | None = None
    hide_decoy: Many[AreaCode] | None = None
    discard_decoys: Many[Annotated[str, Name("area", "none")]] | None = None
    tactic: Annotated[list[TacticOrder], Listed(MOST_TACTIC_ORDERS)] | None = None

    def updated(self, changes: "Standing") -> "Standing":
        """Key by key. An empty list or "default" withdraws a standing order."""
        kept = vars(self) | {key: new for key, new in vars(changes).items() if new is not None}
        return Standing(
            **{key: value for key, value in kept.items() if value not in ([], "default")}
        )
