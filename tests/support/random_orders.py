"""Legal orders at random, from one player's view."""

from typing import Any

from pbem.pack.terms import RESOURCES
from pbem.rules.cards import MARCHING_CARDS, in_hand
from pbem.rules.chance import Stream
from pbem.view.view import View

Table = dict[str, Any]


def random_orders(view: View, chance: Stream) -> Table:
    hand = in_hand(view.me.played)
    # Leaning to war makes the rarer rules come up.
    card = chance.pick([*hand, *(c for c in hand if c in (*MARCHING_CARDS, "recruit", "harvest"))])
    orders: Table = {"turn": view.next_turn, "player": view.viewer, "card": card}
    mine = list(view.realm(view.viewer))
    if card in MARCHING_CARDS:
        orders["march"] = [_march(view, chance, card) for _ in range(2 + chance.below(4))]
    elif card == "recruit":
        orders[card] = {"dials": _few(chance, RESOURCES, 2), "at": _few(chance, mine, 3)}
    elif card == "rally-support":
        orders[card] = {
            "take": {
                code: chance.pick(["units", "influence"]) for code in mine if view.areas[code].city
            }
        }
    elif card == "fortify":
        orders[card] = {"build": chance.pick(mine), "repair": chance.pick(mine)}
        if len(mine) > 1:
            orders[card] |= {"runes": chance.shuffled(mine)[:2], "swap": bool(chance.below(2))}
    if not chance.below(3):
        orders["standing"] = _preferences(view, chance)
    return orders


def _few(chance: Stream, items: Any, most: int) -> list[Any]:
    return chance.shuffled(items)[: chance.below(most + 1)]


def _march(view: View, chance: Stream, card: str) -> Table:
    mine = view.realm(view.viewer)
    start = chance.pick([code for code, area in mine.items() for _ in range(1 + 3 * area.size)])
    far = 1 if card == "strategize" else 2 + (not chance.below(5))
    near = [code for code, steps in view.board.distances(start).items() if 0 < steps <= far]
    to = chance.pick(
        near + [code for code in near if view.areas[code].owner not in ("", view.viewer)]
    )
    helpers = [code for code in mine if view.board.distances(to)[code] <= far and chance.below(3)]
    march: Table = {"to": to, "from": {}, "fallback": not chance.below(5)}
    for code in [start, *helpers]:
        units = {unit: 1 + chance.below(n) for unit, n in sorted(mine[code].units.items())}
        march["from"][code] = units if units and chance.below(2) else "all"
    if chance.below(2):
        march["parley"] = 1 + chance.below(6)
    return march if chance.below(4) else march | _preferences(view, chance)


def _preferences(view: View, chance: Stream) -> Table:
    lists = ("lose", "rout", "starve", "stay", "target", "draw")
    table: Table = {
        f"{name}_first": _few(chance, view.pack.units, 8) for name in _few(chance, lists, 4)
    }
    for key in _few(chance, ("sacrifice", "finish_off"), 2):
        table[key] = chance.pick(["always", "never", "default"])
    return table | {"retreat_to": _few(chance, view.areas, 10)}
