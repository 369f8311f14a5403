"""An order's `if`, judged on the player's view at the moment that the order would be followed."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from pbem.rules.battle.field import Battle
from pbem.rules.conditions import OF_THE_TARGET, Condition, Conditions, each_of
from pbem.rules.events import facts
from pbem.rules.events.cards import BidsShown
from pbem.rules.events.heroes import QuestDone
from pbem.rules.events.orders import ConditionUnmet
from pbem.rules.marching import threat
from pbem.rules.position import WILD
from pbem.view.commander import Look
from pbem.view.view import View


class Failure(NamedTuple):
    condition: str
    wanted: list[str]
    found: str
    about: str


def failures(
    conditions: Conditions,
    look: Look,
    of_target: Callable[[str, View], object] | None = None,
    battle: Battle | None = None,
) -> Iterator[Failure]:
    """`of_target` finds the value for a key that only a march has. None means that it holds."""
    if not (given := list(each_of(conditions))):
        return
    view = look()
    for condition in given:
        key, about, wanted = condition
        if key in OF_THE_TARGET:
            found = of_target(key, view) if of_target else None
        elif key == "holder" and battle and battle.area == about:  # its units are off the map
            found = battle.defender.player
        else:
            found = _found(key, about, view)
        if found is not None and not _holds(condition, str(found), view.viewer):
            yield Failure(key, wanted, str(found), about)


def unmet_conditions(
    conditions: Conditions,
    look: Look,
    table: str,
    name: str,
    number: int = 0,
    battle: Battle | None = None,
) -> list[ConditionUnmet]:
    failed = failures(conditions, look, battle=battle)
    return [ConditionUnmet(table, name, number, *failure) for failure in failed]


def holder_of(code: str, view: View) -> str:
    area = view.areas[code]
    return area.owner or (WILD if area.is_wild else "nobody")


def _found(key: str, about: str, view: View) -> object:
    me = view.viewer
    match key.partition("_at_")[0]:
        case "won_bid":
            bids = facts(view.events, BidsShown)
            return bids[0].winner == me if bids else ""
        case "quests":
            return sum(done.player == me for done in facts(view.events, QuestDone))
        case "influence":
            return view.me.influence
        case "runes":
            return view.runes(me)
        case "holder":
            return holder_of(about, view)
        case "threat":
            return threat(view, me, about)
        case _:
            rival = view.players[about]
            return rival.played[-1] if rival.played and not rival.out else ""


def _holds(condition: Condition, found: str, me: str) -> bool:
    key, _, wanted = condition
    if key.endswith("_at_least"):
        return float(found) >= int(wanted[0])
    if key.endswith("_at_most"):
        return float(found) <= int(wanted[0])
    if key == "won_bid":  # with no bid, nobody has won one
        return wanted == [found or "False"]
    return not wanted or found in [me if name == "me" else name for name in wanted]
