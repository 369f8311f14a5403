"""How good an area is for a player's rune token, by open facts alone."""

from collections.abc import Sequence
from math import ceil

from pbem.advice.worth import garrison, menace, worth_of
from pbem.pack.terms import SEASONS, Border
from pbem.rules.marching import PACE, pace
from pbem.rules.position import Position

# Rough delays, in seasons.
_TO_RECRUIT = 2
_TO_OUTGROW = 4
_TO_BREAK_THROUGH = 6


def best_hiding_place(position: Position, player: str, codes: Sequence[str]) -> str:
    """No other area can match one of the player's own that no rival's hero watches."""
    safe = [
        code
        for code in codes
        if position.areas[code].owner == player and not _is_watched(position, player, code)
    ]
    return min(safe or codes, key=lambda code: _drawbacks(position, player, code))


def _is_watched(position: Position, player: str, code: str) -> bool:
    return any(hero.area == code and hero.owner != player for hero in position.heroes.values())


def _drawbacks(position: Position, player: str, code: str) -> tuple[int, ...]:
    """The least is best. A rival's hero would see the token (A6), and so know its fellow too."""
    area = position.areas[code]
    is_watched = _is_watched(position, player, code)
    if area.owner == player:
        return False, is_watched, 0, exposure(position, player, code)
    marches = _marches(position, player, code)
    steps = min((position.board.distances(code)[c] for c in position.realm(player)), default=0)
    seasons = min(marches.values(), default=_TO_BREAK_THROUGH + steps)
    guards = worth_of(position.pack, area.everyone)
    is_too_strong = area.is_wild and guards >= _worth_from(position, list(marches))
    if area.is_wild:
        seasons += _TO_OUTGROW if is_too_strong else 1
    danger = menace(position, player, code)
    is_forlorn = not marches or is_too_strong or (danger > 0 and seasons > 1)
    return is_forlorn, is_watched, seasons, danger, guards, steps, exposure(position, player, code)


def exposure(position: Position, player: str, code: str) -> int:
    """The least is safest: well guarded, and far from rivals and their armies."""
    steps = position.board.distances(code)
    theirs = [steps[c] for c, area in position.areas.items() if area.owner not in ("", player)]
    return menace(position, player, code) - garrison(position, code) - 2 * min(theirs, default=0)


def _marches(position: Position, player: str, code: str) -> dict[str, int]:
    """For each of the player's areas with an open way there, the seasons that it would take."""

    def ways(*crosses: Border) -> dict[str, int]:
        return position.board.steps(
            code, crosses, passable=lambda there: position.areas[there].welcomes(player)
        )

    # Water counts as a bar even in winter: this season's orders are already written.
    on_foot, by_air = ways(), ways("mountain", "water")
    until_spring = len(SEASONS) - 1 - SEASONS.index(position.season)
    found = {}
    for origin, area in position.realm(player).items():
        is_pinned = player in area.activated or player in position.areas[code].activated
        seasons = [_TO_RECRUIT + ceil(on_foot[origin] / PACE)] if origin in on_foot else []
        for unit in area.everyone:
            steps = by_air if position.pack.units[unit].flying else on_foot
            if origin in steps and not position.is_neutral(unit):
                wait = until_spring if is_pinned or not area.units[unit] else 0
                seasons.append(wait + ceil(steps[origin] / pace(position, player, unit)))
        if seasons:
            found[origin] = min(seasons)
    return found


def _worth_from(position: Position, origins: list[str]) -> int:
    return sum(worth_of(position.pack, position.areas[origin].everyone) for origin in origins)
