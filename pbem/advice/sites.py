"""The best few places for a tile or a home realm. Silence takes the first."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, zip_longest

from pbem.rules.laying import (
    HOME_DISTANCES,
    Edges,
    Lands,
    Laying,
    contacts,
    edges_of,
    is_apart,
    laid,
)
from pbem.rules.prospects import Ground, board_with, is_walkable, prospects_at, steps_from
from pbem.rules.questions import Step
from pbem.rules.setup_choices import pieces_held, room_for
from pbem.view.view import View

MOST_OFFERED = 5
_SECLUSION = 3
"""What a step from the nearest rival is worth, beside a home's prospects."""

_Site = tuple[Laying, Edges, Lands]


def best_sites(view: View, step: Step) -> list[Laying]:
    """None of them cuts part of the map off, unless all would."""
    sites = [
        (way, edges, piece)
        for piece in pieces_held(view, view.viewer, step)
        for way, edges in room_for(view, piece, step).places.items()
    ]

    def leaves_a_way(site: _Site) -> bool:
        return is_walkable(board_with({**view.areas, **laid(site[2], site[0], view.areas)}))

    if not view.areas:
        return [way for way, _, _ in sites if not way.rotation]
    ranked = _snuggest(view, sites) if step == "tile" else _best_homes(view, sites)
    return _of_each_piece(ranked, leaves_a_way) or _of_each_piece(ranked, lambda _: True)


def _of_each_piece(ranked: list[_Site], is_fit: Callable[[_Site], bool]) -> list[Laying]:
    """The pieces share the offers evenly, and the one with the best place comes first."""
    ways = [way for way, _, _ in ranked]
    pieces = dict.fromkeys(tuple(piece) for _, _, piece in ranked)
    shares = [_few(s for s in ranked if tuple(s[2]) == codes and is_fit(s)) for codes in pieces]
    shares = sorted(filter(None, shares), key=lambda share: ways.index(share[0]))
    offered = [way for row in zip_longest(*shares) for way in row if way][:MOST_OFFERED]
    return [way for share in shares for way in share if way in offered]


def _few(sites: Iterable[_Site]) -> list[Laying]:
    """Of those that cover the same ground, one is enough."""

    def distinct() -> Iterator[Laying]:
        covered = []
        for way, edges, _ in sites:
            if edges.keys() not in covered:
                covered.append(edges.keys())
                yield way

    return list(islice(distinct(), MOST_OFFERED))


def _snuggest(view: View, sites: list[_Site]) -> list[_Site]:
    """A compact map has no long tail that one player could keep to themselves."""
    at = edges_of(view.areas.values())
    return sorted(sites, key=lambda site: -len(contacts(site[1], at)))


def _best_homes(view: View, sites: list[_Site]) -> list[_Site]:
    """Of those that leave the later players most room, the richest and most secluded first."""
    seated = {area.home for area in view.areas.values()} | {view.viewer}
    later = [
        list(room_for(view, view.faction(name).home, "home").places.values())
        for name in view.players
        if name not in seated
    ]
    rivals = [code for code, area in view.areas.items() if area.home]

    def merit(site: _Site) -> int:
        lands: Ground = {**view.areas, **laid(site[2], site[0], view.areas)}
        steps = steps_from(site[2], lands, board_with(lands))
        unclaimed = {code: away for code, away in steps.items() if code not in rivals}
        nearest = min((steps[code] for code in rivals), default=0)
        return prospects_at(unclaimed, lands) + _SECLUSION * nearest

    for apart in HOME_DISTANCES:
        if roomy := [site for site in sites if _leaves_room(site[1], later, apart)]:
            return sorted(roomy, key=merit, reverse=True)
    return sorted(sites, key=merit, reverse=True)


def _leaves_room(home: Edges, later: Sequence[Sequence[Edges]], apart: int) -> bool:
    left = [[edges for edges in places if is_apart(edges, home, apart)] for places in later]
    return not left or (all(left) and any(_leaves_room(e, left[1:], apart) for e in left[0]))
