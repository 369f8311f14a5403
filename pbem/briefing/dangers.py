"""What a good ally would point out before the player writes their orders."""

from collections.abc import Iterator

from pbem.briefing.reach import Reach
from pbem.rules.economy import harvest, rations, unfed
from pbem.rules.events import facts, realm
from pbem.rules.order_cards import has_supremacy, in_hand
from pbem.text import cautions
from pbem.text.grammar import paragraph
from pbem.view.view import View

GOOD_ODDS = 0.5
_ARMY = 3
"""Fewer units than this are a picket, whose loss is no news."""


def dangers(view: View, ahead: View, reach: Reach) -> Iterator[str]:
    """`ahead` is the view after the event's default and any hunger."""
    yield from _hunger(view, ahead)
    mine = ahead.realm(view.viewer)
    stakes = {code: _stake(view, code) for code in view.realm(view.viewer)}
    for kind in ("rune", "city", "army"):
        for code in (code for code, stake in stakes.items() if stake == kind):
            area = ahead.areas[code]
            if code not in mine:
                yield cautions.will_be_left(kind, code)
                continue
            threats = [reach.threat(rival, code) for rival in ahead.in_play]
            found = sorted(filter(None, threats), key=lambda threat: -threat.chance)
            good = [threat for threat in found if threat.chance >= GOOD_ODDS]
            if foes := good or (found if kind == "rune" else []):
                sizes = {threat.player: threat.units for threat in foes}
                danger = cautions.in_reach(kind, code, sizes, bool(good))
                yield paragraph(danger, cautions.guarded_by(area.units.total(), area.stronghold))


def _stake(view: View, code: str) -> str:
    area = view.areas[code]
    if area.rune == "real":
        return "rune"
    return "city" if area.city else "army" if area.size >= _ARMY else ""


def _hunger(view: View, ahead: View) -> Iterator[str]:
    me = view.viewer
    if view.season == "winter":
        if starved := [each for each in facts(ahead.events, realm.Starved) if each.player == me]:
            losses = {each.area: sum(each.units.values()) for each in starved}
            yield cautions.hunger(starved[0].food, losses, is_winter=True)
        return
    food, better = rations(ahead, me) - ahead.boon(me, "provisions"), harvest(ahead, me)["food"]
    if losses := unfed(ahead.realm(me), food):
        warning = cautions.hunger(food, losses, is_winter=False)
        if food < view.me.dials["food"]:
            warning = paragraph(warning, cautions.AFTER_THE_EVENT(food=food))
        if better > food and "harvest" not in view.me.played:
            warning = paragraph(warning, cautions.HARVEST_WOULD_FEED(food=better))
        yield warning


def supremacy(view: View) -> str:
    played = view.me.played
    if not played:
        return cautions.ALL_SUPREME()
    return cautions.still_supreme(
        [card for card in in_hand(played) if has_supremacy(card, played) and card != "fortify"]
    )
