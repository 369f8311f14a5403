"""The closed vocabulary from which specials and cards are made."""

from typing import Annotated, Literal, NamedTuple

from pbem.pack.terms import Attribute, Measure, Resource, Shape
from pbem.reading.fields import Between, Name
from pbem.reading.tables import Table

Small = Annotated[int, Between(0, 20)]


class Effect(Table, frozen=True):
    """A verb, and the details that it takes."""

    do: Annotated[str, Name("effect")]
    amount: Annotated[int, Between(-20, 20)] = 0
    unit: Annotated[str, Name("unit", "", plurals=True)] = ""
    shape: Shape | None = None
    resource: Resource | None = None
    attribute: Attribute | None = None
    per: Measure | None = None
    initiative: Small = 0
    standing: Small = 0

    def __hash__(self) -> int:
        return hash((self.do, self.amount))


Use = Literal["special", "battle", "event", "tactic", "power", "trait", "title"]
"""Where an effect stands: on a unit; on a battle card or defences; on a season card; on another
tactics card; on a hero, reward or quest, to happen at a moment; on a hero or reward, to hold
always; or on a title."""
Aimed = Literal["", "area", "rival", "hero", "resource"]


class Verb(NamedTuple):
    uses: tuple[Use, ...]
    needs: tuple[str, ...] = ("amount",)
    takes: tuple[str, ...] = ()
    aim: Aimed = ""
    signed: bool = False
    """The amount may be negative."""
    in_spring: bool = True
    """False if it reads or changes tokens, played cards or who is routed (Y2)."""


_UNIT: tuple[Use, ...] = ("special",)
_FIGHT: tuple[Use, ...] = ("special", "battle")
_CARD: tuple[Use, ...] = ("event", "tactic")
_REALM: tuple[Use, ...] = (*_CARD, "power")
_LASTING: tuple[Use, ...] = (*_CARD, "title")
_TRAIT: tuple[Use, ...] = ("trait",)

IN_BATTLE = {
    "damage": Verb(_FIGHT, takes=("standing",)),
    "rout": Verb(_FIGHT, takes=("initiative",)),
    "strength": Verb(_FIGHT),
    "pierce": Verb(_FIGHT),
    "press": Verb(_FIGHT),
    "snipe": Verb(_FIGHT),
    "maul": Verb(_FIGHT),
    "finish": Verb(_FIGHT),
    "swoop": Verb(_FIGHT),
    "tribute": Verb(_FIGHT),
    "terrify": Verb(_FIGHT),
    "banish": Verb(_FIGHT),
    "repel": Verb(_FIGHT),
    "cull": Verb(_FIGHT, needs=("shape",)),
    "burn": Verb(_FIGHT, needs=("amount", "shape")),
    "raise": Verb(_UNIT, needs=("amount", "unit")),
    "toughen": Verb(_UNIT),
    "sacrifice": Verb(_UNIT),
    "retaliate": Verb(_UNIT, needs=()),
    "extra-card": Verb(_UNIT, needs=()),
    "reinforce": Verb(("battle",), needs=("amount", "shape")),
    "harden": Verb(("battle",), needs=("amount", "shape")),
    "regroup": Verb(("battle",)),
    "breach": Verb(("battle",)),
    "withdraw": Verb(("battle",), needs=()),
}
IN_THE_REALM = {
    "influence": Verb(_REALM, takes=("per",), signed=True),
    "dial": Verb(_REALM, takes=("resource",), aim="resource", signed=True),
    "tactics": Verb((*_REALM, *_FIGHT)),
    "discard": Verb(_CARD),
    "quests": Verb(_REALM),
    "rune": Verb(_REALM, needs=()),
    "muster": Verb(_REALM, takes=("unit", "shape"), aim="area"),
    "desert": Verb(_CARD, aim="area"),
    "repair": Verb(_REALM, needs=(), aim="area"),
    "ruin": Verb(_CARD, needs=(), aim="area"),
    "rally": Verb(_REALM, needs=(), aim="area", in_spring=False),
    "lift-token": Verb(_REALM, needs=(), aim="area", in_spring=False),
    "reward": Verb(_CARD, needs=(), aim="hero"),
    "train": Verb(_REALM, aim="hero"),
    "heal": Verb(_REALM),
    "wound": Verb(("event",)),
    "stir": Verb(("event",), needs=("amount", "unit", "resource")),
    "starfall": Verb(("event",), needs=()),
    "scout": Verb(_CARD, needs=(), aim="area"),
    "survey": Verb(("power",), needs=()),
    "spy-hand": Verb(_CARD, needs=(), aim="rival"),
    "spy-plans": Verb(_CARD, needs=(), aim="rival"),
    "raid": Verb(_CARD, takes=("resource",), aim="rival"),
    "extort": Verb(_CARD, aim="rival"),
    "sabotage": Verb(_CARD, needs=(), aim="area"),
    "scatter": Verb(_CARD, aim="area", in_spring=False),
}
# From a card these hold for the season, and from a title for as long as it is held.
BOONS = {
    "haste": Verb(_LASTING, signed=True),
    "cross-mountains": Verb(_LASTING, needs=()),
    "cross-water": Verb(_LASTING, needs=()),
    "diplomacy": Verb(_LASTING),
    "supremacy": Verb(_LASTING, needs=(), in_spring=False),
    "valour": Verb(_LASTING),
    "siegecraft": Verb(_LASTING),
    "ramparts": Verb(_LASTING),
    "provisions": Verb(_LASTING, signed=True),
    "stride": Verb((*_LASTING, "trait")),
    "luck": Verb((*_LASTING, "trait")),
    "break-ties": Verb(("title",), needs=()),
    "trade-rewards": Verb(("title",)),
}
TRAITS = {
    "climb": Verb(_TRAIT, needs=()),
    "talent": Verb(_TRAIT, needs=("amount", "attribute")),
    "ward": Verb(_TRAIT, needs=()),
    "study": Verb(_TRAIT),
    "armour": Verb(_TRAIT),
    "first-strike": Verb(_TRAIT),
    "riposte": Verb(_TRAIT),
    "weapon": Verb(_TRAIT),
    "drain": Verb(_TRAIT),
}
VERBS = IN_BATTLE | IN_THE_REALM | BOONS | TRAITS
