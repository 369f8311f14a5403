"""The few lines that open a report: what decides the game, weightiest first."""

from collections.abc import Iterable, Iterator

from pbem.advice.rune_tokens import tokens_after
from pbem.briefing.dangers import dangers, supremacy
from pbem.briefing.own_runes import rune_changes, runes_held
from pbem.briefing.race import race_lines, runners
from pbem.briefing.reach import Reach
from pbem.forecast.coming import coming
from pbem.reports.sections.headlines import DECISIVE, GRAVE, weighed
from pbem.rules.control import turn_order
from pbem.rules.events import realm
from pbem.rules.questions import Question
from pbem.text import briefing as wording
from pbem.text import page, questions, setup
from pbem.text.grammar import paragraph
from pbem.text.primer import primer
from pbem.text.voice import Voice
from pbem.view.view import Pool, Runner, View

MOST_LETTERS = 2000
_MOST_TRIFLES = 4


def add_briefing(view: View, before: Iterable[Pool]) -> None:
    """`before` is what the viewer knew of the rune tokens when the view's season began."""
    voice, before = Voice(view), list(before)
    if view.question:
        view.tokens = before
        _fit(view, list(_so_far(view.question, voice, before)))
        return
    tokens = tokens_after(before, view)
    ahead = view if view.winner else coming(view)
    reach = Reach(ahead)
    race = [] if view.winner else runners(view, tokens, reach)
    view.tokens = tokens.pools
    view.race = {each.player: Runner(each.fewest, each.most, each.percent) for each in race}

    runes, news = _news(voice, before)
    lines = [
        *(text for weight, text in news if weight >= DECISIVE),
        *runes,
        *(runes_held(view, tokens, ahead) if view.owes_orders else ()),
        *race_lines(voice, race),
        *(text for weight, text in news if GRAVE <= weight < DECISIVE),
        *(dangers(view, ahead, reach) if view.owes_orders else ()),
        *[text for weight, text in news if weight < GRAVE][:_MOST_TRIFLES],
    ]
    if view.owes_orders:
        lines += primer(view.rules, view.pack) if view.opening else [supremacy(view)]
    _fit(view, lines)


def _news(voice: Voice, before: list[Pool]) -> tuple[list[str], list[tuple[int, str]]]:
    """What became of the runes, and all else with its weight."""
    facts = [event.fact for event in voice.view.events]
    if voice.view.viewer not in voice.view.players:
        return [], weighed(voice, facts)
    others = [f for f in facts if not (isinstance(f, realm.RuneGained) and f.player == voice.me)]
    return list(rune_changes(voice, before)), weighed(voice, others)


def _so_far(question: Question, voice: Voice, before: list[Pool]) -> Iterator[str]:
    view = voice.view
    if view.owes_orders:
        yield paragraph(questions.put(question, voice), questions.silence(question))
    else:
        yield questions.told(question, voice)
    for number, offer in enumerate(view.offers, 1):
        yield page.LABELLED(label=setup.numbered(number), value=setup.chosen(view, offer))
    if question.step:
        return
    if question.is_revealed:
        cards = [(name, view.players[name].played[-1]) for name in turn_order(view)]
        yield questions.cards_revealed(cards, voice)
    runes, news = _news(voice, before)
    yield from runes
    yield from (text for _, text in news)


def _fit(view: View, lines: list[str]) -> None:
    view.briefing = list(_fitting(lines))
    view.further = lines[len(view.briefing) :]
    if view.further:
        view.briefing.append(wording.MORE(len(view.further)))


def _fitting(lines: list[str]) -> Iterator[str]:
    """With a mark and a line end to each, and room to say that there is more."""
    sizes = [len(line) + len("- \n") for line in lines]
    room = MOST_LETTERS
    if sum(sizes) > room:
        room -= len(wording.MORE(len(lines))) + len("- \n")
    for line, size in zip(lines, sizes, strict=True):
        if (room := room - size) < 0:
            return
        yield line
