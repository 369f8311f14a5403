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
)
from pbem.reports.prospects import Prospects
from pbem.rules.aims import likely_rations, payable_choices, targets
from pbem.rules.heroes import hero_reach, training_points, ventures
from pbem.rules.measures import affected_by
from pbem.rules.position import MOST_TRAINING
from pbem.text import card_text
from pbem.text.voice import Voice
from pbem.text.words import amounts, spaced

OCCASIONS = {
    "attacking": "When I attack",
    "defending": "When I defend",
    "stronghold-attacked": "When a stronghold of mine is attacked",
    "outnumbered": "When I am outnumbered",
}


def season_sections(voice: Voice, prospects: Prospects) -> Iterator[Control]:
    view = voice.view
    if view.setup_open:
        yield section("Remake your set-up", "setup", _setup(voice), folded=True)
    if event := view.pack.seasons.get(view.season_card):
        title = voice.card(view.season_card, "seasons")
        yield section(title, "event", _event(voice), hint=card_text.season_text(event))
    for name in view.company(view.viewer) if view.season == "summer" else ():
        task = pick("This summer", "do", list(_tasks(voice, prospects, name)), "Default")
        title = f"{voice.hero(name)}, in {view.heroes[name].area}"
        yield section(title, "hero", [task], base={"name": name})
    if view.season == "winter":
        yield section("Who starves first", "starve", _hunger(voice), folded=True)


def tactic_sections(voice: Voice) -> Iterator[Control]:
    view = voice.view
    for name in view.me.tactics:
        card = view.pack.tactics[name]
        if card.is_for_battle:
            rivals = [p for p in view.in_play if p != view.viewer]
            foes = rank("Only against", "against", people([*rivals, "wild"]))
            whens = [option(OCCASIONS[when], when) for when in occasions(card.when)]
            limits = [rank("Only", "when", whens), foes]
        elif card.when in ("order", view.season):
            limits = list(_aims(voice, card.effects))
        else:
            continue
        play = option("Play it", name, fields=list(filter(None, limits)))
        choice = pick(card_text.tactic_text(card), "card", [play], "Keep it")
        yield section(f"Tactics: {voice.card(name, 'tactics')}", "tactic", [choice], base={})


def occasions(timing: str) -> list[str]:
    barred = {"attack": ("defending", "stronghold-attacked"), "defence": ("attacking",)}
    return [when for when in OCCASIONS if when not in barred.get(timing, ())]


def _setup(voice: Voice) -> Iterator[Control]:
    view = voice.view
    home = [code for code, area in view.realm(view.viewer).items() if area.home == view.viewer]
    yield pick("Your stronghold", "stronghold", places(home), "As it is")
    yield pick("Your decoy", "decoy", places(home), "As it is")
    other = cards(voice, "heroes", filter(None, [view.me.other_hero]))
    yield pick("Your hero", "hero", other, "As it is")
    yield pick("Your hero starts in", "hero_at", places(home), "As it is")
    units = sum((view.areas[code].units for code in home), Counter[str]()).items()
    for code in home:
        counts = (number(spaced(u).capitalize(), ["place", code, u], n, pool=u) for u, n in units)
        yield group(f"Put in {voice.place(code)}", counts)


def _event(voice: Voice) -> Iterator[Control]:
    view, me = voice.view, voice.view.viewer
    card = view.pack.seasons[view.season_card]
    if card.bid:
        yield number("Your bid", "bid", view.me.influence, hint="Every bid is spent (Y10).")
        if view.boon(me, "break-ties"):
            yield rank("Give a tie to", "tie_to", people(view.in_play))
    if me in affected_by(view, card):
        yield from _aims(voice, card.effects)
        choices = [
            option(spaced(name).capitalize(), name, fields=list(_aims(voice, card.choices[name])))
            for name in payable_choices(view, me, card)
        ]
        yield pick("Your choice", "choice", choices, "Default")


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
        rank("Where", "at", places(choice("area")), most=most),
        pick("Against", "against", people(choice("rival")), "Default"),
        pick("Which dial", "resource", terms("resource", dials), "Default"),
        pick("Which hero", "hero", cards(voice, "heroes", choice("hero")), "Default"),
    ]
    return filter(None, controls)


def _tasks(voice: Voice, prospects: Prospects, name: str) -> Iterator[Control]:
    view, hero = voice.view, voice.view.heroes[name]
    if not hero.routed:
        near = hero_reach(prospects.sure, name)
        goals = [
            _goal(voice, name, code, "" if code in near else prospects.only_with("stride"))
            for code in sorted(hero_reach(prospects.hoped, name))
        ]
        yield option("Move", "move", fields=[pick("To", "to", goals)])
    if hero.damage and view.areas[hero.area].owner == view.viewer:
        yield option("Heal", "heal")
    room = [which for which in ATTRIBUTES for _ in range(MOST_TRAINING - hero.trained[which])]
    if points := min(len(room), training_points(view, name)):
        courses = map(Counter[str], dict.fromkeys(combinations(room, points)))
        lessons = [option(amounts(course, course), list(course.elements())) for course in courses]
        yield option("Train", "train", fields=[pick("In what", "train", lessons, "Default")])
    yield option("Rest", "rest")


def _goal(voice: Voice, name: str, code: str, aid: str) -> Control:
    found = ventures(voice.view, name, code)
    deeds = [
        option(f"Try {voice.card(what, 'quests')}", {"then": kind, "quest": what})
        if kind == "quest"
        else option(f"Duel {voice.hero(what)}", {"then": kind, "target": what})
        for kind, what in found
    ]
    remarks = [*dict.fromkeys(kind for kind, _ in found), *filter(None, [aid])]
    label = f"{code} ({', '.join(remarks)})" if remarks else code
    return option(label, code, area=code, fields=deeds and [pick("Then", "", deeds, "Nothing")])


def _hunger(voice: Voice) -> Iterator[Control]:
    food = likely_rations(voice.view, voice.view.viewer)
    for code, area in voice.view.realm(voice.view.viewer).items():
        if (excess := area.size - food) > 0:
            units = area.everyone.items()
            counts = (number(spaced(u).capitalize(), [code, u], min(n, excess)) for u, n in units)
            yield group(f"{voice.place(code)} loses {excess}", counts)
