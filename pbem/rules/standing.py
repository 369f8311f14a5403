"""Standing orders: how a player wants the recurring choices made."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pbem.pack.terms import AreaCode, UnitName
from pbem.reading.fields import Many, Word
from pbem.reading.tables import Table

Policy = Annotated[
    Literal["always", "never", "default"],
    Word("policy", {"true": "always", "yes": "always", "false": "never", "no": "never"}),
]


@dataclass
class Preferences(Table):
    """These can be given for one march too. None means that the player has not said."""

    lose_first: Many[UnitName] | None = None
    rout_first: Many[UnitName] | None = None
    starve_first: Many[UnitName] | None = None
    stay_first: Many[UnitName] | None = None
    target_first: Many[UnitName] | None = None
    draw_first: Many[UnitName] | None = None
    retreat_to: Many[AreaCode] | None = None
    sacrifice: Policy | None = None
    finish_off: Policy | None = None


@dataclass
class Standing(Preferences):
    def updated(self, changes: "Standing") -> "Standing":
        """Key by key. An empty list or "default" withdraws a standing order."""
        kept = vars(self) | {key: new for key, new in vars(changes).items() if new is not None}
        return Standing(
            **{key: value for key, value in kept.items() if value not in ([], "default")}
        )
