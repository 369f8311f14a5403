"""A bot's picture of the board: what is worth having, what is in danger, and who is free to go."""

from collections import Counter
from functools import cached_property

from pbem.advice.worth import garrison, menaces, worths
from pbem.pack.terms import RESOURCES, TOP_OF_DIAL, Units
from pbem.reading.tables import counter
from pbem.rules.aims import likely_rations
from pbem.rules.economy import harvest
from pbem.rules.marching import Parties
from pbem.rules.measures import measure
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
        self._awaits_winter = view.season != "winter" and self.turns_left != 0
        self._fed = self.food if view.season == "autumn" else max(self.food, self.yields["food"])
        self.future = min(1.0, self.turns_left / 8)
        """What growth is still worth, from 1 down to 0 in the last turn."""
        self.danger = menaces(view, self.me, self.realm)
        self._runes = {code: self._rune(code) for code, area in view.areas.items() if area.rune}
        self._prizes: dict[str, float] = {}
        self._wanted = [dial for dial in RESOURCES if self.yields[dial] < TOP_OF_DIAL]

    def rune(self, code: str) -> float:
        """The chance that a real rune lies there."""
        return self._runes.get(code, 0)

    def _rune(self, code: str) -> float:
        token = self.view.areas[code].rune
        if token == "hidden" and code in self.view.me.seen:
            token = self.view.me.seen[code].rune
        return _LIKELY_REAL if token == "hidden" or (token and self.discreet) else token == "real"

    @cached_property
    def gaps(self) -> dict[str, int]:
        """What the secret objective still needs, by measure."""
        objective = self.view.pack.objectives.get(self.view.me.objective)
        needs = objective.needs.items() if objective else ()
        return {
            what: gap for what, n in needs if (gap := n - measure(self.view, self.me, what)) > 0
        }

    def runes(self, player: str) -> float:
        areas = self.view.areas
        return sum([self.rune(code) for code in self._runes if areas[code].owner == player])

    @cached_property
    def leader(self) -> str:
        return max(self.view.in_play, key=self.runes)

    def prize(self, code: str) -> float:
        """What it is worth to hold the area."""
        if code not in self._prizes:
            area = self.view.areas[code]
            growth = (130 if area.city else 0) + (220 if area.stronghold else 0)
            for dial, amount in area.yields.items():
                if dial in self._wanted or code in self.realm:
                    growth += _YIELD[dial] * amount
            self._prizes[code] = self.future * growth + RUNE * self.rune(code)
        return self._prizes[code]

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
        if self.me in area.activated or not area.units:
            return counter()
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
        return size - self._fed if size > self._fed and self._awaits_winter else 0
