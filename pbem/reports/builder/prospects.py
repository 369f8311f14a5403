"""The position as the order card will find it, for each way that the earlier steps can go."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any, TypeVar

from pbem.advice.foresight import after_the_event, blessed
from pbem.pack.effects import Effect
from pbem.pack.terms import RESOURCES, TOP_OF_DIAL
from pbem.reports.builder.aids import Aids
from pbem.reports.builder.controls import Control, Parts, group
from pbem.reports.builder.tallies import INFLUENCE, Condition, chosen
from pbem.rules.aims import payable_choices
from pbem.rules.measures import affected_by, measure
from pbem.text.voice import Voice
from pbem.view.view import View

T = TypeVar("T")
_Change = Callable[[View], View]
_Fork = list[tuple[list[str], _Change]]
"""Each way that one earlier step can go: the tallies that tell it, and what it changes."""


class Prospects:
    """What every part of one menu shares."""

    def __init__(self, view: View) -> None:
        self.view, self.me, self.voice = view, view.viewer, Voice(view)
        self.sure = after_the_event(view, view.viewer)
        self.aids, self.parts = Aids(self.voice, self.sure), Parts()
        realm = view.realm(view.viewer) if view.setup_open else {}
        self.home = [code for code, area in realm.items() if area.home == view.viewer]
        """The areas of a set-up that can still be remade."""
        self._forks = [self._swaps("stronghold"), self._swaps("decoy"), list(self._outcomes())]
        self._made: dict[object, Any] = {}

    def shared(self, make: Callable[["Prospects"], T]) -> T:
        """What many controls hold, which is made only the first time."""
        if make not in self._made:
            self._made[make] = make(self)
        made: T = self._made[make]
        return made

    def site_of(self, what: str) -> str:
        """Where the set-up has its "stronghold" or "decoy", if there is just one to move."""
        areas = {code: self.view.areas[code] for code in self.home}
        sites = [
            c for c, a in areas.items() if (a.rune == what if what == "decoy" else a.stronghold)
        ]
        return sites[0] if len(sites) == 1 else ""

    def sites_for(self, what: str) -> list[str]:
        areas = {code: self.view.areas[code] for code in self.home if self.site_of(what)}
        return [c for c, a in areas.items() if (a.rune if what == "decoy" else not a.city)]

    def varied(self, make: Callable[[View], Control]) -> list[Control]:
        """The control for each position that the set-up and the event can lead to."""
        plain = make(self.sure)
        forks = [f for f in self._forks if any(make(do(self.sure)) != plain for _, do in f)]
        if not forks:
            return [plain]
        found: dict[str, tuple[Control, Condition]] = {}
        for ways in product(*forks):
            view = self.sure
            for _, change in ways:
                view = change(view)
            control = make(view)
            needs = found.setdefault(repr(control), (control, []))[1]
            needs.append([tally for tallies, _ in ways for tally in tallies])
        return [group("", [control], needs=needs) for control, needs in found.values()]

    def gains(self, effects: Iterable[Effect]) -> dict[str, int]:
        """What the effects add to the tallies of influence and of the dials that they name."""
        view, gains = self.view, Counter[str]()
        for effect in effects:
            if effect.do == "influence":
                times = measure(view, self.me, effect.per) if effect.per else 1
                gains[INFLUENCE] += effect.amount * times
            elif effect.do == "extort":
                purses = [view.players[p].influence for p in view.in_play if p != self.me]
                gains[INFLUENCE] += min(effect.amount, max(purses, default=0))
            elif effect.do == "dial" and effect.resource:
                gains[effect.resource] += effect.amount
        return dict(gains)

    def _swaps(self, what: str) -> _Fork:
        keys = ("rune",) if what == "decoy" else ("stronghold", "development")
        swap = partial(_swapped, keys, self.site_of(what))
        return [([chosen(what, code)], partial(swap, code)) for code in self.sites_for(what)]

    def _outcomes(self) -> Iterator[tuple[list[str], _Change]]:
        """Of the dials and the food. A bid is left out, since anyone may win it."""
        view = self.view
        card = view.pack.seasons.get(view.season_card)
        if not card or card.bid or self.me not in affected_by(view, card):
            return
        for choice in payable_choices(view, self.me, card) or [""]:
            effects = card.effects + card.choices.get(choice, [])
            told = [chosen("choice", choice)] if choice else []
            is_open = any(effect.do == "dial" and not effect.resource for effect in effects)
            for dial in ("", *RESOURCES) if is_open else ("",):
                aimed = [chosen("resource", dial)] if is_open else []
                yield told + aimed, partial(_supplied, effects, dial)


def _swapped(keys: tuple[str, ...], one: str, other: str, view: View) -> View:
    areas = dict(view.areas)
    for here, there in ((one, other), (other, one)):
        moved = {key: getattr(view.areas[there], key) for key in keys}
        areas[here] = replace(view.areas[here], **moved)
    return replace(view, areas=areas)


def _supplied(effects: list[Effect], aim: str, view: View) -> View:
    dials = view.me.dials.copy()
    for effect, dial in product(effects, RESOURCES):
        if effect.do == "dial" and dial == (effect.resource or aim):
            dials[dial] = max(0, min(TOP_OF_DIAL, dials[dial] + effect.amount))
    if dials != view.me.dials:
        view = replace(view, players={**view.players, view.viewer: replace(view.me, dials=dials)})
    return blessed(view, view.viewer, [e for e in effects if e.do == "provisions"])
