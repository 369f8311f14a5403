"""Who goes on a march or a step: the units of each area, and the heroes."""

from collections.abc import Iterator
from dataclasses import replace

from pbem.reports.builder.aids import Aid
from pbem.reports.builder.controls import (
    Control,
    Field,
    group,
    note,
    option,
    rank,
    unit_count,
    warning,
)
from pbem.reports.builder.heroes import gone
from pbem.reports.builder.prospects import Prospects
from pbem.reports.builder.routes import Route, Routes, aids_of, clauses
from pbem.reports.builder.setup import first_hero
from pbem.reports.builder.tallies import (
    Clause,
    all_of,
    below,
    chosen,
    fed_in,
    standing_in,
)
from pbem.rules.heroes import bar_to_step
from pbem.text.builder import march_labels as labels
from pbem.text.catalogue import Phrase
from pbem.view.view import View

GOING, OWN, STAYING, ROOM = "going", "own", "staying", "room"
"""Tallies of one march. `OWN` counts the faction's own units."""


def gate(prospects: Prospects, routes: list[Route], aided: Phrase) -> Control:
    """For what needs one of these routes. Only the cards that open one are named and offered."""
    if not routes[0]:
        return {}
    needs = list(map(clauses, routes))
    by_tallies: dict[tuple[str, ...], list[tuple[Aid, ...]]] = {}
    for route in filter(aids_of, routes):
        tallies = tuple(need for need in route if isinstance(need, str))
        by_tallies.setdefault(tallies, []).append(aids_of(route))
    hopes = [
        prospects.parts.cite(prospects.aids.hope(sets, aided, *tallies))
        for tallies, sets in by_tallies.items()
    ]
    return {"needs": needs, "failing": labels.NO_WAY(), "shy": True, "hopes": hopes}


class Armies:
    def __init__(self, prospects: Prospects, routes: Routes) -> None:
        self._prospects, self._view, self._routes = prospects, prospects.view, routes
        self._cited: dict[object, Field] = {}

    def bound_for(self, code: str) -> Iterator[Field]:
        for origin, units in self._routes.to.get(code, {}).items():
            key = origin, *((unit, *routes) for unit, routes in units.items())
            if key not in self._cited:
                self._cited[key] = self._prospects.parts.cite(self._army(origin, units))
            yield self._cited[key]

    def _army(self, origin: str, units: dict[str, list[Route]]) -> Control:
        prospects, area = self._prospects, self._view.areas[origin]
        is_unwalled = area.home != area.owner and not area.stronghold
        heading = labels.FROM_UNWALLED if is_unwalled else labels.FROM
        counts = (prospects.parts.cite(self._count(origin, *each)) for each in units.items())
        return group(
            heading(place=prospects.voice.place(origin)),
            [*counts, *self._remarks(origin)],
            ["from", origin],
            everyone="all",
            **gate(prospects, self._routes.past_token(origin), labels.FREED_WITH),
        )

    def _count(self, origin: str, unit: str, routes: list[Route]) -> Control:
        per = {GOING: 1, STAYING: -1, ROOM: -1}
        if not self._view.is_neutral(unit):
            per[OWN] = 1
        if self._view.season == "winter":
            per[fed_in(origin)] = -1
        return unit_count(
            unit,
            self._routes.armies[origin][unit],
            draws=[standing_in(origin, unit)],
            per=per,
            **gate(self._prospects, routes, labels.GO_WITH),
        )

    def _remarks(self, origin: str) -> Iterator[Control]:
        aids = self._prospects.aids
        if rallies := aids.aimed("rally", origin):
            yield note(
                labels.RALLIED_WITH(cards=aids.named((aid,) for aid in rallies)),
                needs=all_of(*(below(aid.tally, 1) for aid in rallies)),
                offers=aids.offers(rallies),
            )
        if self._view.season == "winter":
            needs = all_of(f"starving/{origin}", below(fed_in(origin), 0))
            yield warning(labels.STARVED(area=origin), needs=needs)


def heroes_for(prospects: Prospects, code: str) -> Control:
    """Those who could step into an area with Strategize."""
    starts: dict[str, list[list[Clause]]] = {}
    for name, view, needs in _companies(prospects):
        is_near = view.heroes[name].area in view.board.edges[code]
        if is_near and not bar_to_step(view, prospects.me, name, code):
            starts.setdefault(name, []).append([*needs, below(gone(name), 1)])
    heroes = [
        option(
            prospects.voice.hero(name),
            name,
            needs=needs,
            failing=labels.HERO_ELSEWHERE(hero=prospects.voice.hero(name)),
            shy=True,
            gives={gone(name): 1},
        )
        for name, needs in starts.items()
    ]
    return rank(labels.HEROES(), "heroes", heroes)


def _companies(prospects: Prospects) -> Iterator[tuple[str, View, list[Clause]]]:
    """Each hero, in each place where the set-up can put them."""
    view = prospects.view
    if not (first := first_hero(prospects)):
        yield from ((name, view, []) for name in view.company(prospects.me))
        return
    dealt = [first, view.me.other_hero] if view.me.other_hero else [first]
    for name in dealt:
        for code in prospects.home:
            moved = replace(view, heroes={name: replace(view.heroes[first], area=code)})
            picked: list[Clause] = [chosen("hero", name)] if len(dealt) > 1 else []
            placed: list[Clause] = [chosen("hero_at", code)] if len(prospects.home) > 1 else []
            yield name, moved, picked + placed
