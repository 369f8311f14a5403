"""Where each player can march this season, and how a battle there would go."""

from functools import cache
from typing import NamedTuple

from pbem.advice.odds import rough_chance
from pbem.pack.terms import Units
from pbem.rules.battle.opening import matchup
from pbem.rules.marching import arrivals, together
from pbem.rules.order_cards import has_supremacy
from pbem.view.view import View


class Threat(NamedTuple):
    player: str
    units: int
    chance: float
    """Of taking the area."""


class Reach:
    """By the one movement rule, and with no tactics card, since those are secret."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._armies = cache(self._armies_of)

    def threat(self, player: str, code: str) -> Threat | None:
        view, area = self._view, self._view.areas[code]
        if area.owner == player or not (units := self._armies(player).get(code)):
            return None
        if area.is_empty:
            return Threat(player, units.total(), 1.0)
        played = view.players[player].played
        conquering = "conquer" not in played and has_supremacy("conquer", played)
        match = matchup(view, player, code, units, conquering)
        return Threat(player, units.total(), rough_chance(view.pack, match))

    def _armies_of(self, player: str) -> dict[str, Units]:
        played = set(self._view.players[player].played)
        if {"strategize", "mobilize", "conquer"} <= played:
            return {}
        found = arrivals(self._view, player, stepping={"mobilize", "conquer"} <= played)
        return {code: together(parties) for code, parties in found.items()}
