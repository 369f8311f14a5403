"""The closed vocabulary from which specials and cards are made."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from pbem.pack.terms import Shape
from pbem.reading.fields import Between, Name
from pbem.reading.tables import Table

Small = Annotated[int, Between(0, 20)]


@dataclass(frozen=True)
class Effect(Table):
    """A verb, and the details that it takes."""

    do: Annotated[str, Name("effect")]
    amount: Annotated[int, Between(-20, 20)] = 0
    unit: Annotated[str, Name("unit", "", plurals=True)] = ""
    shape: Shape | None = None
    initiative: Small = 0
    standing: Small = 0


class Verb(NamedTuple):
    """Where an effect may be used, the details that it must have, and those that it may."""

    uses: tuple[str, ...]
    needs: tuple[str, ...] = ("amount",)
    takes: tuple[str, ...] = ()


_SPECIAL = ("special",)

VERBS = {
    "damage": Verb(_SPECIAL, takes=("standing",)),
    "rout": Verb(_SPECIAL, takes=("initiative",)),
    "strength": Verb(_SPECIAL),
    "pierce": Verb(_SPECIAL),
    "press": Verb(_SPECIAL),
    "snipe": Verb(_SPECIAL),
    "maul": Verb(_SPECIAL),
    "finish": Verb(_SPECIAL),
    "swoop": Verb(_SPECIAL),
    "tribute": Verb(_SPECIAL),
    "terrify": Verb(_SPECIAL),
    "banish": Verb(_SPECIAL),
    "cull": Verb(_SPECIAL, needs=("shape",)),
    "burn": Verb(_SPECIAL, needs=("amount", "shape")),
    "raise": Verb(_SPECIAL, needs=("amount", "unit")),
    "toughen": Verb(_SPECIAL),
    "sacrifice": Verb(_SPECIAL),
    "retaliate": Verb(_SPECIAL, needs=()),
    "extra-card": Verb(_SPECIAL, needs=()),
}
