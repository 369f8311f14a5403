"""Choices that season cards and tactics cards give. `about` is the card."""

from collections.abc import Sequence
from dataclasses import dataclass

from pbem.pack.effects import Aimed, Effect
from pbem.rules.battle.field import Battle
from pbem.rules.decisions import Decision


class Bid(Decision[int]):
    rule = "Y10"


class BreakTie(Decision[str]):
    rule = "Y10"


class ChooseEffect(Decision[str]):
    rule = "Y1"


@dataclass(eq=False, kw_only=True)
class PlayTactic(Decision[str | None]):
    """Asked until the answer is None, even of a player with no card, so that it tells nothing."""

    played: Sequence[str]
    battle: Battle | None = None

    rule, routine = "K2", True


@dataclass(eq=False, kw_only=True)
class Aim(Decision[str]):
    """Picks an effect's area, rival, hero or resource."""

    what: Aimed
    effect: Effect
    rival: str = ""

    rule = "K2"


class DiscardTactic(Decision[str]):
    rule = "K2"
