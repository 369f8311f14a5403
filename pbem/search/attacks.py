"""The marches that are worth playing out: a general's, and bolder ones."""

from collections import Counter
from collections.abc import Iterator

from pbem.advice.rune_tokens import Tokens
from pbem.bots.general.attacks import Attack, WarRoom
from pbem.bots.survey import Survey
from pbem.pack.terms import Units
from pbem.rules.battle.rounds import walls
from pbem.rules.marching import Parties, together
from pbem.search.features import victory
from pbem.view.view import View

_LEAST_CHANCE = 0.2


class Informed(Survey):
    """It knows the odds of each rune token."""

    def __init__(self, view: View, tokens: Tokens) -> None:
        super().__init__(view)
        self.tokens = tokens
        self._odds = {
            code: 1.0 if area.rune == "real" else tokens.chance(code)  # it may be yet to fall
            for code, area in view.areas.items()
            if area.rune
        }

    def rune(self, code: str) -> float:
        return self._odds.get(code, 0.0)

    def appeal(self, code: str) -> float:
        """Of another's rune token: the more, the likelier, nearer and less guarded it is."""
        area, steps = self.view.areas[code], self.view.board.distances(code)
        away = min(steps[mine] for mine in self.realm)
        guard = area.units.total() + 4 * bool(area.stronghold)
        return self.rune(code) / ((1 + away) * (1 + away) * (3 + guard))


class Bold(Survey):
    """It leaves only so many behind that no rune's area is given up."""

    def __init__(self, survey: Survey) -> None:
        vars(self).update(vars(survey))
        vars(self).pop("free", None)
        self._survey = survey

    def rune(self, code: str) -> float:
        return self._survey.rune(code)

    def _free_in(self, code: str) -> Units:
        area, view = self.realm[code], self.view
        if self.me in area.activated:
            return Counter()
        ranks = sorted(area.units.elements(), key=lambda u: (view.is_neutral(u), self.worth[u]))
        if view.season == "winter":
            ranks = ranks[max(0, area.size - self.food) :]
        is_held = area.home == self.me or area.stronghold or view.own_units(area.routed)
        is_dear = self.rune(code) or area.city or area.yields.total() > 1
        return Counter(ranks[bool(is_dear and not is_held) :])


class Raiders(WarRoom):
    def guesses(self, conquering: bool, busy: Attack | None = None) -> list[Attack]:
        """Best first."""
        return sorted(self._guesses(conquering, busy), key=lambda attack: -attack.value)

    def all_out(self, conquering: bool) -> list[Attack]:
        """Everyone who can reach it, on each rune token that is not the player's."""
        found = [
            self._everyone(code, conquering)
            for code in self.within_reach
            if self.survey.rune(code) and self._is_open(code) and code not in self.survey.realm
        ]
        likely = [attack for attack in found if attack.chance > _LEAST_CHANCE]
        return sorted(likely, key=lambda attack: -attack.value)

    def reliefs(self) -> Iterator[Attack]:
        """A march to the player's own rune that is in most danger."""
        survey = self.survey
        wanting = [c for c in survey.realm if survey.rune(c) and c in self.within_reach]
        if wanting := [c for c in wanting if self._is_open(c) and survey.exposure(c) > 0]:
            code = max(wanting, key=survey.exposure)
            pieces = sorted(self.within_reach[code], key=lambda piece: -survey.worth[piece.unit])
            parties: Parties = {}
            for unit, origin in pieces[: min(survey.exposure(code) + 1, survey.realm[code].room)]:
                parties.setdefault(origin, Counter())[unit] += 1
            if parties:
                yield Attack(0, code, parties)

    def _is_open(self, code: str) -> bool:
        return self.me not in self.view.areas[code].activated

    def _everyone(self, code: str, conquering: bool) -> Attack:
        area = self.view.areas[code]
        parties: Parties = {}
        for unit, origin in self.within_reach[code]:
            parties.setdefault(origin, Counter())[unit] += 1
        army = together(parties)
        attack = self._might(army) + 1.6 * self.view.boon(self.me, "valour")
        defence = self._might(area.units) + 1.6 * walls(area.stronghold, conquering)
        chance = victory(int(100 * attack), int(100 * defence)) * bool(self.view.own_units(army))
        return Attack(chance * self.survey.rune(code), code, parties, chance)
