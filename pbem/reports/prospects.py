"""The position as it will stand once the season's card has had its say, and as it might."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from pbem.advice.foresight import after_the_event, blessed
from pbem.pack.effects import BOONS, Effect
from pbem.rules.measures import affected_by
from pbem.text.grammar import series
from pbem.text.voice import Voice
from pbem.view.view import View


class Prospects:
    def __init__(self, voice: Voice) -> None:
        view = voice.view
        self._chances: list[tuple[str, Sequence[Effect]]] = []
        """Each card that might be of help, by name, with what it might do."""
        event = view.pack.seasons.get(view.season_card)
        if event and view.viewer in affected_by(view, event):
            chances = [effect for effects in event.choices.values() for effect in effects]
            chances += [e for e in event.effects if event.bid or e.do not in BOONS]
            self._chances.append((voice.card(view.season_card, "seasons"), chances))
        for name in view.me.tactics:
            card = view.pack.tactics[name]
            if card.when in ("order", view.season):
                self._chances.append((voice.card(name, "tactics"), card.effects))
        hoped = [e for _, effects in self._chances for e in effects if e.amount >= 0]
        self.sure = after_the_event(view, view.viewer)
        self.hoped = _freed(blessed(self.sure, view.viewer, hoped), {e.do for e in hoped})

    def cards_granting(self, *verbs: str) -> str:
        """Names the cards that could grant any of these effects; empty if none could."""
        names = [n for n, effects in self._chances if any(e.do in verbs for e in effects)]
        return series(dict.fromkeys(names), "or")


def _freed(view: View, verbs: set[str]) -> View:
    """As if a card that lifts a token, or rallies, had done so wherever it could."""
    areas = dict(view.areas)
    for code, area in view.areas.items() if verbs & {"lift-token", "rally"} else ():
        if "lift-token" in verbs and view.viewer in area.activated:
            areas[code] = replace(area, activated=[p for p in area.activated if p != view.viewer])
        if "rally" in verbs and area.owner == view.viewer:
            areas[code] = replace(areas[code], units=area.everyone, routed=Counter())
    return replace(view, areas=areas) if verbs & {"lift-token", "rally"} else view
