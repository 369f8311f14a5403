"""Where a season card's rune falls. Everyone can work it out."""

from pbem.rules.position import Position


def landing_place(position: Position) -> str:
    """Of the areas with no controller and no token, the one most evenly near to every realm."""
    realms = [position.realm(name) for name in position.in_play]

    def unevenness(code: str) -> tuple[int, int, str]:
        steps = position.board.distances(code)
        away = [min((steps[held] for held in realm), default=0) for realm in realms]
        return 2 * max(away) - min(away), position.areas[code].size, code

    free = [code for code, area in position.areas.items() if not (area.owner or area.rune)]
    return min(free, key=unevenness, default="")
