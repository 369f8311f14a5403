"""The forecast of an answer about a rune, a defence or a retreat: the engine plays just that."""

from typing import TypeVar

from pbem.advice.defaults import Defaults
from pbem.advice.known_deck import known_deck
from pbem.advice.odds import odds_of
from pbem.engine.areas import retreat
from pbem.engine.battles import attack
from pbem.engine.game import Game
from pbem.engine.runes import gain_rune
from pbem.forecast.imagining import imagined
from pbem.forecast.step import Step
from pbem.orders.answering.commander import OrdersCommander
from pbem.orders.model import Orders
from pbem.reading.problems import Problem, problem
from pbem.rules.battle.opening import matchup
from pbem.rules.decisions import Decision
from pbem.rules.decisions.realm import HideDecoy, HideReal
from pbem.rules.events import cards, facts, realm, war
from pbem.rules.position import WILD
from pbem.rules.questions import Question
from pbem.text import questions
from pbem.text.voice import Voice
from pbem.text.words import army
from pbem.view.commander import Commander
from pbem.view.planning import fresh_tactics, season_so_far
from pbem.view.view import View

T = TypeVar("T")


class _Moment(Game):
    def __init__(self, orders: Orders, view: View) -> None:
        position, me = imagined(view), view.viewer
        standing = position.players[me].standing = view.me.standing.updated(orders.standing)
        others: dict[str, Commander] = {name: Defaults() for name in (*view.players, WILD)}
        commanders = others | {me: OrdersCommander(orders, standing)}
        super().__init__(position, b"rehearsal", view.next_turn, commanders)
        self.fresh[me], self.outcomes = fresh_tactics(view), season_so_far(view)
        self.is_left_to_chance = True

    def ask(self, decision: Decision[T], rule: str = "") -> T:
        answer = super().ask(decision, rule)
        if isinstance(decision, HideReal | HideDecoy) and answer:
            self.is_left_to_chance = False
        return answer


def foreseen(orders: Orders, view: View, question: Question) -> tuple[list[Step], list[Problem]]:
    game, voice = _Moment(orders, view), Voice(view)
    if question.kind == "rune":
        return _rune(game, voice)
    if question.attacker:
        return [_defence(game, question, voice)], []
    retreat(game, voice.me, question.area, question.units.copy())
    texts = [
        *(
            questions.retreating(army(f.units), voice.place(f.to))
            for f in facts(game.events, war.Retreated)
        ),
        *(questions.perishing(army(fact.units)) for fact in facts(game.events, war.Perished)),
    ]
    return list(map(Step, texts)), []


def _rune(game: _Moment, voice: Voice) -> tuple[list[Step], list[Problem]]:
    gain_rune(game, voice.me)
    discarded = facts(game.events, realm.DecoyDiscarded)
    steps = [Step(questions.discarding(voice.place(fact.area))) for fact in discarded]
    hidden = facts(game.events, realm.RuneGained)[0].areas
    real = [c for c in hidden if game.is_left_to_chance or game.areas[c].rune == "real"]
    if not real:
        return steps, [problem("rune-has-no-place")]
    steps.append(Step(questions.hiding([*map(voice.place, real)], [*map(voice.place, hidden)])))
    if outside := [code for code in real if game.areas[code].owner != voice.me]:
        return steps, [problem("rune-outside-realm", areas=outside, is_sure=outside == real)]
    return steps, []


def _defence(game: _Moment, question: Question, voice: Voice) -> Step:
    view, (attacker, code, units) = voice.view, (question.attacker, question.area, question.units)
    match = matchup(view, attacker, code, units, question.conquering)
    attack(game, attacker, code, units.copy(), question.conquering)
    played = tuple(f.card for f in facts(game.events, cards.TacticPlayed) if f.player == voice.me)
    odds = odds_of(view.pack, match, deck=known_deck(view), defending=played)
    names, percent = [voice.card(card, "tactics") for card in played], round(100 - odds.percent, 1)
    text = questions.defence(voice.place(code), percent, names)
    return Step(text, figures={"informed_wins_percent": odds.percent})
