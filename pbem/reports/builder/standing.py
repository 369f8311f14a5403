"""The standing orders. Each starts as it is `now`, and is written only if the player changes it."""

from pbem.pack.terms import ATTRIBUTES, NEUTRAL
from pbem.reading.tables import plain
from pbem.reports.at_issue import preferences_at_issue
from pbem.reports.builder.controls import (
    Control,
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


def standing_section(voice: Voice) -> Control:
    kept, traits = plain(voice.view.me.standing), _traits(voice.view)
    topics: dict[str, list[Control]] = {topic: [] for topic in labels.TOPICS}
    for key in sorted(USES, key=list(labels.LABELS).index):
        if key == voice.view.season == "autumn":  # it is then a step of the season
            continue
        if not USES[key].needs or USES[key].needs in traits:
            topics[USES[key].topic].append(_control(voice, key, kept.get(key)))
    fields = [group(title(), topics[topic], folded=True) for topic, title in labels.TOPICS.items()]
    return section(labels.TITLE(), "standing", fields, hint=labels.HINT(), folded=True)


def this_season_section(voice: Voice) -> Control:
    """What a question is about; and whether to be asked at all, for one turn."""
    view, question, fields = voice.view, voice.view.question, []
    if question and not question.is_about_the_card:
        for key, named in preferences_at_issue(view, question).items():
            if not USES[key].needs or USES[key].needs in _traits(view):
                fields.append(_control(voice, key, None, only=named))
    is_asked, waiving = bool(fields), _control(voice, "waive", None)
    fields.append(group(labels.THIS_SEASON(), [waiving], folded=True) if is_asked else waiving)
    title = YOUR_ANSWER() if is_asked else labels.THIS_SEASON()
    return section(title, "this-season", fields, folded=not is_asked)


def _traits(view: View) -> set[str]:
    """What the player's side has, of all that a standing order may need."""
    own = [unit for unit in view.pack.units.values() if unit.side in (view.me.faction, NEUTRAL)]
    traits: set[str] = {effect.do for unit in own for effect in unit.special}
    if view.faction(view.viewer).defences_spent:
        traits.add("spent-defences")
    return traits


def _control(voice: Voice, key: str, now: object, only: list[str] | None = None) -> Control:
    use, label = USES[key], labels.LABELS[key]()
    extras = [option(labels.EXTRA_WORDS[word](), word) for word in use.also]
    options = _offered(voice, use.offers) + extras
    if only is not None and use.is_list:
        by_value = {each if isinstance(each, str) else each["value"]: each for each in options}
        options = [by_value.get(value) or place(value) for value in only] + (extras if only else [])
    control = rank(label, key, options) if use.is_list else pick(label, key, options, DEFAULT())
    if control and now:
        control |= {"now": now, "unset": [] if use.is_list else "default"}
    return control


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
