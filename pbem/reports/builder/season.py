"""What the season asks, whatever the card: the set-up, the event, heroes, hunger and tactics."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations

from pbem.pack.effects import VERBS, Effect
from pbem.pack.terms import ATTRIBUTES, RESOURCES
from pbem.reports.builder.controls import (
    Control,
    cards,
    group,
    number,
    option,
    people,
    pick,
    places,
    rank,
    section,
    terms,
    unit_count,
)
from pbem.reports.prospects import Prospects
from pbem.rules.aims import likely_rations, payable_choices, targets
from pbem.rules.heroes import hero_reach, training_points, ventures
from pbem.rules.measures import affected_by
from pbem.rules.position import MOST_TRAINING
from pbem.text import card_text
from pbem.text.builder import season_labels as labels
from pbem.text.builder.common_labels import DEFAULT, NOTHING
from pbem.text.catalogue import capital
from pbem.text.grammar import commas, noted
from pbem.text.terms import term
from pbem.text.voice import Voice
from pbem.text.words import amount, spaced


def season_sections(voice: Voice, prospects: Prospects) -> Iterator[Control]:
    view = voice.view
    if view.setup_open:
        yield section(labels.SETUP(), "setup", _setup(voice), folded=True)
    if event := view.pack.seasons.get(view.season_card):
        title = voice.card(view.season_card, "seasons")
        yield section(title, "event", _event(voice), hint=card_text.season_text(event))
    for name in view.company(view.viewer) if view.season == "summer" else ():
        task = pick(labels.TASK(), "do", list(_tasks(voice, prospects, name)), DEFAULT())
        title = labels.HERO_IN(hero=voice.hero(name), area=view.heroes[name].area)
        yield section(title, "hero", [task], base={"name": name})
    if view.season == "winter":
        yield section(labels.HUNGER(), "starve", _hunger(voice), folded=True)


def tactic_sections(voice: Voice) -> Iterator[Control]:
    view = voice.view
    for name in view.me.tactics:
        card = view.pack.tactics[name]
        if card.is_for_battle:
            rivals = [p for p in view.in_play if p != view.viewer]
            foes = rank(
                labels.ONLY_AGAINST(), "against", [*people(rivals), option(labels.WILD(), "wild")]
            )
            whens = [option(labels.OCCASIONS[when](), when) for when in occasions(card.when)]
            limits = [rank(labels.ONLY_WHEN(), "when", whens), foes]
        elif card.when in ("order", view.season):
            limits = list(_aims(voice, card.effects))
        else:
            continue
        play = option(labels.PLAY_IT(), name, fields=list(filter(None, limits)))
        choice = pick(card_text.tactic_text(card), "card", [play], labels.KEEP_IT())
        title = labels.TACTIC(card=voice.card(name, "tactics"))
        yield section(title, "tactic", [choice], base={})


def occasions(timing: str) -> list[str]:
    barred = {"attack": ("defending", "stronghold-attacked"), "defence": ("attacking",)}
    return [when for when in labels.OCCASIONS if when not in barred.get(timing, ())]


def _setup(voice: Voice) -> Iterator[Control]:
    view = voice.view
    home = [code for code, area in view.realm(view.viewer).items() if area.home == view.viewer]
    yield pick(labels.STRONGHOLD(), "stronghold", places(home), labels.AS_IT_IS())
    yield pick(labels.DECOY(), "decoy", places(home), labels.AS_IT_IS())
    other = cards(voice, "heroes", filter(None, [view.me.other_hero]))
    yield pick(labels.HERO(), "hero", other, labels.AS_IT_IS())
    yield pick(labels.HERO_STARTS(), "hero_at", places(home), labels.AS_IT_IS())
    units = sum((view.areas[code].units for code in home), Counter[str]()).items()
    for code in home:
        counts = (unit_count(u, ["place", code, u], n, pool=u) for u, n in units)
        yield group(labels.PUT_IN(place=voice.place(code)), counts)


def _event(voice: Voice) -> Iterator[Control]:
    view, me = voice.view, voice.view.viewer
    card = view.pack.seasons[view.season_card]
    if card.bid:
        yield number(labels.BID(), "bid", view.me.influence, hint=labels.BID_HINT())
        if view.boon(me, "break-ties"):
            yield rank(labels.TIE(), "tie_to", people(view.in_play))
    if me in affected_by(view, card):
        yield from _aims(voice, card.effects)
        choices = [
            option(capital(spaced(name)), name, fields=list(_aims(voice, card.choices[name])))
            for name in payable_choices(view, me, card)
        ]
        yield pick(labels.CHOICE(), "choice", choices, DEFAULT())


def _aims(voice: Voice, effects: Iterable[Effect]) -> Iterator[Control]:
    """One key serves all the effects that aim at its kind of target."""
    view, aimed = voice.view, [(VERBS[effect.do].aim, effect) for effect in effects]

    def choice(wanted: str) -> list[str]:
        found = [t for aim, e in aimed if aim == wanted for t in targets(view, view.viewer, e)]
        options = list(dict.fromkeys(found))
        return options if len(options) > 1 else []

    most = sum(aim == "area" for aim, _ in aimed)
    is_raid = any(effect.do == "raid" and not effect.resource for _, effect in aimed)
    is_open = any(aim == "resource" and not effect.resource for aim, effect in aimed)
    dials = RESOURCES if is_raid else choice("resource") if is_open else ()
    controls = [
        rank(labels.WHERE(), "at", places(choice("area")), most=most),
        pick(labels.AGAINST(), "against", people(choice("rival")), DEFAULT()),
        pick(labels.WHICH_DIAL(), "resource", terms("resource", dials), DEFAULT()),
        pick(labels.WHICH_HERO(), "hero", cards(voice, "heroes", choice("hero")), DEFAULT()),
    ]
    return filter(None, controls)


def _tasks(voice: Voice, prospects: Prospects, name: str) -> Iterator[Control]:
    view, hero = voice.view, voice.view.heroes[name]
    if not hero.routed:
        near = hero_reach(prospects.sure, name)
        goals = [
            _goal(voice, name, code, "" if code in near else prospects.cards_granting("stride"))
            for code in sorted(hero_reach(prospects.hoped, name))
        ]
        yield _task("move", fields=[pick(labels.GOAL(), "to", goals)])
    if hero.damage and view.areas[hero.area].owner == view.viewer:
        yield _task("heal")
    room = [which for which in ATTRIBUTES for _ in range(MOST_TRAINING - hero.trained[which])]
    if points := min(len(room), training_points(view, name)):
        courses = map(Counter[str], dict.fromkeys(combinations(room, points)))
        lessons = list(map(_lesson, courses))
        yield _task("train", fields=[pick(labels.LESSON(), "train", lessons, DEFAULT())])
    yield _task("rest")


def _task(task: str, **more: object) -> Control:
    return option(capital(term("task", task)), task, **more)


def _lesson(course: Counter[str]) -> Control:
    label = commas(amount(points, "attribute", which) for which, points in course.items())
    return option(label, list(course.elements()))


def _goal(voice: Voice, name: str, code: str, aid: str) -> Control:
    found = ventures(voice.view, name, code)
    deeds = [
        option(labels.TRY_QUEST(quest=voice.card(what, "quests")), {"then": kind, "quest": what})
        if kind == "quest"
        else option(labels.DUEL(hero=voice.hero(what)), {"then": kind, "target": what})
        for kind, what in found
    ]
    remarks = [term("venture", kind) for kind in dict.fromkeys(kind for kind, _ in found)]
    if aid:
        remarks.append(labels.ONLY_WITH(cards=aid))
    fields = [pick(labels.THEN(), "", deeds, NOTHING())] if deeds else []
    return option(noted(code, commas(remarks)), code, area=code, fields=fields)


def _hunger(voice: Voice) -> Iterator[Control]:
    food = likely_rations(voice.view, voice.view.viewer)
    for code, area in voice.view.realm(voice.view.viewer).items():
        if (excess := area.size - food) > 0:
            units = area.everyone.items()
            counts = (unit_count(u, [code, u], min(n, excess)) for u, n in units)
            yield group(labels.LOSES(excess, place=voice.place(code)), counts)
