"""What comes before the order card: the event, and autumn's gain."""

from collections.abc import Iterator

from pbem.advice.foresight import coming_starfall
from pbem.reports.builder.aids import event_aid
from pbem.reports.builder.aims import aim_fields
from pbem.reports.builder.controls import (
    Control,
    blank,
    note,
    number,
    option,
    people,
    pick,
    rank,
    section,
)
from pbem.reports.builder.prospects import Prospects
from pbem.reports.builder.tallies import INFLUENCE, chosen
from pbem.rules.aims import payable_choices
from pbem.rules.economy import AUTUMN_INFLUENCE
from pbem.rules.measures import affected_by
from pbem.text import card_text
from pbem.text.briefing import rune_to_fall
from pbem.text.builder import season_labels as labels
from pbem.text.builder.common_labels import DEFAULT
from pbem.text.catalogue import capital
from pbem.text.grammar import noted
from pbem.text.words import amount, cards_of, spaced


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
