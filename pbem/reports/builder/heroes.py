"""What each hero does in summer (H2), with the odds of a quest's test."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from typing import Any

from pbem.advice.hero_defaults import default_task
from pbem.advice.known_deck import FRESH, known_deck
from pbem.advice.odds import destiny_odds
from pbem.pack.cards import Quest
from pbem.pack.terms import ATTRIBUTES, DESTINIES
from pbem.reports.builder.aids import Aid
from pbem.reports.builder.conditions import only_if
from pbem.reports.builder.controls import (
    Control,
    Field,
    blank,
    note,
    option,
    pick,
    place,
    section,
    warning,
)
from pbem.reports.builder.prospects import Prospects
from pbem.reports.builder.tallies import all_of
from pbem.rules.heroes import cards_for_test, hero_reach, training_points, ventures
from pbem.rules.position import MOST_TRAINING
from pbem.text import hero_forecast
from pbem.text.builder import season_labels as labels
from pbem.text.builder.common_labels import DEFAULT, NOTHING, QUEST_UNTRIED
from pbem.text.builder.march_labels import REACHED_WITH
from pbem.text.catalogue import capital
from pbem.text.grammar import commas, noted, paragraph
from pbem.text.terms import term
from pbem.text.words import amount

_IMPLIED = {
    "to": {"do": "move"},
    "train": {"do": "train"},
    "quest": {"then": "quest"},
    "target": {"then": "duel"},
}


def hero_sections(prospects: Prospects) -> Iterator[Control]:
    view = prospects.view
    for name in view.company(view.viewer) if view.season == "summer" else ():
        tasks, ordered = list(_tasks(prospects, name)), f"ordered/{name}"
        for each in tasks:
            each["fields"] = [*each.get("fields", ()), only_if(prospects, is_revealed=False)]
            each["gives"] = {ordered: 1}
        unasked = default_task(view, name, [task["value"] for task in tasks])
        default = noted(DEFAULT(), term("task", unasked))
        task = prospects.parts.cite(pick(labels.TASK(), "do", tasks, default))
        title = labels.HERO_IN(hero=prospects.voice.hero(name), area=view.heroes[name].area)
        named = {"name": name}
        yield section(
            title, "hero", [task], id=f"hero/{name}", base=named, claims=named, implied=_IMPLIED
        )
        spare = {"name": name, "fallback": True}
        yield section(
            labels.HERO_FALLBACK(hero=prospects.voice.hero(name)),
            "hero",
            [task],
            id=f"fallback/{name}",
            base=spare,
            claims=spare,
            implied=_IMPLIED,
            needs=all_of(ordered),
            hint=labels.HERO_FALLBACK_HINT(),
            folded=True,
        )


def gone(name: str) -> str:
    """The tally of a hero who is no longer where the report has them."""
    return f"gone/{name}"


def _tasks(prospects: Prospects, name: str) -> Iterator[Control]:
    view, hero = prospects.view, prospects.view.heroes[name]
    if not hero.routed:
        yield _task("move", fields=[pick(labels.GOAL(), "to", list(_goals(prospects, name)))])
    if hero.damage and view.areas[hero.area].owner == view.viewer:
        yield _task("heal")
    room = [which for which in ATTRIBUTES for _ in range(MOST_TRAINING - hero.trained[which])]
    if points := min(len(room), training_points(view, name)):
        courses = map(Counter[str], dict.fromkeys(combinations(room, points)))
        lessons = list(map(_lesson, courses))
        lesson = pick(labels.LESSON(), "train", lessons, noted(DEFAULT(), labels.THE_LOWEST()))
        yield _task("train", fields=[prospects.parts.cite(lesson)])
    yield _task("rest")


def _task(task: str, **more: Any) -> Control:
    return option(capital(term("task", task)), task, **more)


def _lesson(course: Counter[str]) -> Control:
    label = commas(amount(points, "attribute", which) for which, points in course.items())
    return option(label, list(course.elements()))


def _goals(prospects: Prospects, name: str) -> Iterator[Field]:
    ways: dict[str, list[tuple[Aid, ...]]] = {}
    for aids, view, _ in prospects.aids.ways("stride"):
        for code in hero_reach(view, name):
            if not any({*earlier} <= {*aids} for earlier in ways.setdefault(code, [])):
                ways[code].append(aids)
    for code, sets in sorted(ways.items()):
        found = ventures(prospects.view, name, code)
        deeds = [_deed(prospects, name, kind, what) for kind, what in found]
        if all(kind != "duel" for kind, _ in found):
            deeds += _duel_on_chance(prospects)
        quests = [what for kind, what in found if kind == "quest"]
        idle = blank(NOTHING(), [_untried(prospects, name, quest) for quest in quests[:1]])
        goal = place(
            code,
            remark=commas(term("venture", kind) for kind in dict.fromkeys(k for k, _ in found)),
            fields=[prospects.parts.cite(pick(labels.THEN(), "", deeds, idle))],
            suggests=deeds[0]["value"] if quests else {},
            gives={} if code == prospects.view.heroes[name].area else {gone(name): 1},
        )
        yield prospects.parts.gated(
            goal, prospects.aids.gate(sets, REACHED_WITH) if sets[0] else {}
        )


def _duel_on_chance(prospects: Prospects) -> list[Control]:
    """A rival's hero may get there first."""
    if all(hero.owner == prospects.me for hero in prospects.view.heroes.values()):
        return []
    return [option(labels.DUEL_ANYONE(), {"then": "duel"}, [warning(labels.NOBODY_TO_DUEL())])]


def _untried(prospects: Prospects, name: str, quest: str) -> Control:
    voice = prospects.voice
    return warning(QUEST_UNTRIED(hero=voice.hero(name), quest=voice.card(quest, "quests")))


def _deed(prospects: Prospects, name: str, kind: str, what: str) -> Control:
    voice = prospects.voice
    unreckoned = prospects.parts.cite(note(labels.DUEL_ODDS(), offline=True))
    if kind == "duel":
        duel = {"then": kind, "target": what}
        return option(labels.DUEL(hero=voice.hero(what)), duel, [unreckoned])
    odds: list[Field] = [*_test_odds(prospects, name, voice.pack.quests[what])] or [unreckoned]
    label = labels.TRY_QUEST(quest=voice.card(what, "quests"))
    return option(label, {"then": kind, "quest": what}, odds)


def _test_odds(prospects: Prospects, name: str, quest: Quest) -> Iterator[Control]:
    if not quest.test:
        return
    deck, enough = known_deck(prospects.view), DESTINIES[DESTINIES.index(quest.needs) :]
    for _, view, clauses in prospects.aids.ways("luck"):
        cards = cards_for_test(view, name, quest.test)
        fresh, informed = (
            sum(destiny_odds(view.pack, cards, known)[destiny] for destiny in enough)
            for known in (FRESH, deck)
        )
        words = paragraph(
            labels.quest_odds(quest.test, cards, fresh),
            hero_forecast.informed_quest_odds(informed) if deck.discards else "",
        )
        yield note(words, tone="odds", offline=True, needs=all_of(*clauses))
