"""The tactics cards in hand, each at the moment when it is played."""

from collections.abc import Iterator

from pbem.reports.builder.aids import Aid, tactic_aids
from pbem.reports.builder.aims import aim_fields
from pbem.reports.builder.conditions import only_if
from pbem.reports.builder.controls import (
    Control,
    option,
    people,
    pick,
    places,
    rank,
    section,
    warning,
)
from pbem.reports.builder.prospects import Prospects
from pbem.reports.builder.tallies import ATTACKS, INFLUENCE, all_of, at_least, below
from pbem.rules.aims import bar_to_playing
from pbem.rules.measures import affected_by
from pbem.text import card_text
from pbem.text.builder import season_labels as labels
from pbem.text.builder.common_labels import in_vain


def tactic_sections(prospects: Prospects, *moments: str) -> Iterator[Control]:
    for aid in tactic_aids(prospects.voice):
        if (card := prospects.view.pack.tactics[aid.card]).when in moments:
            fields = _in_battle(prospects, aid) if card.is_for_battle else _aimed(prospects, aid)
            cited = map(prospects.parts.cite, [*fields, _may_be_discarded(prospects)])
            unless = only_if(prospects, is_revealed=card.when != "summer")
            gives = {aid.tally: 1} | prospects.gains(aid.effects)
            play = option(labels.PLAY_IT(), aid.card, [*cited, unless], gives=gives)
            yield section(
                _title(prospects, aid),
                "tactic",
                [pick("", "card", [play], labels.KEEP_IT())],
                id=aid.section,
                hint=card_text.tactic_text(card),
                claims={"card": aid.card},
                needs=all_of(at_least(aid.tally, aid.copy - 1)) if aid.copy > 1 else [],
            )


def _title(prospects: Prospects, aid: Aid) -> str:
    if (held := prospects.view.me.tactics.count(aid.card)) == 1:
        return labels.TACTIC(card=aid.name)
    return labels.COPY(card=aid.name, number=aid.copy, held=held)


def occasions(timing: str) -> list[str]:
    barred = {"attack": ("defending", "stronghold-attacked"), "defence": ("attacking",)}
    return [when for when in labels.OCCASIONS if when not in barred.get(timing, ())]


def _may_be_discarded(prospects: Prospects) -> Control:
    view = prospects.view
    event = view.pack.seasons.get(view.season_card)
    if not event or event.bid or view.viewer not in affected_by(view, event):
        return {}
    is_lossy = any(effect.do == "discard" for effect in event.effects)
    return warning(labels.MAY_BE_DISCARDED()) if is_lossy else {}


def _in_battle(prospects: Prospects, aid: Aid) -> Iterator[Control]:
    view, timing = prospects.view, prospects.view.pack.tactics[aid.card].when
    whens = [option(labels.OCCASIONS[when](), when) for when in occasions(timing)]
    yield rank(labels.ONLY_WHEN(), "when", whens)
    rivals = people(name for name in view.in_play if name != view.viewer)
    yield rank(labels.ONLY_AGAINST(), "against", [*rivals, option(labels.WILD(), "wild")])
    yield rank(labels.ONLY_AT(), "at", places(view.areas))
    if timing == "attack":
        yield warning(in_vain("no-such-attack"), needs=all_of(below(ATTACKS, 1)))


def _aimed(prospects: Prospects, aid: Aid) -> Iterator[Control]:
    yield from aim_fields(prospects, aid)
    if bar_to_playing(prospects.view, prospects.me, aid.card) == "no-target":
        yield warning(in_vain("no-target"))
    if prospects.gains(aid.effects).get(INFLUENCE, 0) < 0:
        yield warning(in_vain("cannot-pay"), needs=all_of(below(INFLUENCE, 0)))
