"""Finds the best marches for Mobilize and Conquer."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from pbem.advice.odds import destiny_odds, odds_of
from pbem.advice.worth import worth_of
from pbem.bots.general.goals import ambition
from pbem.bots.survey import INFLUENCE, RUNE, Survey
from pbem.orders.writing import WHY, Table
from pbem.pack.terms import MOST_UNITS, Units
from pbem.rules.battle.opening import matchup
from pbem.rules.battle.rounds import walls
from pbem.rules.decisions.units import Piece
from pbem.rules.marching import Parties, pace, reach, together
from pbem.text import bot_reasons as reasons
from pbem.text.grammar import paragraph

SHORTLIST = 2
SAMPLE = 12
"""Battles played to judge one attack: a rough figure, but the real routine's."""


class Attack(NamedTuple):
    value: float
    to: str
    parties: Parties
    chance: float = 1
    parley: int = 0

    def order(self, survey: Survey) -> Table:
        target = survey.view.areas[self.to]
        chance = reasons.CHANCE(percent=round(100 * self.chance))
        why = paragraph(
            reasons.EMPTY_LAND() if target.welcomes(survey.me) else chance,
            reasons.HAS_RUNE() if target.rune else "",
            reasons.HOLDER_LEADS() if target.owner == survey.leader else "",
        )
        slack = 1 + together(self.parties).total() // 4
        table: Table = {WHY: why, "to": self.to, "from": self.parties}
        table |= {"parley": self.parley} if self.parley else {}
        return table | {"if": {"enemies_at_most": target.units.total() + slack}}


class WarRoom:
    def __init__(self, survey: Survey) -> None:
        self.survey, self.view, self.me = survey, survey.view, survey.me
        self.within_reach: dict[str, list[Piece]] = {}
        for origin, party in survey.free.items():
            gaits: dict[tuple[int, bool], list[str]] = {}
            for unit, count in party.items():
                gait = pace(self.view, self.me, unit), self.view.pack.units[unit].flying
                if gait not in gaits:
                    gaits[gait] = sorted(reach(self.view, self.me, origin, unit, stepping=False))
                for code in gaits[gait]:
                    self.within_reach.setdefault(code, []).extend([Piece(unit, origin)] * count)

    def best(self, conquering: bool, busy: Attack | None = None) -> list[Attack]:
        """Best first. After the `busy` march, only what needs no second battle."""
        guesses = sorted(self._guesses(conquering, busy), key=lambda attack: -attack.value)
        tried = [self._tried(attack, conquering, busy) for attack in guesses[:SHORTLIST]]
        return sorted((attack for attack in tried if attack.value > 0), key=lambda a: -a.value)

    def _guesses(self, conquering: bool, busy: Attack | None) -> Iterator[Attack]:
        view, worth = self.view, self.survey.worth
        for code, pieces in self.within_reach.items():
            area = view.areas[code]
            if area.owner == self.me or self.me in area.activated or (busy and busy.to == code):
                continue
            if busy and area.owner:
                continue
            left = Counter(pieces)
            for origin, party in busy.parties.items() if busy else ():
                left -= Counter({Piece(unit, origin): count for unit, count in party.items()})
            pieces = sorted(left.elements(), key=lambda piece: -worth[piece.unit])
            if not (leaders := [piece for piece in pieces if not view.is_neutral(piece.unit)]):
                continue
            pieces.remove(leaders[-1])
            defence = self._might(area.units) + 1.6 * walls(area.stronghold, conquering)
            force = [leaders[-1]]
            while pieces and self._might(Counter(p.unit for p in force)) < 1.7 * defence + 2 * bool(
                area.rune
            ):
                force.append(pieces.pop(0))
            parties: Parties = {}
            for unit, origin in force:
                parties.setdefault(origin, Counter())[unit] += 1
            might = self._might(together(parties))
            chance = might**5 / (might**5 + (1.08 * defence) ** 5)
            yield self._valued(Attack(0, code, parties, chance), busy)

    def _might(self, units: Units) -> float:
        return sum((0.8 + self.survey.worth[unit] / 160) * count for unit, count in units.items())

    def _tried(self, attack: Attack, conquering: bool, busy: Attack | None) -> Attack:
        if busy or not 0.15 < attack.chance < 0.95:
            return attack
        match = matchup(self.view, self.me, attack.to, together(attack.parties), conquering)
        found = odds_of(self.view.pack, match, SAMPLE).wins / SAMPLE
        return self._valued(attack._replace(chance=(attack.chance + 2 * found) / 3), busy)

    def _valued(self, attack: Attack, busy: Attack | None) -> Attack:
        survey, view = self.survey, self.view
        area, units = view.areas[attack.to], together(attack.parties)
        ours, theirs = worth_of(view.pack, units), worth_of(view.pack, area.units)
        prize = survey.prize(attack.to) + ambition(survey, attack.to)
        if area.owner:
            prize += 0.3 * worth_of(view.pack, area.everyone)
            prize += RUNE * survey.rune(attack.to) * (0.8 if area.owner == survey.leader else 0.2)
        if survey.rune(attack.to) and view.runes(self.me) + 1 >= view.rules.runes_to_win:
            prize += 3 * RUNE
        upkeep = 12 * units.total() + 55 * survey.hunger(min(units.total(), MOST_UNITS))
        blood = (0.25 * min(ours, theirs) + 0.3 * ours * (1 - attack.chance)) * max(
            survey.future, 0.2
        )
        fought = -0.3 * ours if busy and area.is_wild else attack.chance * prize - blood
        best = attack._replace(value=fought - upkeep, parley=0)
        purse = view.me.influence - (busy.parley if busy else 0)
        for paid in range(1, min(purse, 4) + 1) if area.is_wild else ():
            odds = destiny_odds(view.pack, paid)
            talked = (
                odds["gold"] * (prize + 0.8 * theirs) + odds["grey"] * prize + odds["red"] * fought
            )
            value = talked / 100 - INFLUENCE * paid - upkeep
            best = max(best, attack._replace(value=value, parley=paid), key=lambda a: a.value)
        return best
