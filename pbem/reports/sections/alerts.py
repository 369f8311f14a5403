"""What a good ally would point out before the player writes their orders."""

from collections.abc import Iterator

from pbem.advice.foresight import after_the_event
from pbem.rules.aims import likely_rations
from pbem.rules.economy import harvest
from pbem.rules.marching import arrivals, together
from pbem.rules.order_cards import has_supremacy, in_hand
from pbem.text import cautions
from pbem.text.grammar import paragraph
from pbem.text.voice import Voice
from pbem.view.view import View


def alerts(voice: Voice) -> list[str]:
    view = voice.view
    return [
        *_last_turn(view),
        *_near_victory(view),
        *_runes_in_reach(voice),
        *_hunger(view),
        _supremacy(view),
    ]


def _last_turn(view: View) -> Iterator[str]:
    if view.next_turn == view.rules.last_turn:
        tokens = {n: sum(bool(a.rune) for a in view.realm(n).values()) for n in view.in_play}
        yield cautions.last_turn(tokens)


def _near_victory(view: View) -> Iterator[str]:
    for rival in view.in_play:
        tokens = [
            code
            for code, area in view.realm(rival).items()
            if area.rune in ("real", "hidden") and _recalled(view, code) != "decoy"
        ]
        if rival != view.viewer and len(tokens) >= view.rules.runes_to_win:
            yield cautions.near_victory(rival, len(tokens))


def _recalled(view: View, code: str) -> str:
    return view.me.seen[code].rune if code in view.me.seen else ""


def _runes_in_reach(voice: Voice) -> Iterator[str]:
    """By the one movement rule, as things stand and with no tactics card."""
    view = voice.view
    threats: dict[str, dict[str, int]] = {
        code: {} for code, area in view.realm(view.viewer).items() if area.rune == "real"
    }
    for rival in view.in_play if threats else ():
        if rival != view.viewer and {"mobilize", "conquer"} - set(view.players[rival].played):
            within = arrivals(after_the_event(view, rival), rival, stepping=False)
            for code in within.keys() & threats.keys():
                threats[code][rival] = together(within[code]).total()
    for code, foes in threats.items():
        if foes:
            area = view.areas[code]
            yield cautions.rune_in_reach(code, foes, area.units.total(), bool(area.stronghold))


def _hunger(view: View) -> Iterator[str]:
    food, realm = likely_rations(view, view.viewer), view.realm(view.viewer)
    if losses := {code: area.size - food for code, area in realm.items() if area.size > food}:
        is_winter, better = view.season == "winter", harvest(view, view.viewer)["food"]
        warning = cautions.hunger(food, losses, is_winter)
        if not is_winter and better > food and "harvest" not in view.me.played:
            warning = paragraph(warning, cautions.HARVEST_WOULD_FEED(food=better))
        yield warning


def _supremacy(view: View) -> str:
    played = view.me.played
    if not played:
        return cautions.ALL_SUPREME()
    return cautions.still_supreme(
        [card for card in in_hand(played) if has_supremacy(card, played) and card != "fortify"]
    )
