"""Where the player can march or step, and with whom."""

from collections import Counter
from collections.abc import Iterator

from pbem.orders.model import MOST_MARCHES
from pbem.pack.terms import MOST_UNITS
from pbem.reports.builder.controls import (
    Control,
    cards,
    group,
    number,
    option,
    pick,
    places,
    rank,
    section,
)
from pbem.reports.prospects import Prospects
from pbem.reports.words import Voice, count, roster, spaced
from pbem.rules.cards import MARCHING_CARDS, has_supremacy, in_hand, marches_allowed
from pbem.rules.heroes import bar_to_step
from pbem.rules.marching import MOST_PARLEY, Parties, arrivals

_AIDS = ("haste", "cross-mountains", "cross-water")
_ODDS = (40, 50, 60, 70, 80, 90)


def march_sections(voice: Voice, prospects: Prospects) -> Iterator[Control]:
    view = voice.view
    hand = [card for card in MARCHING_CARDS if card in in_hand(view.me.played)]
    if "strategize" in hand:
        yield section(
            "Step",
            "march",
            [pick("Into which area?", "to", list(_targets(voice, prospects, stepping=True)))],
            cards=["strategize"],
            add={"label": "Add a step", "most": {"strategize": MOST_MARCHES}},
        )
    if marching := [card for card in hand if card != "strategize"]:
        lucky = bool(prospects.hoped.boon(view.viewer, "supremacy"))
        most = {c: marches_allowed(c, lucky or has_supremacy(c, view.me.played)) for c in marching}
        yield section(
            "March",
            "march",
            [
                pick("On which area?", "to", list(_targets(voice, prospects, stepping=False))),
                _CONDITIONS,
            ],
            cards=marching,
            add={"label": "Add a march", "most": most, "least": 1},
            instead={"label": "Add a fallback", "title": "Or else", "base": {"fallback": True}},
        )


def _targets(voice: Voice, prospects: Prospects, stepping: bool) -> Iterator[Control]:
    view, me = voice.view, voice.view.viewer
    sure = arrivals(prospects.sure, me, stepping)
    aid = prospects.only_with(*_AIDS)
    hoped = arrivals(prospects.hoped, me, stepping) if aid else sure
    for code, area in view.areas.items():
        parties = hoped.get(code, {})
        heroes = [n for n in view.company(me) if stepping and not bar_to_step(view, me, n, code)]
        if not (parties or heroes):
            continue
        fields = [
            *_senders(parties, sure.get(code, {}), aid, voice),
            rank("Heroes", "heroes", cards(voice, "heroes", heroes)),
            *([] if stepping else _terms(voice, code)),
        ]
        holder = voice.who(area.owner) if area.owner else "wild" if area.is_wild else "empty"
        yield option(
            f"{code} ({'yours' if area.owner == me else holder})",
            code,
            area=code,
            note=_note(voice, code, aid if parties and code not in sure else ""),
            fields=list(filter(None, fields)),
            needs=["from", "heroes"],
            lacking="Say who goes.",
        )


def _note(voice: Voice, code: str, aid: str) -> str:
    area = voice.view.areas[code]
    if area.welcomes(voice.view.viewer):
        facts = f"room for {count(area.room, 'unit')}"
    else:
        walls = "a stronghold" * bool(area.stronghold)
        facts = ", ".join(filter(None, [roster(area.units), walls])) or "no standing unit"
    return f"{voice.place(code)} has {facts}." + f" You can get there {aid}." * bool(aid)


def _senders(hoped: Parties, sure: Parties, aid: str, voice: Voice) -> Iterator[Control]:
    for origin, units in hoped.items():
        counts = [
            number(
                spaced(unit).capitalize() + f" ({aid})" * (unit not in sure.get(origin, Counter())),
                ["from", origin, unit],
                present,
                pool=f"{origin}/{unit}",
            )
            for unit, present in units.items()
        ]
        yield group(
            f"From {voice.place(origin)}"
            + ", held only by its units" * _is_unwalled(voice, origin),
            counts,
            everyone={"key": ["from", origin], "value": "all"},
        )


def _is_unwalled(voice: Voice, code: str) -> bool:
    area = voice.view.areas[code]
    return area.home != area.owner and not area.stronghold


def _terms(voice: Voice, code: str) -> Iterator[Control]:
    view = voice.view
    area = view.areas[code]
    if area.is_wild:
        hint = "Each point draws a card. With none, you fight."
        yield number("Influence to parley with", "parley", MOST_PARLEY, hint=hint)
    holder = "me" if area.owner == view.viewer else area.owner or "wild" * area.is_wild or "nobody"
    yield pick("If it has changed hands", "if.held_by", [option("Stay home", holder)], "Go on")
    if not area.welcomes(view.viewer):
        yield rank("If beaten, retreat to", "retreat_to", places(sorted(view.board.edges[code])))


_CONDITIONS = group(
    "March only if...",
    [
        pick(
            "The odds are at least", "if.odds_at_least", [option(f"{n}%", n) for n in _ODDS], "Any"
        ),
        number("Enemies at most", "if.enemies_at_most", MOST_UNITS, exact=True),
        number("Arriving at least", "if.arriving_at_least", 3 * MOST_UNITS),
    ],
    folded=True,
)
