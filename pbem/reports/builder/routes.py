"""Who could get where, and on what each journey depends."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import product

from pbem.pack.terms import MOST_UNITS, Units
from pbem.reports.builder.aids import Aid, Way
from pbem.reports.builder.aims import reinforcements
from pbem.reports.builder.hunger import starving
from pbem.reports.builder.prospects import Prospects
from pbem.reports.builder.tallies import Clause, marched_on, standing_in
from pbem.rules.aims import likely_rations
from pbem.rules.marching import reach, together

Need = Aid | str
"""An aid, or else a tally."""
Route = tuple[Need, ...]
"""All that one way of getting there needs. It is empty if the way is open."""


class Routes:
    """`twice` says whether a first march may clear the way for a second."""

    def __init__(self, prospects: Prospects, stepping: bool, twice: bool = False) -> None:
        self._prospects, self._view, self._me = prospects, prospects.view, prospects.me
        self._stepping, self._twice = stepping, twice
        self._ways = prospects.aids.ways("haste", "cross-mountains", "cross-water")
        self._fed = cache(self._fed_in)
        self.armies = {code: self._army(code) for code in self._view.realm(self._me)}
        """The most that could be standing in each area."""
        self.to: dict[str, dict[str, dict[str, list[Route]]]] = {}
        """By target, origin and unit."""
        for origin, army in self.armies.items():
            gaits: dict[tuple[bool, bool], dict[str, list[Route]]] = {}
            for unit in sorted(army) if self.past_token(origin) else ():
                kind = self._view.pack.units[unit]
                if (gait := (kind.fast, kind.flying)) not in gaits:
                    gaits[gait] = self._from(origin, unit)
                for code, routes in gaits[gait].items():
                    self.to.setdefault(code, {}).setdefault(origin, {})[unit] = routes

    def past_token(self, code: str) -> list[Route]:
        """What frees an area of the player's activation token (M1, M2)."""
        if self._me not in self._view.areas[code].activated:
            return [()]
        return [(aid,) for aid in self._prospects.aids.aimed("lift-token", code)]

    def reinforcing(self, code: str) -> list[Aid]:
        aids = self._prospects.aids
        return list(dict.fromkeys(aids.aimed("rally", code) + aids.aimed("muster", code)))

    def opening(self, code: str) -> list[Route]:
        """The ways in which anyone who can hold the area (M7) could arrive."""
        is_held = self._view.areas[code].owner == self._me
        entries = [()] if self._stepping else self.past_token(code)
        found = (
            tuple(dict.fromkeys((*route, *start, *freed, *entry)))
            for origin, units in self.to.get(code, {}).items()
            for unit, routes in units.items()
            if is_held or not self._view.is_neutral(unit)
            for route, start, freed, entry in product(
                routes, self._present(origin, unit), self.past_token(origin), entries
            )
        )
        return _fewest(list(dict.fromkeys(found)))

    def everyone(self, code: str, aids: Route) -> Units:
        """Those of the report's units who could arrive, given what one route needs."""
        arriving: Units = Counter()
        for origin, units in self.to[code].items():
            standing = self._fed(origin).copy()
            for aid in aids:
                if isinstance(aid, Aid) and aid.at == origin:
                    standing += reinforcements(self._view, aid)
            for unit, routes in units.items():
                if all(_is_met(needed, aids) for needed in (routes, self.past_token(origin))):
                    arriving[unit] += standing[unit]
        return +arriving

    def _fed_in(self, code: str) -> Units:
        """The standing units that hunger leaves, unless the player names others to starve."""
        view, area = self._view, self._view.areas[code]
        if view.season != "winter":
            return area.units
        return area.units - (starving(view, code, likely_rations(view, self._me)) - area.routed)

    def _present(self, origin: str, unit: str) -> list[Route]:
        if origin in self._prospects.home:
            return [(standing_in(origin, unit),)]
        if self._view.areas[origin].units[unit]:
            return [()]
        return [(a,) for a in self.reinforcing(origin) if unit in reinforcements(self._view, a)]

    def _army(self, code: str) -> Units:
        view, home = self._view, self._prospects.home
        army = together({c: view.areas[c].units for c in (home if code in home else [code])})
        for aid in self.reinforcing(code):
            army += reinforcements(view, aid)
        return Counter({unit: min(count, MOST_UNITS) for unit, count in army.items()})

    def _from(self, origin: str, unit: str) -> dict[str, list[Route]]:
        found: dict[str, list[Route]] = {}
        for way in self._ways:
            for code, route in self._journeys(way, origin, unit):
                found.setdefault(code, []).append(route)
        return {code: _fewest(routes) for code, routes in found.items()}

    def _journeys(self, way: Way, origin: str, unit: str) -> Iterator[tuple[str, Route]]:
        near = reach(way.view, self._me, origin, unit, self._stepping)
        for code in sorted(near):
            yield code, way.aids
            if self._twice and not self._view.areas[code].welcomes(self._me):
                for beyond in sorted(reach(way.view, self._me, origin, unit, False, {code}) - near):
                    yield beyond, (*way.aids, marched_on(code))


def clauses(route: Route) -> list[Clause]:
    return [need.clause if isinstance(need, Aid) else need for need in route]


def aids_of(route: Route) -> tuple[Aid, ...]:
    return tuple(need for need in route if isinstance(need, Aid))


def _is_met(routes: list[Route], given: Route) -> bool:
    return any(all(need in given for need in route) for route in routes)


def _fewest(routes: list[Route]) -> list[Route]:
    """Leaves out each route that needs all that another does."""
    kept: list[Route] = []
    for route in sorted(routes, key=len) if len(routes) > 1 else ():
        if not _is_met(kept, route):
            kept.append(route)
    return kept or routes
