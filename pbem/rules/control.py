"""Who controls an area (A1, A2), who acts first (Y3, Y4), and who sits next (B11)."""

from pbem.rules.order_cards import NUMBER
from pbem.rules.position import Area, Position


def controller(position: Position, area: Area, keeper: str) -> str:
    """Who controls the area now. `keeper` is whoever its stronghold belongs to."""
    sides = {position.pack.units[unit].side for unit in (*area.units, *area.routed)}
    for name, player in position.players.items():
        if player.faction in sides:
            return name
    return keeper if area.stronghold else area.home


def precedence(position: Position, player: str) -> tuple[int, int]:
    """Sorts first the player with most influence, then the one who started with more."""
    return -position.players[player].influence, -position.faction(player).influence


def next_in_seat(position: Position, player: str) -> str:
    """The next player who is not out, if there is one. They decide for wild units (B11)."""
    seats = list(position.players)
    place = seats.index(player)
    return next((p for p in seats[place + 1 :] + seats[:place] if not position.players[p].out), "")


def turn_order(position: Position) -> list[str]:
    """By the card that each played last, lowest first."""

    def rank(player: str) -> tuple[int, ...]:
        played = position.players[player].played
        return NUMBER[played[-1]] if played else 0, *precedence(position, player)

    return sorted(position.in_play, key=rank)
