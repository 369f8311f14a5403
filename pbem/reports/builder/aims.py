"""Where a tactics card or the event is aimed."""

from collections import Counter
from collections.abc import Iterator

from pbem.pack.effects import VERBS
from pbem.pack.terms import RESOURCES, Units
from pbem.reports.builder.aids import Aid
from pbem.reports.builder.area_remarks import remark_on
from pbem.reports.builder.controls import (
    Control,
    blank,
    cards,
    note,
    option,
    pick,
    place,
    rank,
)
from pbem.reports.builder.prospects import Prospects
from pbem.reports.builder.tallies import chosen, standing_in
from pbem.rules.aims import targets
from pbem.text.builder import season_labels as labels
from pbem.text.builder.common_labels import DEFAULT
from pbem.text.catalogue import capital
from pbem.text.terms import term
from pbem.view.view import View

_FREEING = ("lift-token", "rally", "muster")


def aim_fields(prospects: Prospects, aid: Aid) -> Iterator[Control]:
    """One key serves all the effects that aim at its kind of target."""
    view, aimed = prospects.view, [(VERBS[effect.do].aim, effect) for effect in aid.effects]

    def found(wanted: str) -> list[str]:
        each = (t for aim, e in aimed if aim == wanted for t in targets(view, view.viewer, e))
        return list(dict.fromkeys(each))

    if len(areas := [_area(prospects, aid, code) for code in found("area")]) > 1:
        most = sum(aim == "area" for aim, _ in aimed)
        yield rank(labels.WHERE(), "at", areas, most=most, hint=labels.OR_BY_DEFAULT())
    elif areas:
        yield note("", gives=areas[0].get("gives"))
    if len(rivals := found("rival")) > 1:
        yield pick(labels.AGAINST(), "against", [option(p, [p]) for p in rivals], DEFAULT())
    if any(effect.do == "raid" and not effect.resource for _, effect in aimed):
        dials = [option(capital(term("resource", dial)), dial) for dial in RESOURCES]
        yield pick(labels.WHICH_DIAL(), "resource", dials, DEFAULT())
    if change := sum(e.amount for aim, e in aimed if aim == "resource" and not e.resource):
        yield _own_dial(found("resource"), change, is_event=not aid.card)
    if len(heroes := cards(prospects.voice, "heroes", found("hero"))) > 1:
        yield pick(labels.WHICH_HERO(), "hero", heroes, DEFAULT())


def reinforcements(view: View, aid: Aid) -> Units:
    """The standing units that an aid adds to the area at which it is aimed."""
    added: Units = Counter()
    for effect in aid.effects:
        if effect.do == "rally":
            added += view.areas[aid.at].routed
        elif effect.do == "muster":
            unit = effect.unit or view.pack.troops(view.me.faction, effect.shape)
            added[unit] += min(effect.amount, view.areas[aid.at].room) if unit else 0
    return +added


def _area(prospects: Prospects, aid: Aid, code: str) -> Control:
    view = prospects.view
    if not any(effect.do in _FREEING for effect in aid.effects):
        is_mine = view.areas[code].owner == prospects.me
        return place(code, remark="" if is_mine else remark_on(prospects, code))
    aimed = aid.aimed_at(code)
    units = {standing_in(code, unit): n for unit, n in reinforcements(view, aimed).items()}
    return place(code, gives={aimed.tally: 1, **units})


def _own_dial(dials: list[str], change: int, is_event: bool) -> Control:
    def told(dial: str) -> dict[str, int]:
        return {chosen("resource", dial): 1} if is_event else {}

    options = [
        option(capital(term("resource", dial)), dial, gives={dial: change} | told(dial))
        for dial in dials
    ]
    return pick(labels.WHICH_DIAL(), "resource", options, blank(DEFAULT(), gives=told("")))
