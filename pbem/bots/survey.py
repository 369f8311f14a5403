"""A bot's picture of the board: what is worth having, what is in danger, and who is free to go."""

from collections import Counter
from functools import cached_property

from pbem.advice.worth import garrison, menace, worths
from pbem.pack.terms import RESOURCES, TOP_OF_DIAL, Units
from pbem.rules.aims import likely_rations
from pbem.rules.economy import harvest
from pbem.rules.marching import Parties
from pbem.view.view import View

RUNE = 1000
INFLUENCE = 55
TACTIC = 70
_YIELD = {"food": 95, "wood": 60, "ore": 60}
_LIKELY_REAL = 0.6


class Survey:
    """With `discreet`, it treats the player's own rune tokens as unknown, like everyone else's."""

    def __init__(self, view: View, discreet: bool = False) -> None:
        self.view, self.me, self.discreet = view, view.viewer, discreet
        self.realm, self.worth = view.realm(self.me), worths(view.pack)
        self.yields, self.food = harvest(view, self.me), likely_rations(view, self.me)
        self.turns_left = view.rules.last_turn - view.next_turn
        self.future = min(1.0, self.turns_left / 8)
        """What growth is still worth, from 1 down to 0 in the last turn."""
        self.danger = {code: menace(view, self.me, code) for code in self.realm}

    def rune(self, code: str) -> float:
        """The chance that a real rune lies there."""
        token = self.view.areas[code].rune
        if token == "hidden" and code in self.view.me.seen:
            token = self.view.me.seen[code].rune
        return _LIKELY_REAL if token == "hidden" or (token and self.discreet) else token == "real"

    def runes(self, player: str) -> float:
        return sum(map(self.rune, self.view.realm(player)))

    @cached_property
    def leader(self) -> str:
        return max(self.view.in_play, key=self.runes)

    def prize(self, code: str) -> float:
        """What it is worth to hold the area."""
        area = self.view.areas[code]
        wanted = [d for d in RESOURCES if self.yields[d] < TOP_OF_DIAL or code in self.realm]
        growth = sum(_YIELD[dial] * area.yields[dial] for dial in wanted)
        growth += 130 * bool(area.city) + 220 * bool(area.stronghold)
        return self.future * growth + RUNE * self.rune(code)

    def exposure(self, code: str) -> int:
        """How many more units the area needs to hold against its worst neighbour."""
        return self.danger[code] - garrison(self.view, code)

    @cached_property
    def free(self) -> Parties:
        """Who may leave each area, once it has kept its guard."""
        parties = {code: self._free_in(code) for code in self.realm}
        return {code: units for code, units in parties.items() if units}

    def _free_in(self, code: str) -> Units:
        area, view = self.realm[code], self.view
        if self.me in area.activated:
            return Counter()
        # The cheapest stand guard, and one of the faction's own before any ally (A3).
        ranks = sorted(area.units.elements(), key=lambda u: (view.is_neutral(u), self.worth[u]))
        if view.season == "winter":
            ranks = ranks[max(0, area.size - self.food) :]
        guards = 0 if area.home == self.me or area.stronghold or view.own_units(area.routed) else 1
        if self.rune(code):
            guards = max(guards, min(len(ranks) + self.exposure(code), self.food))
        return Counter(ranks[guards:])

    def hunger(self, size: int) -> int:
        """How many of an army this size the coming winter would take."""
        if self.view.season == "winter" or not self.turns_left:
            return 0
        hoped = self.food if self.view.season == "autumn" else max(self.food, self.yields["food"])
        return max(0, size - hoped)
