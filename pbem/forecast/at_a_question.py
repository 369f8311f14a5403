"""The forecast of an answer about a rune, a defence or a retreat: the engine plays just that."""

from collections.abc import Iterator, Mapping, Sequence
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
from pbem.reading.document import Document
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
        self.taken_from_decoy = ""
        """The real rune's area, unless the decoy has another that was named for it."""

    def ask(self, decision: Decision[T], rule: str = "") -> T:
        answer = super().ask(decision, rule)
        if isinstance(decision, HideReal | HideDecoy) and answer:
            self.is_left_to_chance = False
            self.taken_from_decoy = str(answer) if isinstance(decision, HideReal) else ""
        return answer


def foreseen(
    orders: Orders, answer: Orders, view: View, question: Question, document: Document
) -> tuple[list[Step], list[Problem]]:
    """`orders` are as the answer leaves them."""
    game, voice = _Moment(orders, view), Voice(view)
    if question.kind == "rune":
        steps, warnings = _rune(game, voice)
        return steps, [*_impossible(answer, _open_to_runes(game, view), document), *warnings]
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
    legal = {"retreat_to": question.refuges}
    return list(map(Step, texts)), list(_impossible(answer, legal, document))


def _impossible(
    answer: Orders, legal: Mapping[str, Sequence[str]], document: Document
) -> Iterator[Problem]:
    """A list of preferences passes over what cannot be had, which a player may not expect."""
    for heading, table in (("this-season", answer.this_season), ("standing", answer.standing)):
        for key, areas in legal.items():
            named = dict.fromkeys(getattr(table, key) or ())
            if failing := [code for code in named if code not in (*areas, "none")]:
                found = problem("area-impossible", key=key, areas=failing, legal=list(areas))
                yield document.locate([heading, key], found)


def _open_to_runes(game: _Moment, view: View) -> dict[str, list[str]]:
    """By key. A decoy's area is free only if that decoy has been discarded."""
    me, freed = view.viewer, [fact.area for fact in facts(game.events, realm.DecoyDiscarded)]
    free = [c for c, a in view.areas.items() if a.owner in ("", me) and (not a.rune or c in freed)]
    return {
        "discard_decoys": [code for code, area in view.realm(me).items() if area.rune == "decoy"],
        "hide_in": free,
        "hide_real": free,
        "hide_decoy": [code for code in free if code != game.taken_from_decoy],
    }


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
