"""What a good ally would point out before the player writes their orders."""

from collections.abc import Iterator

from pbem.advice.foresight import after_the_event
from pbem.reading.spelling import series
from pbem.rules.aims import likely_rations
from pbem.rules.economy import harvest
from pbem.rules.marching import arrivals, together
from pbem.rules.order_cards import has_supremacy, in_hand
from pbem.text.voice import Voice
from pbem.text.words import count, titled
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
        held = series(f"{name} {number}" for name, number in tokens.items())
        yield f"This is the last turn: most real runes wins, then most influence. Tokens: {held}."


def _near_victory(view: View) -> Iterator[str]:
    for rival in view.in_play:
        tokens = [
            code
            for code, area in view.realm(rival).items()
            if area.rune in ("real", "hidden") and _recalled(view, code) != "decoy"
        ]
        if rival != view.viewer and len(tokens) >= view.rules.runes_to_win:
            yield f"{rival} holds {len(tokens)} rune tokens that may be real: a win may be near."


def _recalled(view: View, code: str) -> str:
    return view.me.seen[code].rune if code in view.me.seen else ""


def _runes_in_reach(voice: Voice) -> Iterator[str]:
    """By the one movement rule, as things stand and with no tactics card."""
    view = voice.view
    threats: dict[str, list[str]] = {
        code: [] for code, area in view.realm(view.viewer).items() if area.rune == "real"
    }
    for rival in view.in_play if threats else ():
        if rival != view.viewer and {"mobilize", "conquer"} - set(view.players[rival].played):
            within = arrivals(after_the_event(view, rival), rival, stepping=False)
            for code in within.keys() & threats.keys():
                threats[code].append(
                    f"{rival} with {count(together(within[code]).total(), 'unit')}"
                )
    for code, foes in threats.items():
        if foes:
            area = view.areas[code]
            guard = count(area.units.total(), "unit") + " and a stronghold" * bool(area.stronghold)
            yield f"Your rune in {code} can be reached by {series(foes)}. You have {guard} there."


def _hunger(view: View) -> Iterator[str]:
    food, realm = likely_rations(view, view.viewer), view.realm(view.viewer)
    if losses := [f"{area.size - food} in {c}" for c, area in realm.items() if area.size > food]:
        text = f"Winter feeds {food} to an area, so units will starve"
        if view.season == "winter":
            yield f"{text} before your card is played: {series(losses)}."
            return
        better = harvest(view, view.viewer)["food"]
        helps = better > food and "harvest" not in view.me.played
        yield (
            f"{text} as things stand: {series(losses)}." + f" Harvest would feed {better}." * helps
        )


def _supremacy(view: View) -> str:
    played = view.me.played
    if not played:
        return "Every card has supremacy. Once you play one, only higher cards will."
    cards = [titled(c) for c in in_hand(played) if has_supremacy(c, played) and c != "fortify"]
    if not cards:
        return "No card can gain from supremacy until spring."
    return f"{series(cards)} still {'has' if len(cards) == 1 else 'have'} supremacy."
