"""Preferences. A standing one starts as it is `now`, and is written only if it is changed."""

from typing import Any

from pbem.pack.terms import ATTRIBUTES, NEUTRAL
from pbem.reading.tables import plain
from pbem.reports.at_issue import preferences_at_issue
from pbem.reports.builder.area_remarks import remark_on
from pbem.reports.builder.controls import (
    Control,
    Field,
    cards,
    group,
    option,
    people,
    pick,
    place,
    places,
    rank,
    section,
    terms,
)
from pbem.reports.builder.hunger import hunger_section
from pbem.reports.builder.prospects import Prospects
from pbem.reports.builder.tactics import occasions
from pbem.rules.economy import AUTUMN_INFLUENCE
from pbem.rules.questions import kinds_in
from pbem.rules.standing import USES, Offer
from pbem.text.builder import standing_labels as labels
from pbem.text.builder.common_labels import DEFAULT
from pbem.text.catalogue import capital
from pbem.text.questions import YOUR_ANSWER, occasion
from pbem.text.voice import Voice
from pbem.text.words import amount, unit_name
from pbem.view.view import View


def standing_section(prospects: Prospects) -> Control:
    view = prospects.view
    is_a_step = ["autumn"] if view.season == "autumn" else []
    fields = _by_topic(prospects, plain(view.me.standing), but_for=is_a_step)
    return section(labels.TITLE(), "standing", fields, hint=labels.HINT(), folded=True)


def this_season_section(prospects: Prospects) -> Control:
    """What a question is about; whether to be asked at all; and any preference, for one turn."""
    view, question = prospects.view, prospects.view.question
    waiving = _control(prospects, "waive")
    if not question or question.is_about_the_card:
        topics = _by_topic(prospects, {}, but_for=["autumn", "tactic", "waive"])
        title, hint = labels.THIS_SEASON(), labels.THIS_SEASON_HINT()
        return section(title, "this-season", [waiving, *topics], hint=hint, folded=True)
    at_issue = preferences_at_issue(view, question).items()
    asked = [_control(prospects, key, only=named) for key, named in at_issue if _applies(view, key)]
    if not asked:
        return section(labels.THIS_SEASON(), "this-season", [waiving], folded=True)
    return section(
        YOUR_ANSWER(), "this-season", [*asked, group(labels.THIS_SEASON(), [waiving], folded=True)]
    )


def _by_topic(prospects: Prospects, now: dict[str, Any], but_for: list[str]) -> list[Field]:
    topics: dict[str, list[Field]] = {topic: [] for topic in labels.TOPICS}
    for key, control in prospects.shared(_controls).items():
        if key not in but_for:
            start = {"now": now.get(key), "unset": [] if USES[key].is_list else "default"}
            topics[USES[key].topic].append([control, start] if now.get(key) else control)
    return [group(title(), topics[topic], folded=True) for topic, title in labels.TOPICS.items()]


def _controls(prospects: Prospects) -> dict[str, Field]:
    """Each preference that means something for this player."""
    parts, keys = prospects.parts, [key for key in labels.LABELS if _applies(prospects.view, key)]
    controls = {key: _control(prospects, key) for key in keys}
    if not prospects.view.question and prospects.shared(hunger_section):
        for key in ("starve_first", "lose_first"):
            controls[key]["hint"] = labels.ALSO_THIS_WINTER()
    return {key: parts.cite(parts.sharing(it, "options")) for key, it in controls.items() if it}


def _applies(view: View, key: str) -> bool:
    return not USES[key].needs or USES[key].needs in _traits(view)


def _traits(view: View) -> set[str]:
    """What the player's side has, of all that a standing order may need."""
    own = [unit for unit in view.pack.units.values() if unit.side in (view.me.faction, NEUTRAL)]
    traits: set[str] = {effect.do for unit in own for effect in unit.special}
    if view.faction(view.viewer).defences_spent:
        traits.add("spent-defences")
    return traits


def _control(prospects: Prospects, key: str, only: list[str] | None = None) -> Control:
    use, label = USES[key], labels.LABELS[key]()
    extras = [option(labels.EXTRA_WORDS[word](), word) for word in use.also]
    options = _offered(prospects.voice, use.offers) + extras
    if only is not None and use.is_list:
        if use.offers == "hiding-places":
            named = [place(code, remark=remark_on(prospects, code)) for code in only]
        else:
            by_value = {each if isinstance(each, str) else each["value"]: each for each in options}
            named = [by_value.get(value) or place(value) for value in only]
        options = named + (extras if only else [])
    return rank(label, key, options) if use.is_list else pick(label, key, options, DEFAULT())


def _offered(voice: Voice, offer: Offer) -> list[Control]:
    view, me = voice.view, voice.view.viewer
    match offer:
        case "own-units" | "enemy-units":
            return _units(view, own=offer == "own-units")
        case "wild-units":
            return [option(capital(unit_name(u)), u) for u in view.pack.units if view.is_neutral(u)]
        case "strongholds":
            return places(view.strongholds(me))
        case "areas":
            return places(view.areas)
        case "hiding-places":
            return places(code for code, area in view.areas.items() if area.owner in ("", me))
        case "decoys":
            return places(code for code, area in view.realm(me).items() if area.rune == "decoy")
        case "players":
            return people(view.in_play)
        case "attributes":
            return terms("attribute", ATTRIBUTES)
        case "rewards":
            carried = (r for hero in view.company(me).values() for r in hero.shown + hero.rewards)
            return cards(voice, "rewards", carried)
        case "tactics-cards":
            return cards(voice, "tactics", view.me.tactics)
        case "battle-habits":
            return _habits(voice)
        case "autumn-gains":
            influence = amount(AUTUMN_INFLUENCE, "offer", "influence")
            return [option(influence, "influence"), option(labels.A_TACTICS_CARD(), "tactics")]
        case "questions":
            return [option(capital(occasion(kind)), kind) for kind in kinds_in(view.rules.ask)]
        case "policies":
            return [option(label(), policy) for policy, label in labels.POLICIES.items()]


def _units(view: View, own: bool) -> list[Control]:
    sides = {p.faction for name, p in view.players.items() if (name == view.viewer) == own}
    names = [name for name, unit in view.pack.units.items() if unit.side in {*sides, NEUTRAL}]
    return [option(capital(unit_name(name)), name) for name in names]


def _habits(voice: Voice) -> list[Control]:
    view, options = voice.view, []
    for name in dict.fromkeys(view.me.tactics):
        card = view.pack.tactics[name]
        for when in occasions(card.when) if card.is_for_battle else ():
            label = labels.HABITS[when](card=voice.card(name, "tactics"))
            options.append(option(label, {"card": name, "when": [when]}))
    for order in plain(view.me.standing.tactic or []):
        if all(order != offered["value"] for offered in options):
            label = labels.AS_ORDERED(card=voice.card(order["card"], "tactics"))
            options.append(option(label, order))
    return options
