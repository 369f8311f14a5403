"""Where a season can stop and ask. Whether it does depends on open facts alone."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import field
from typing import Annotated, Literal, get_args

from pbem.pack.terms import Units
from pbem.reading.fields import Count, Flag, Label, Many, Word
from pbem.reading.tables import Table

Kind = Literal["setup", "card", "turn", "rune", "battle"]
Asked = Annotated[Literal[Kind, "all"], Word("kind of question")]
Step = Annotated[Literal["", "faction", "tile", "home"], Word("step")]


def kinds_in(named: Iterable[str]) -> list[str]:
    return [kind for kind in get_args(Kind) if kind in named or "all" in named]


class Question(Table, kw_only=True):
    """Everyone may know all of it."""

    number: Count = 0
    """In its season, from 1. One that nobody had to be asked has a number too."""
    kind: Annotated[Kind, Word("kind of question")]
    players: Many[Label]
    """Whose choice it is, though they may have waived it, or be bots."""
    is_revealed: Flag = False
    """The season's cards are."""
    area: Label = ""
    """Of a battle, or that is retreated from."""
    attacker: Label = ""
    units: Units = field(default_factory=Counter)
    """That attack, or retreat."""
    conquering: Flag = False
    refuges: Many[Label] = field(default_factory=list)
    step: Step = ""
    """Of the set-up."""

    @property
    def is_about_the_card(self) -> bool:
        return self.kind in ("card", "turn")
