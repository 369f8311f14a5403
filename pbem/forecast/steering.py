"""A season in which chance and rivals go as a route says, and what was noted on the way."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from pbem.advice.known_deck import FRESH, KnownDeck
from pbem.engine.game import Game
from pbem.engine.views import view_of
from pbem.forecast import stacking
from pbem.forecast.duel_odds import Duel
from pbem.forecast.reveals import Reveal
from pbem.pack.cards import Quest
from pbem.reading.tables import copied
from pbem.rules.battle.opening import Matchup, matchup
from pbem.rules.decisions import Decision
from pbem.rules.decisions.cards import Bid, BreakTie, PlayTactic
from pbem.rules.decisions.heroes import NextHero, Venture
from pbem.rules.decisions.realm import ChooseCard, HideReal, HideToken
from pbem.rules.decisions.units import ChooseMarch
from pbem.rules.events import Fact, heroes, war
from pbem.rules.heroes import cards_for_test
from pbem.rules.marching import March
from pbem.rules.order_cards import Card
from pbem.rules.position import WILD, Position
from pbem.text.premises import Premise
from pbem.view.commander import Commander
from pbem.view.view import View

T = TypeVar("T")
Route = tuple[int, ...]
"""Which way is taken at each fork. Past its end, it is the first way."""
_DRAWS = (war.Drew, war.Parleyed, heroes.QuestTested, heroes.DuelRound)


class Moment(NamedTuple):
    """The player's view as a march was about to be chosen, and the number of the march made."""

    decision: ChooseMarch
    view: View
    number: int
    deck: KnownDeck


class Fight(NamedTuple):
    match: Matchup
    tactics: list[str]
    deck: KnownDeck


class Trial(NamedTuple):
    quest: Quest
    deck: KnownDeck


@dataclass
class Notes:
    """What the events do not say."""

    moments: list[Moment] = field(default_factory=list)
    fights: dict[int, Fight] = field(default_factory=dict)
    """By the number of the march."""
    trials: dict[str, Trial] = field(default_factory=dict)
    duels: dict[str, tuple[Duel, KnownDeck]] = field(default_factory=dict)
    """These two are by the hero."""
    runes: list[list[str]] = field(default_factory=list)
    """For each rune gained, the areas in which the real token may lie."""
    fresh_starts: set[int] = field(default_factory=set)
    """How many events there were, each time that a march or a hero's turn was about to begin."""
    reveals: list[Premise] = field(default_factory=list)


DuelStacks = dict[Route, list[stacking.Stack]]
"""By the ways taken up to the duel. Branches share them, since they are slow to find."""


class SteeredGame(Game):
    """Only `me` starts any contest, since the rivals are idle."""

    def __init__(
        self,
        position: Position,
        commanders: Mapping[str, Commander],
        me: str,
        deck: KnownDeck,
        route: Route,
        duel_stacks: DuelStacks,
    ) -> None:
        super().__init__(copied(position), b"rehearsal", position.next_turn, commanders)
        self.notes = Notes()
        self.forks: list[int] = []
        """How many ways each had."""
        self.reveals: Mapping[str, list[Reveal]] = {}
        self.revealed: Mapping[str, list[Card]] = {}
        """What rivals have really played, in a season that has stopped after the reveal."""
        self._me, self._deck, self._route = me, deck, route
        self._duel_stacks = duel_stacks
        self._march: March | None = None
        self._is_real_placed = False
        rivals = [name for name in position.in_play if name != me]
        self._bidder = max(rivals, key=lambda name: self.players[name].influence, default="")

    def ask(self, decision: Decision[T], rule: str = "") -> T:
        if isinstance(decision, ChooseMarch | NextHero):
            self.notes.fresh_starts.add(len(self.events))
        if decision.player == self._me:
            self._note(decision, answer := super().ask(decision, rule))
            return answer
        options = decision.options
        if isinstance(decision, Bid) and decision.player == self._bidder:
            return self._fork(list(dict.fromkeys([options[0], options[-1]])))
        if isinstance(decision, BreakTie):
            return self._fork(options)
        if isinstance(decision, ChooseCard) and decision.player in self.reveals:
            card: Any
            card, premise = self._fork(self.reveals[decision.player])
            self.notes.reveals.append(premise)
            return card  # type: ignore[no-any-return]
        return super().ask(decision, rule)

    def look(self, player: str) -> View:
        view = super().look(player)
        for rival, played in self.revealed.items():
            view.players[rival].played = played
        return view

    def tell(self, rule: str, fact: Fact) -> None:
        super().tell(rule, fact)
        if isinstance(fact, _DRAWS):
            self._deck = self._deck.after(self.pack, len(fact.cards))
        match fact:
            case war.Marched(to=to, token=True) if self.areas[to].is_wild:
                self._before_parley()
            case war.BattleBegan():
                self._before_battle(fact)
            case heroes.DuelBegan(_, hero, rival, foe):
                duel = Duel(copied(self.position), self._commanders, hero, foe, rival != WILD)
                self.notes.duels[hero] = duel, self._deck
                self._before_duel(duel)

    def _note(self, decision: Decision[Any], answer: Any) -> None:
        notes = self.notes
        match decision, answer:
            case ChooseMarch() as choice, _:
                self._march, view = answer, view_of(self.position, self._me)
                notes.moments.append(
                    Moment(choice, view, answer.number if answer else 0, self._deck)
                )
            case PlayTactic(battle=battle, played=played), None if battle:
                fight = notes.fights[notes.moments[-1].number]
                fight.tactics.extend(played)
                deck = self._certain_deck
                self._stack(stacking.for_battle(self.pack, deck, fight.match, tuple(played)))
            case Venture(about=hero), ("quest", name):
                self._before_quest(hero, self.pack.quests[name])
            case HideReal(), _:
                notes.runes.append([answer] if answer else [])
                self._is_real_placed = bool(answer)
            case HideToken(), _ if not self._is_real_placed:
                notes.runes[-1].append(answer)

    def _before_parley(self) -> None:
        if self._march and self._march.parley:
            paid = min(self._march.parley, self.players[self._me].influence)
            count = paid + self.position.boon(self._me, "diplomacy")
            self._stack(stacking.for_parley(self.pack, self._certain_deck, count))

    def _before_battle(self, began: war.BattleBegan) -> None:
        """The deck is stacked only once the player's battle cards are known."""
        decision, _, number, _ = self.notes.moments[-1]
        units: Any = began.attackers
        match = matchup(self.position, self._me, began.area, units, is_conquering(decision))
        self.notes.fights[number] = Fight(match, [], self._deck)

    def _before_quest(self, hero: str, quest: Quest) -> None:
        self.notes.trials[hero] = Trial(quest, self._deck)
        if quest.test:
            count = cards_for_test(self.position, hero, quest.test)
            self._stack(stacking.for_test(self.pack, self._certain_deck, count, quest.needs))

    @property
    def _certain_deck(self) -> KnownDeck:
        """After any draw the discards may be back, so no card can be ruled out."""
        return FRESH if self._deck.spent else self._deck

    def _before_duel(self, duel: Duel) -> None:
        taken = (*self._route, *[0] * len(self.forks))[: len(self.forks)]
        if taken not in self._duel_stacks:
            self._duel_stacks[taken] = stacking.for_duel(duel, self._certain_deck)
        self._stack(self._duel_stacks[taken])

    def _stack(self, stacks: list[stacking.Stack]) -> None:
        self.fate.cards[:], self.fate.discards[:] = self._fork(stacks), []

    def _fork(self, ways: Sequence[T]) -> T:
        number = len(self.forks)
        self.forks.append(len(ways))
        return ways[self._route[number] if number < len(self._route) else 0]


def is_conquering(decision: ChooseMarch) -> bool:
    return decision.card == "conquer" and decision.supremacy
