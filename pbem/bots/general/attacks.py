"""Finds the best marches for Mobilize and Conquer."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from pbem.advice.odds import destiny_odds, odds_of
from pbem.advice.worth import worth_of
from pbem.bots.general.goals import ambition
from pbem.bots.survey import INFLUENCE, RUNE, Survey
from pbem.orders.writing import WHY, Table
from pbem.pack.terms import MOST_UNITS
from pbem.reading.tables import counter
from pbem.rules.battle.opening import matchup
from pbem.rules.battle.rounds import walls
from pbem.rules.decisions.units import Piece
from pbem.rules.marching import Parties, reach, together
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
        self._prizes: dict[str, float] = {}
        self._forces: dict[tuple[str, int, tuple[Piece, ...]], Attack | None] = {}
        for origin, party in survey.free.items():
            gaits: dict[tuple[bool, bool], list[str]] = {}
            for unit, count in party.items():
                kind, pieces = self.view.pack.units[unit], [Piece(unit, origin)] * count
                if (gait := (kind.fast, kind.flying)) not in gaits:
                    gaits[gait] = sorted(reach(self.view, self.me, origin, unit, stepping=False))
                for code in gaits[gait]:
                    self.within_reach.setdefault(code, []).extend(pieces)

    def best(self, conquering: bool, busy: Attack | None = None) -> list[Attack]:
        """Best first. After the `busy` march, only what needs no second battle."""
        guesses = sorted(self._guesses(conquering, busy), key=lambda attack: -attack.value)
        tried = [self._tried(attack, conquering, busy) for attack in guesses[:SHORTLIST]]
        return sorted((attack for attack in tried if attack.value > 0), key=lambda a: -a.value)

    def _guesses(self, conquering: bool, busy: Attack | None) -> Iterator[Attack]:
        for code, pieces in self.within_reach.items():
            area = self.view.areas[code]
            if area.owner == self.me or self.me in area.activated:
                continue
            if busy and (area.owner or busy.to == code):
                continue
            left = _without(pieces, busy.parties) if busy else pieces
            if (case := (code, walls(area.stronghold, conquering), (*left,))) not in self._forces:
                self._forces[case] = self._force(*case)
            if attack := self._forces[case]:
                yield self._valued(attack, busy)

    def _force(self, code: str, defences: int, at_hand: tuple[Piece, ...]) -> Attack | None:
        """The cheapest unit that can lead, and then the best, until they are enough."""
        view, worth, area = self.view, self.survey.worth, self.view.areas[code]
        pieces = sorted(at_hand, key=lambda piece: -worth[piece.unit])
        if not (leader := next((p for p in reversed(pieces) if not view.is_neutral(p.unit)), None)):
            return None
        pieces.remove(leader)
        defence = self._might(area.units) + 1.6 * defences
        enough = 1.7 * defence + 2 * bool(area.rune)
        force: dict[str, int] = {}
        parties: Parties = {}
        for unit, origin in (leader, *pieces):
            force[unit] = force.get(unit, 0) + 1
            if origin not in parties:
                parties[origin] = counter()
            parties[origin][unit] = parties[origin].get(unit, 0) + 1
            if self._might(force) >= enough:
                break
        might = self._might(together(parties))
        return Attack(0, code, parties, might**5 / (might**5 + (1.08 * defence) ** 5))

    def _might(self, units: Mapping[str, int]) -> float:
        worth = self.survey.worth
        return sum([(0.8 + worth[unit] / 160) * count for unit, count in units.items()])

    def _tried(self, attack: Attack, conquering: bool, busy: Attack | None) -> Attack:
        if busy or not 0.15 < attack.chance < 0.95:
            return attack
        match = matchup(self.view, self.me, attack.to, together(attack.parties), conquering)
        found = odds_of(self.view.pack, match, SAMPLE).wins / SAMPLE
        return self._valued(attack._replace(chance=(attack.chance + 2 * found) / 3), busy)

    def _prize(self, code: str) -> float:
        if code not in self._prizes:
            survey, view, area = self.survey, self.view, self.view.areas[code]
            prize, rune = survey.prize(code) + ambition(survey, code), survey.rune(code)
            if area.owner:
                prize += 0.3 * worth_of(view.pack, area.everyone)
                if rune:
                    prize += RUNE * rune * (0.8 if area.owner == survey.leader else 0.2)
            if rune and view.runes(self.me) + 1 >= view.rules.runes_to_win:
                prize += 3 * RUNE
            self._prizes[code] = prize
        return self._prizes[code]

    def _valued(self, attack: Attack, busy: Attack | None) -> Attack:
        survey, view, (_, to, parties, chance, _) = self.survey, self.view, attack
        area, units, prize = view.areas[to], together(parties), self._prize(to)
        ours, theirs = worth_of(view.pack, units), worth_of(view.pack, area.units)
        size, is_wild = units.total(), area.is_wild
        upkeep = 12 * size + 55 * survey.hunger(min(size, MOST_UNITS))
        blood = (0.25 * min(ours, theirs) + 0.3 * ours * (1 - chance)) * max(survey.future, 0.2)
        fought = -0.3 * ours if busy and is_wild else chance * prize - blood
        best, parley = fought - upkeep, 0
        purse = view.me.influence - (busy.parley if busy else 0)
        for paid in range(1, min(purse, 4) + 1) if is_wild else ():
            odds = destiny_odds(view.pack, paid)
            talked = (
                odds["gold"] * (prize + 0.8 * theirs) + odds["grey"] * prize + odds["red"] * fought
            )
            if (value := talked / 100 - INFLUENCE * paid - upkeep) > best:
                best, parley = value, paid
        return Attack(best, to, parties, chance, parley)


def _without(pieces: list[Piece], parties: Parties) -> list[Piece]:
    left = list(pieces)
    for origin, party in parties.items():
        for unit in party.elements():
            if (piece := Piece(unit, origin)) in left:
                left.remove(piece)
    return left
