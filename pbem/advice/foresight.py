"""A view as it will stand once the season's card has done what is sure."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from pbem.pack.effects import BOONS, Effect
from pbem.rules.measures import affected_by
from pbem.rules.starfall import landing_place
from pbem.view.view import View


def after_the_event(view: View, player: str) -> View:
    """Whatever anyone bids or chooses. Food is left to `likely_rations`."""
    event = view.pack.seasons.get(view.season_card)
    if not event or event.bid or player not in affected_by(view, event):
        return view
    return blessed(view, player, [e for e in event.effects if e.do != "provisions"])


def coming_starfall(view: View) -> str:
    """The area in which the event will drop a rune, if it is sure to."""
    event = view.pack.seasons.get(view.season_card)
    falls = event and not event.bid and any(effect.do == "starfall" for effect in event.effects)
    return landing_place(view) if falls else ""


def after_the_starfall(view: View) -> View:
    if not (code := coming_starfall(view)):
        return view
    return replace(view, areas={**view.areas, code: replace(view.areas[code], rune="real")})


def blessed(view: View, player: str, effects: Iterable[Effect]) -> View:
    boons = Counter(view.players[player].boons)
    for effect in effects:
        if effect.do in BOONS:
            boons[effect.do] += effect.amount or 1
    if not boons:
        return view
    return replace(
        view, players={**view.players, player: replace(view.players[player], boons=boons)}
    )
