"""Talking to wild units (chapter N)."""

from pbem.engine.areas import clear, retreat, settle, thin_out
from pbem.engine.game import Game
from pbem.pack.terms import Units
from pbem.rules.events import war
from pbem.rules.position import WILD


def parley(game: Game, player: str, code: str, units: Units, offered: int) -> bool:
    """If it succeeds, the marchers have entered the area."""
    area, envoy = game.areas[code], game.players[player]
    paid = min(offered, envoy.influence)
    envoy.influence -= paid
    cards = game.fate.draw(paid + game.position.boon(player, "diplomacy"))
    game.fate.discard(cards)
    best = game.pack.best_destiny(cards)
    game.tell("N2", war.Parleyed(player, code, area.everyone, paid, cards, best))
    if best == "red":
        return False
    if best == "grey":
        retreat(game, WILD, code, clear(area))
    area.units += units
    thin_out(game, player, code)
    settle(game, code, player)
    return True
