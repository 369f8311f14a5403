"""Plays the coming season on an imagined position, once for each way that it can go."""

from collections import deque
from collections.abc import Iterator
from itertools import takewhile
from typing import Any, NamedTuple, TypeVar

from pbem.advice.defaults import Defaults
from pbem.advice.known_deck import known_deck
from pbem.engine.season import play_out
from pbem.engine.views import view_of
from pbem.forecast.imagining import imagined
from pbem.forecast.reveals import harmless, reveals
from pbem.forecast.steering import DuelStacks, Notes, Route, SteeredGame
from pbem.orders.answering.commander import OrdersCommander
from pbem.orders.model import Orders
from pbem.rules.decisions import Decision
from pbem.rules.decisions.realm import ChooseCard
from pbem.rules.events import Event, Fact, cards, heroes, realm, war
from pbem.rules.events.orders import MarchTried
from pbem.rules.position import WILD
from pbem.text.premises import Premise
from pbem.view.commander import Answer, Commander, Look
from pbem.view.planning import fresh_tactics, season_so_far
from pbem.view.view import View

T = TypeVar("T")
MOST_BRANCHES = 100
_BY_CHANCE = (war.BattleBegan, war.Parleyed, heroes.DuelBegan, heroes.QuestTested)


class Foreseen(NamedTuple):
    """An event that is not itself chance, and how each contest before it went."""

    event: Event
    premises: tuple[Premise, ...]


class Branch(NamedTuple):
    """One way that the season can go."""

    after: View
    foreseen: list[Foreseen]
    premises: list[Premise]
    notes: Notes

    def split(self) -> tuple["Branch", "Branch"]:
        """What is foreseen before the reveal, and after it."""
        early = list(
            takewhile(lambda s: not isinstance(s.event.fact, realm.CardBegan), self.foreseen)
        )
        premises = [premise for premise in self.premises if not (premise.march or premise.rival)]
        return (
            self._replace(foreseen=early, premises=premises),
            self._replace(foreseen=self.foreseen[len(early) :]),
        )


class Idle(Defaults):
    def answer(self, decision: Decision[T], look: Look) -> Answer[T]:
        if isinstance(decision, ChooseCard):
            card: Any = harmless([*decision.options])
            return Answer(card, "default")
        return super().answer(decision, look)


def rehearse(orders: Orders, view: View) -> list[Branch]:
    """The branch that a forecast tells is first, and those that differ least from it come next."""
    position, me = imagined(view), view.viewer
    standing = position.players[me].standing = view.me.standing.updated(orders.standing)
    idle: dict[str, Commander] = {name: Idle() for name in (*position.players, WILD)}
    branches: list[Branch] = []
    routes, duel_stacks = deque[Route]([()]), DuelStacks()
    ways, question = reveals(orders, standing, view), view.question
    rivals = [name for name in view.players if name != me and question and question.is_revealed]
    while routes and len(branches) < MOST_BRANCHES:
        route, commanders = routes.popleft(), idle | {me: OrdersCommander(orders, standing)}
        game = SteeredGame(position, commanders, me, known_deck(view), route, duel_stacks)
        game.fresh[me], game.outcomes = fresh_tactics(view), season_so_far(view)
        game.reveals, game.revealed = ways, {name: view.players[name].played for name in rivals}
        play_out(game, from_the_reveal=bool(view.question))
        branches.append(_branch(game, me))
        routes += _turnings(route, game.forks)
    return branches


def _turnings(route: Route, forks: list[int]) -> Iterator[Route]:
    """The routes that leave this one at a fork past its end."""
    for ways in forks[len(route) :]:
        yield from ((*route, way) for way in range(1, ways))
        route = (*route, 0)


def _branch(game: SteeredGame, me: str) -> Branch:
    """What a fight or a test leads to is chance, up to the next march or hero."""
    foreseen: list[Foreseen] = []
    premises: list[Premise] = []
    by_chance, march, hero = "", 0, ""
    for number, event in enumerate(game.events):
        if isinstance(event.fact, realm.CardBegan):
            premises += [each for each in game.notes.reveals if each not in premises]
        if number in game.notes.fresh_starts or event.cause != by_chance:
            by_chance = ""
            if event.is_public or me in event.audience:
                foreseen.append(Foreseen(event, tuple(premises)))
        fact = event.fact
        by_chance = event.cause if isinstance(fact, _BY_CHANCE) else by_chance
        march = fact.number if isinstance(fact, MarchTried) else march
        hero = fact.hero if isinstance(fact, heroes.DuelBegan) else hero
        if premise := _premise(fact, me, march, hero):
            premises.append(premise)
    return Branch(view_of(game.position, me, game.events), foreseen, premises, game.notes)


def _premise(fact: Fact, me: str, march: int, duellist: str) -> Premise | None:
    match fact:
        case cards.BidsShown(_, winner):
            return Premise("bid-won" if winner == me else "bid-lost")
        case war.Parleyed(best=best):
            return Premise("parley-failed" if best == "red" else "parley-succeeded", march)
        case war.BattleEnded(_, winner):
            return Premise("battle-won" if winner == me else "battle-lost", march)
        case heroes.QuestTested(hero=hero, passed=passed):
            return Premise("quest-done" if passed else "quest-failed", hero=hero)
        case heroes.DuelEnded(winner, foe_won):
            return Premise("duel-won" if winner and not foe_won else "duel-lost", hero=duellist)
    return None
