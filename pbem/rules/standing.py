"""Standing orders: how a player wants the recurring choices made.

Each is declared once, by its field. The answers, the order builder and the random bot follow from
that; only its label stands elsewhere, in `text/builder/standing_labels.py`.
"""

from dataclasses import field
from typing import Annotated, Any, Literal, NamedTuple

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
from pbem.reading.tables import Table, keys_of
from pbem.rules.conditions import Conditions
from pbem.rules.order_cards import Card
from pbem.rules.questions import Asked

Policy = Annotated[
    Literal["always", "never", "default"],
    Word("policy", {"true": "always", "yes": "always", "false": "never", "no": "never"}),
]
Occasion = Annotated[
    Literal["attacking", "defending", "stronghold-attacked", "outnumbered"], Word("occasion")
]
AutumnGain = Annotated[Literal["influence", "tactics", "default"], Word("autumn choice")]
MOST_TACTIC_ORDERS = 40

Topic = Literal["battle", "realm", "heroes-and-runes", "wild"]
Offer = Literal[
    "own-units", "enemy-units", "areas", "hiding-places", "decoys", "players", "attributes",
    "rewards", "tactics-cards", "battle-habits", "autumn-gains", "policies", "questions",
    "strongholds", "wild-units",
]  # fmt: skip


class Use(NamedTuple):
    """What a standing order is for."""

    topic: Topic
    offers: Offer
    """What there is to choose from."""
    answers: tuple[str, ...]
    """Each is a `Decision.question`."""
    also: tuple[str, ...] = ()
    """Words that are offered besides."""
    is_list: bool = True
    falls_back_on: str = ""
    """The key that serves while this one is not given."""
    needs: str = ""
    """It is offered only to a side that has this: the verb of a special, or "spent-defences"."""
    stands_for: str = ""
    """For the wild units (B11), it decides what this key does for one's own."""


def _ranking(topic: Topic, offers: Offer, *answers: str, **more: Any) -> Any:
    return field(default=None, metadata={"use": Use(topic, offers, answers, **more)})


def _choice(topic: Topic, offers: Offer, *answers: str, **more: Any) -> Any:
    return _ranking(topic, offers, *answers, is_list=False, **more)


def _policy(topic: Topic, *answers: str, **more: Any) -> Any:
    return _choice(topic, "policies", *answers, **more)


def _wild(offers: Offer, stands_for: str) -> Any:
    return _ranking("wild", offers, stands_for=stands_for)


class Preferences(Table):
    """These can be given for one march too. None means that the player has not said."""

    lose_first: Many[UnitName] | None = _ranking(
        "battle", "own-units", "take-damage", "take-blow", "pay-tribute"
    )
    rout_first: Many[UnitName] | None = _ranking(
        "battle", "own-units", "take-rout", "send-back", "scatter"
    )
    starve_first: Many[UnitName] | None = _ranking(
        "realm", "own-units", "starve", "crowd", "desert", falls_back_on="lose_first"
    )
    stay_first: Many[UnitName] | None = _ranking("realm", "own-units", "stay-behind")
    target_first: Many[UnitName] | None = _ranking(
        "battle", "enemy-units", "pick-target", "finish-off"
    )
    regroup_first: Many[UnitName] | None = _ranking("battle", "own-units", "regroup")
    draw_first: Many[UnitName] | None = _ranking("battle", "own-units", "draw-first")
    retreat_to: Many[AreaCode] | None = _ranking("battle", "areas", "retreat", "hero-retreat")
    sacrifice: Policy | None = _policy("battle", "sacrifice", needs="sacrifice")
    finish_off: Policy | None = _policy("battle", "finish-off", needs="finish")
    raze: Policy | None = _policy("realm", "raze")
    give_up: Many[AreaCode] | None = _ranking("realm", "strongholds", "give-up-to-hold")


class TacticOrder(Table):
    """When to play a tactics card, and at what."""

    card: TacticName
    when: Many[Occasion] = field(default_factory=list)
    with_: Many[Card] = field(default_factory=list)
    at: Many[AreaCode] = field(default_factory=list)
    against: Many[Annotated[str, Name("player", "wild")]] = field(default_factory=list)
    resource: Resource | None = None
    hero: HeroName | None = None
    if_: Conditions = field(default_factory=Conditions)


class Standing(Preferences):
    autumn: AutumnGain | None = _choice("realm", "autumn-gains", "take-autumn")
    defences: Policy | None = _policy("battle", "use-defences", needs="spent-defences")
    trade_rewards: Policy | None = _policy("heroes-and-runes", "trade-rewards")
    train_first: Many[Attribute] | None = _ranking("heroes-and-runes", "attributes", "train")
    trade_first: Many[RewardName] | None = _ranking("heroes-and-runes", "rewards", "trade-reward")
    wield_first: Many[Annotated[str, Name("reward", "ability", "none")]] | None = _ranking(
        "heroes-and-runes", "rewards", "wield", also=("ability", "none")
    )
    discard_first: Many[TacticName] | None = _ranking("realm", "tactics-cards", "discard-tactic")
    favour: Many[PlayerName] | None = _ranking("realm", "players", "break-tie")
    hide_in: Many[AreaCode] | None = _ranking("heroes-and-runes", "hiding-places", "hide-token")
    hide_real: Many[AreaCode] | None = _ranking("heroes-and-runes", "hiding-places", "hide-real")
    hide_decoy: Many[AreaCode] | None = _ranking("heroes-and-runes", "hiding-places", "hide-decoy")
    discard_decoys: Many[Annotated[str, Name("area", "none")]] | None = _ranking(
        "heroes-and-runes", "decoys", "discard-decoy", also=("none",)
    )
    wild_lose_first: Many[UnitName] | None = _wild("wild-units", "lose_first")
    wild_rout_first: Many[UnitName] | None = _wild("wild-units", "rout_first")
    wild_draw_first: Many[UnitName] | None = _wild("wild-units", "draw_first")
    wild_target_first: Many[UnitName] | None = _wild("enemy-units", "target_first")
    wild_retreat_to: Many[AreaCode] | None = _wild("areas", "retreat_to")
    waive: Many[Asked] | None = _ranking("realm", "questions")
    # These are read with the turn's own tactics orders, and so answer no question as a ranking.
    tactic: Annotated[list[TacticOrder], Listed(MOST_TACTIC_ORDERS)] | None = _ranking(
        "battle", "battle-habits"
    )

    def updated(self, changes: "Standing") -> "Standing":
        """Key by key. An empty list or "default" withdraws a standing order."""
        kept = vars(self.overlaid(changes)).items()
        return Standing(**{key: value for key, value in kept if value not in ([], "default")})

    def overlaid(self, later: "Standing") -> "Standing":
        """Two sets of changes as one."""
        return Standing(**vars(self) | {k: v for k, v in vars(later).items() if v is not None})


USES: dict[str, Use] = {key: item.metadata["use"] for key, item in keys_of(Standing).items()}


def is_policy(key: str) -> bool:
    return key in USES and USES[key].offers == "policies"


POLICY_KEYS = {q: key for key, use in USES.items() if is_policy(key) for q in use.answers}
"""By question, the key that says whether to do the thing at all."""
RANKING_KEYS = {q: key for key, use in USES.items() if not is_policy(key) for q in use.answers}
"""By question, the key that says which option is best."""
WILD_KEYS = {use.stands_for: key for key, use in USES.items() if use.stands_for}
"""By the key that decides the same for one's own units."""


def standing_key(question: str) -> str:
    """The key to suggest to a player who would have it answered otherwise; empty if none."""
    return POLICY_KEYS.get(question) or RANKING_KEYS.get(question, "")
