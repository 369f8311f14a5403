"""The rune race: what each rival can hold, and how they could win this season."""

from collections.abc import Iterator
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from pbem.advice.rune_tokens import Tokens, added
from pbem.briefing.reach import Reach
from pbem.briefing.windfalls import Windfall, windfalls
from pbem.rules.events import campaign, facts
from pbem.rules.order_cards import has_supremacy
from pbem.text import briefing as wording
from pbem.text.voice import Voice
from pbem.view.view import View

ALARM = 10
"""The per cent chance of a win at which it is worth a player's card to stop it."""
_MOST_PRIZES = 3
_SECOND_MARCH = 0.5
"""How often a player who could take two runes with one card is reckoned to try."""


class Rival(NamedTuple):
    player: str
    fewest: int
    most: int
    percent: int
    """The rough chance that they win this season."""
    prizes: list[str]
    """Areas that they could take, and that may hold a real rune."""
    windfalls: list[Windfall]


def runners(view: View, tokens: Tokens, reach: Reach) -> list[Rival]:
    """The likeliest winner first."""
    race = _Race(view, tokens, reach)
    found = [race.rival(name) for name in view.in_play if name != view.viewer]
    return sorted(found, key=lambda rival: (-rival.percent, -rival.most, -rival.fewest))


def race_lines(voice: Voice, race: list[Rival]) -> Iterator[str]:
    view = voice.view
    if view.next_turn == view.rules.last_turn and not view.winner:
        yield wording.LAST_TURN()
    for rival in race:
        held = wording.rival_holds(rival.player, rival.fewest, rival.most)
        ways = wording.ways(voice, rival.prizes, [(w.kind, w.name) for w in rival.windfalls])
        is_near = rival.most == view.rules.runes_to_win - 1 > 0
        if rival.percent >= ALARM:
            yield wording.alarm(rival.player, held, ways)
        elif rival.percent or is_near:
            yield wording.long_shot(held, ways, is_near)
        else:
            yield held


class _Race:
    def __init__(self, view: View, tokens: Tokens, reach: Reach) -> None:
        self._view, self._tokens, self._reach = view, tokens, reach
        self._held = {name: tokens.counts(view.realm(name)) for name in view.in_play}

    @cached_property
    def _real(self) -> dict[str, float]:
        """The areas that may hold a real rune, each with the chance that it does."""
        codes = (code for code, area in self._view.areas.items() if area.rune not in ("", "decoy"))
        return {code: chance for code in codes if (chance := self._tokens.chance(code))}

    def rival(self, name: str) -> Rival:
        view, held = self._view, self._held[name]
        realm, goal = view.realm(name).keys(), view.rules.runes_to_win
        # With the goal in hand they would have won, unless no season was played on this position.
        is_tested = not (view.opening or facts(view.news, campaign.Amended))
        possible = [count for count in held if count < goal or not is_tested] or list(held)
        fewest, most = min(possible), max(possible)

        if view.next_turn == view.rules.last_turn:  # G2: it is enough to draw level with the best
            others = (self._surely_held(other) for other in view.in_play if other != name)
            goal = min(goal, max(others, default=0))
        luck = windfalls(view, name)
        prizes = self._prizes(name) if most + len(luck) + 2 >= goal else {}
        played = view.players[name].played
        has_two = "strategize" not in played or (
            "mobilize" not in played and has_supremacy("mobilize", played)
        )
        gains = {0: 1.0}
        for windfall in luck:
            gains = added(gains, {0: 1 - windfall.chance, 1: windfall.chance})

        def chance_with(*taken: str) -> float:
            total = added(self._tokens.counts({*realm, *taken}) if taken else held, gains)
            ruled_out = sum(chance for count, chance in held.items() if count not in possible)
            enough = sum(chance for count, chance in total.items() if count >= goal)
            return max(0.0, enough - ruled_out) / (1 - ruled_out)

        staying = chance_with()
        plans = [(odds, chance_with(code)) for code, odds in prizes.items()]
        for one, other in combinations(prizes, 2) if has_two else ():
            plans.append((_SECOND_MARCH * prizes[one] * prizes[other], chance_with(one, other)))
        chance = max((staying + odds * (won - staying) for odds, won in plans), default=staying)
        return Rival(name, fewest, most, round(100 * chance), list(prizes), luck)

    def _surely_held(self, name: str) -> int:
        return max(self._view.runes(name), min(self._held[name]))

    def _prizes(self, name: str) -> dict[str, float]:
        """The best few, each with the chance of taking it."""
        threats = {code: self._reach.threat(name, code) for code in self._real}
        odds = {code: threat.chance for code, threat in threats.items() if threat}
        best = sorted(odds, key=lambda code: -odds[code] * self._real[code])
        return {code: odds[code] for code in best[:_MOST_PRIZES] if odds[code]}
