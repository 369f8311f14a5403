"""Follows every rune token through a campaign's stored events."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pbem.rules.events import Event, facts
from pbem.rules.events.campaign import Amended
from pbem.rules.events.orders import Chose
from pbem.rules.events.realm import (
    ControlChanged,
    DecoyDiscarded,
    RuneFell,
    RuneGained,
    RuneSeen,
    RunesMoved,
)
from pbem.rules.events.war import BattleEnded
from pbem.text import rune_history as told
from pbem.text.voice import Voice
from pbem.view.view import View


class Swing(NamedTuple):
    """A change in the real runes that a player holds."""

    player: str
    before: int
    after: int


class Moment(NamedTuple):
    turn: int
    player: str
    text: str
    swings: list[Swing]


@dataclass
class Token:
    kind: str
    holder: str
    """Whoever last controlled its area. To leave it and come back is not to win it again."""
    origin: told.Origin


def turn_of(view: View) -> int:
    return 0 if view.opening else view.next_turn - 1


class RuneTrail:
    """The views must show every token, and every player's secret choices."""

    def __init__(self, views: Sequence[View]) -> None:
        self.tokens: dict[str, Token] = {}
        """Where they lie in the end, by area."""
        self._turn, self._voice = turn_of(views[0]), Voice(views[0])
        self.moments: dict[int, list[Moment]] = {self._turn: []}
        self._copy(views[0], told.Origin("start", self._turn))
        self._counts = self._count()
        for view in views[1:]:
            self._follow_season(view)

    def _follow_season(self, view: View) -> None:
        self._turn, self._voice = turn_of(view), Voice(view)
        self.moments[self._turn] = []
        for index, event in enumerate(view.events):
            same_cause = (other for other in view.events[:index] if other.cause == event.cause)
            match event.fact:
                case ControlChanged() as change:
                    self._change_hands(change, facts(same_cause, BattleEnded))
                case RuneGained() as gain:
                    self._hide(gain, list(same_cause), facts(view.events[index:], RuneSeen))
                case RuneFell(area):
                    self.tokens[area] = Token("real", "", told.Origin("gained", self._turn))
                    self._tell("", told.FELL(area=self._voice.place(area)))
                case RunesMoved() as move:
                    self._put_back(move, facts(same_cause, Chose))
                case DecoyDiscarded(player, area):
                    self.tokens.pop(area, None)
                    self._tell(player, told.discarded(player, area, self._voice))
                case Chose("place-decoy", _, [area]):
                    self._place_decoy(event.audience[0], area)
        # An amendment is made between seasons, and shows as whatever the events do not explain.
        followed = self._real_runes()
        self._copy(view, told.Origin("amended", self._turn))
        if self._real_runes() != followed and facts(view.events, Amended):
            self._tell("", told.AMENDED())
        self._counts = self._count()

    def _change_hands(self, change: ControlChanged, battles: list[BattleEnded]) -> None:
        area, owner, before = change
        self._owners[area] = owner
        if not (token := self.tokens.get(area)):
            return
        if not owner:
            if token.kind == "real":
                self._tell(before, told.let_go(change, self._voice))
            return
        if owner != token.holder:
            token.holder, token.origin = owner, told.Origin("taken", self._turn, before)
        elif token.kind == "decoy":
            return
        fought = any((battle.area, battle.winner) == (area, owner) for battle in battles)
        self._tell(owner, told.captured(change, token.kind, fought, self._voice))

    def _hide(self, gain: RuneGained, earlier: list[Event], seen: list[RuneSeen]) -> None:
        """The gain does not say which token went where, but its player sees each straight after."""
        places = {}
        for _, area, kind in seen[: len(gain.areas)]:
            self.tokens[area] = Token(kind, gain.player, told.Origin("gained", self._turn))
            places[kind] = area
        source = told.source_of_rune(gain.player, [event.fact for event in earlier], self._voice)
        is_held = self._owners.get(places.get("real", "")) == gain.player
        self._tell(gain.player, told.gained(source, places, is_held, self._voice))

    def _put_back(self, move: RunesMoved, choices: list[Chose]) -> None:
        kinds = {area: self.tokens[area].kind if area in self.tokens else "" for area in move.areas}
        if any(chose.question == "swap-runes" and chose.choice == ["True"] for chose in choices):
            self._swap(*move.areas)
            self._tell(move.player, told.swapped(move.player, kinds, self._voice))
        else:
            self._tell(move.player, told.bluffed(move.player, kinds, self._voice))

    def _place_decoy(self, player: str, area: str) -> None:
        """While remaking the set-up (S8)."""
        areas = self._voice.view.areas
        for code, token in self.tokens.items():
            if token.kind == "decoy" and areas[code].home == player and code != area:
                self._swap(code, area)
                self._tell(player, told.decoy_placed(player, code, area, self._voice))
                return

    def _swap(self, one: str, other: str) -> None:
        to = {one: other, other: one}
        self.tokens = {to.get(area, area): token for area, token in self.tokens.items()}

    def _tell(self, player: str, text: str) -> None:
        before, self._counts = self._counts, self._count()
        swings = [
            Swing(name, before[name], self._counts[name])
            for name in self._voice.view.players
            if before[name] != self._counts[name]
        ]
        self.moments[self._turn].append(Moment(self._turn, player, text, swings))

    def _real_runes(self) -> dict[str, str]:
        """Who controls each, by its area."""
        return {a: self._owners[a] for a, token in self.tokens.items() if token.kind == "real"}

    def _count(self) -> Counter[str]:
        return Counter(self._real_runes().values())

    def _copy(self, view: View, origin: told.Origin) -> None:
        """Takes the map as it stands. A token that is not as it was followed gets this origin."""
        self._owners = {code: area.owner for code, area in view.areas.items()}
        followed, self.tokens = self.tokens, {}
        for code, area in view.areas.items():
            token = followed.get(code)
            if token and token.kind == area.rune and area.owner in ("", token.holder):
                self.tokens[code] = token
            elif area.rune:
                self.tokens[code] = Token(area.rune, area.owner, origin)
