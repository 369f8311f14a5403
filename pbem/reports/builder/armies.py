"""Who goes on a march or a step: the units of each area, and the heroes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from pbem.reports.builder.aids import Aid
from pbem.reports.builder.controls import (
    Control,
    Field,
    note,
    option,
    rank,
    unit_count,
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
    standing_in,
)
from pbem.rules.heroes import bar_to_step
from pbem.text.builder import march_labels as labels
from pbem.text.catalogue import Phrase
from pbem.view.view import View

GOING, OWN, STAYING, ROOM = "going", "own", "staying", "room"
"""Tallies of one march. `OWN` counts the faction's own units."""


def gate(prospects: Prospects, routes: Sequence[Route], aided: Phrase) -> Control:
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
        self._parts = prospects.parts
        self._heading, self._count = cache(self._heading_of), cache(self._count_of)
        self._gate = cache(lambda ways: self._parts.gate(gate(prospects, ways, labels.GO_WITH)))

    def bound_for(self, code: str) -> Iterator[Field]:
        for origin, units in self._routes.to.get(code, {}).items():
            counts = [self._count(origin, unit, tuple(routes)) for unit, routes in units.items()]
            heading, remarks = self._heading(origin)
            yield self._parts.cite([heading, {"fields": [*counts, *remarks]}])

    def _heading_of(self, origin: str) -> tuple[Field, list[Field]]:
        """An army's group, less its fields; and the notes that follow its counts."""
        prospects, area = self._prospects, self._view.areas[origin]
        is_unwalled = area.home != area.owner and not area.stronghold
        heading = labels.FROM_UNWALLED if is_unwalled else labels.FROM
        held = gate(prospects, self._routes.past_token(origin), labels.FREED_WITH)
        label = heading(place=prospects.voice.place(origin))
        army = {"kind": "group", "label": label, "key": ["from", origin], "everyone": "all"}
        return self._parts.cite(army | held), list(map(self._parts.cite, self._remarks(origin)))

    def _count_of(self, origin: str, unit: str, routes: tuple[Route, ...]) -> Field:
        per = {GOING: 1, STAYING: -1, ROOM: -1}
        if not self._view.is_neutral(unit):
            per[OWN] = 1
        most = self._routes.armies[origin][unit]
        count = self._parts.cite(unit_count(unit, most, draws=[standing_in(origin, unit)], per=per))
        return [count, self._gate(routes)] if routes[0] else count

    def _remarks(self, origin: str) -> Iterator[Control]:
        aids = self._prospects.aids
        if rallies := aids.aimed("rally", origin):
            yield note(
                labels.RALLIED_WITH(cards=aids.named((aid,) for aid in rallies)),
                needs=all_of(*(below(aid.tally, 1) for aid in rallies)),
                offers=aids.offers(rallies),
            )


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
