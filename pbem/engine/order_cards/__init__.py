"""The eight order cards (chapter O)."""

from collections.abc import Callable

from pbem.engine.game import Game
from pbem.engine.order_cards import (
    acquire_power,
    fortify,
    harvest,
    marches,
    rally_support,
    recruit,
    strategize,
)
from pbem.rules.order_cards import Card

EFFECTS: dict[Card, Callable[[Game, str, bool], None]] = {
    "strategize": strategize.strategize,
    "mobilize": marches.mobilize,
    "conquer": marches.conquer,
    "harvest": harvest.harvest,
    "recruit": recruit.recruit,
    "rally-support": rally_support.rally_support,
    "acquire-power": acquire_power.acquire_power,
    "fortify": fortify.fortify,
}
"""Each takes the game, the player, and whether the card has supremacy."""
