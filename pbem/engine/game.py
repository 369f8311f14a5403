"""A season in progress: the position, its chance, its record, and whoever decides."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TypeVar

from pbem.engine.views import view_of
from pbem.pack.terms import TOP_OF_DIAL, Resource
from pbem.reading.fields import LARGEST_COUNT
from pbem.rules.chance import Stream, derive
from pbem.rules.control import next_in_seat
from pbem.rules.decisions import Decision
from pbem.rules.events import EVERYONE, Event, Fact, event_of
from pbem.rules.events.cards import BidsShown
from pbem.rules.events.heroes import QuestDone
from pbem.rules.events.orders import Chose
from pbem.rules.events.realm import DialChanged, FateReshuffled, InfluenceChanged
from pbem.rules.events.war import Share
from pbem.rules.fate import FateDeck
from pbem.rules.position import WILD, Deed, Position
from pbem.rules.questions import Question, kinds_in
from pbem.view.commander import Commander
from pbem.view.view import View

T = TypeVar("T")
MOST_ALTERNATIVES = 8
OUTCOMES = (BidsShown, QuestDone)
"""What a condition can ask about, and no position shows (Y11)."""
OnStop = Callable[[Question, "Game"], None]
"""It may give the commanders new orders, or raise to leave the season unfinished."""


class IllegalAnswer(Exception):
    """A commander's fault, never a player's: orders are turned into legal answers."""


class Game:
    keeps_record = True
    """Without one there is no need to note what anyone sees, or how a battle goes."""

    def __init__(
        self, position: Position, seed: bytes, turn: int, commanders: Mapping[str, Commander]
    ) -> None:
        """`commanders` has one for each player who will be asked, and one for "wild" (B11)."""
        self.position, self.pack = position, position.pack
        self.players, self.areas = dict(position.players), dict(position.areas)
        self.heroes = dict(position.heroes)
        position.players, position.areas, position.heroes = self.players, self.areas, self.heroes
        self.fresh: defaultdict[str, Counter[str]] = defaultdict(Counter)
        """The tactics cards that each player has drawn this season (K2)."""
        self.granted: defaultdict[tuple[str, str], list[Share]] = defaultdict(list)
        """By player and verb, the cards that have given a boon this season."""
        self.starfalls: set[str] = set()
        """The cards whose rune has fallen."""
        self.events: list[Event] = []
        self.outcomes: list[Event] = []
        self.cause = "setup"
        self.acting = ""
        """Whose event, season's effect or card is being played."""
        self.fate = FateDeck(position.decks.fate, position.discards.fate, self._reshuffled_fate)
        self._key, self._commanders = derive(seed, "turn", turn), commanders
        self._streams: dict[tuple[str, ...], Stream] = {}
        self.on_stop: OnStop = lambda question, game: None
        self.is_revealed, self._stops = False, 0

    def chance(self, *purpose: str) -> Stream:
        """A stream to a purpose, so that one player's hidden choice cannot shift another's luck."""
        if purpose not in self._streams:
            self._streams[purpose] = Stream(derive(self._key, *purpose))
        return self._streams[purpose]

    def tell(self, rule: str, fact: Fact) -> None:
        self.events.append(event_of(fact, rule, self.cause, [EVERYONE]))
        if isinstance(fact, OUTCOMES):
            self.outcomes.append(self.events[-1])

    def whisper(self, player: str, rule: str, fact: Fact) -> None:
        self.events.append(event_of(fact, rule, self.cause, [player]))

    def look(self, player: str) -> View:
        return view_of(self.position, player, self.outcomes)

    def ask(self, decision: Decision[T], rule: str = "") -> T:
        """`rule` is that of the card or power which gives the choice, if one does."""
        player, rule = decision.player, rule or decision.rule
        if player == WILD and self.acting:
            player = next_in_seat(self.position, self.acting) or WILD
        # Whoever decides for wild units, their default knows only what everyone does.
        answer = self._commanders[player].answer(decision, lambda: self.look(decision.player))
        if not decision.allows(answer.value):
            raise IllegalAnswer(f"{player} answered {type(decision).__name__} with {answer.value}")
        for note in answer.notes:
            self.whisper(player, rule, note)
        was_a_choice = len(decision.options) > 1 or (answer.source == "orders" and decision.options)
        is_routine = decision.routine or decision.player == WILD
        goes_unsaid = answer.source == "rules" or (is_routine and answer.source == "default")
        if was_a_choice and not goes_unsaid and player in self.players:
            others = [option for option in decision.options if option != answer.value]
            chose = Chose(
                decision.question,
                decision.area,
                decision.words(answer.value),
                [decision.words(option) for option in others[:MOST_ALTERNATIVES]],
                answer.source,
                answer.key,
                decision.subject,
            )
            self.whisper(player, rule, chose)
        return answer.value

    def stop(self, question: Question) -> None:
        """Where a player may change their orders, if the game's rules ask for that."""
        if question.kind in kinds_in(self.position.rules.ask):
            self._stops += 1
            self.on_stop(replace(question, number=self._stops, is_revealed=self.is_revealed), self)

    def gain_influence(self, player: str, amount: int, rule: str) -> None:
        """A negative amount is lost, so far as the player has it."""
        holder = self.players[player]
        amount = min(max(amount, -holder.influence), LARGEST_COUNT - holder.influence)
        holder.influence += amount
        self.tell(rule, InfluenceChanged(player, amount, holder.influence))

    def record_deed(self, player: str, deed: Deed, times: int = 1) -> None:
        """Like influence, a deed stops at the largest count, which is all that a card can ask."""
        deeds = self.players[player].deeds
        deeds[deed] = min(deeds[deed] + times, LARGEST_COUNT)

    def move_dial(self, player: str, resource: Resource, amount: int, rule: str) -> None:
        dials = self.players[player].dials
        level = min(max(dials[resource] + amount, 0), TOP_OF_DIAL)
        self.tell(rule, DialChanged(player, resource, level - dials[resource], level))
        dials[resource] = level

    def _reshuffled_fate(self, cards: list[int]) -> list[int]:
        self.tell("B10", FateReshuffled())
        return self.chance("fate").shuffled(cards)
