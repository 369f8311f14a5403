"""The eight order cards (chapter O)."""

from collections.abc import Callable

from pbem.engine.cards import economy, fortify, marches, strategize
from pbem.engine.game import Game
from pbem.rules.cards import Card

EFFECTS: dict[Card, Callable[[Game, str, bool], None]] = {
    "strategize": strategize.strategize,
    "mobilize": marches.mobilize,
    "conquer": marches.conquer,
    "harvest": economy.harvest,
    "recruit": economy.recruit,
    "rally-support": economy.rally_support,
    "acquire-power": economy.acquire_power,
    "fortify": fortify.fortify,
}
"""Each takes the game, the player, and whether the card has supremacy."""
