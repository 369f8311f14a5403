"""What comes before the order card: the event, autumn's gain and winter's hunger."""

from collections.abc import Iterator
from functools import partial

from pbem.advice.foresight import coming_starfall
from pbem.reports.builder.aids import event_aid
from pbem.reports.builder.aims import aim_fields
from pbem.reports.builder.controls import (
    Control,
    blank,
    group,
    note,
    number,
    option,
    people,
    pick,
    rank,
    section,
    unit_count,
)
from pbem.reports.builder.prospects import Prospects
from pbem.reports.builder.tallies import INFLUENCE, chosen, fed_in, standing_in
from pbem.rules.aims import payable_choices
from pbem.rules.economy import AUTUMN_INFLUENCE, rations
from pbem.rules.measures import affected_by
from pbem.text import card_text
from pbem.text.briefing import rune_to_fall
from pbem.text.builder import season_labels as labels
from pbem.text.builder.common_labels import DEFAULT
from pbem.text.catalogue import capital
from pbem.text.grammar import noted
from pbem.text.words import amount, cards_of, spaced
from pbem.view.view import View


def event_section(prospects: Prospects) -> Control:
    view = prospects.view
    if not (event := view.pack.seasons.get(view.season_card)):
        return {}
    title = prospects.voice.card(view.season_card, "seasons")
    notes = [note(card_text.season_text(event))]
    if code := coming_starfall(view):
        notes.append(note(rune_to_fall(code, view.areas[code].size)))
    return section(title, "event", [*notes, *_event(prospects)])


def _event(prospects: Prospects) -> Iterator[Control]:
    view, me, aid = prospects.view, prospects.me, event_aid(prospects.voice)
    card = view.pack.seasons[view.season_card]
    if card.bid:
        purse, hint = view.me.influence, labels.BID_HINT()
        yield number(labels.BID(), "bid", purse, draws=[INFLUENCE], gives={aid.tally: 1}, hint=hint)
        if view.boon(me, "break-ties"):
            yield rank(labels.TIE(), "tie_to", people(view.in_play))
    if me not in affected_by(view, card):
        return
    if not card.bid:
        yield note("", gives=prospects.gains(card.effects))
    yield from aim_fields(prospects, aid)
    if choices := [_choice(prospects, name) for name in payable_choices(view, me, card)]:
        first = choices[0]
        default = blank(noted(DEFAULT(), first["label"]), first.get("fields", ()))
        yield pick(labels.CHOICE(), "choice", choices, default | {"gives": first["gives"]})


def _choice(prospects: Prospects, name: str) -> Control:
    aid = event_aid(prospects.voice, name)
    gives = {aid.tally: 1, chosen("choice", name): 1} | prospects.gains(aid.effects)
    return option(capital(spaced(name)), name, aim_fields(prospects, aid), gives=gives)


def autumn_section(prospects: Prospects) -> Control:
    """It is a standing order, but the influence that it gives can be spent this season."""
    if prospects.view.season != "autumn":
        return {}
    influence, gives = amount(AUTUMN_INFLUENCE, "offer", "influence"), {INFLUENCE: AUTUMN_INFLUENCE}
    gains = [option(influence, "influence", gives=gives), option(cards_of("tactics", 1), "tactics")]
    now = prospects.view.me.standing.autumn
    default = blank(noted(DEFAULT(), influence), gives=gives)
    choice = pick(labels.AUTUMN_GAIN(), "autumn", gains, default, now=now, unset=now and "default")
    return section(labels.AUTUMN(), "standing", [choice], hint=labels.EVERY_AUTUMN())


def hunger_section(prospects: Prospects) -> Control:
    realm = prospects.view.realm(prospects.me) if prospects.view.season == "winter" else {}
    fields = [f for code in realm for f in prospects.varied(partial(_hunger, prospects, code))]
    return section(labels.HUNGER(), "starve", fields, hint=labels.HUNGER_HINT())


def _hunger(prospects: Prospects, code: str, view: View) -> Control:
    area, food, hungry = view.areas[code], rations(view, view.viewer), f"hungry/{code}"
    if (excess := area.size - food) <= 0:
        return {}
    counts = [
        unit_count(
            unit,
            min(count, excess),
            draws=[hungry],
            per={} if area.routed[unit] else {standing_in(code, unit): -1},
        )
        for unit, count in area.everyone.items()
    ]
    start = note("", gives={hungry: excess, fed_in(code): food, f"starving/{code}": 1})
    return group(labels.LOSES(excess, place=prospects.voice.place(code)), [start, *counts], [code])
