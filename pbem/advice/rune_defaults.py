"""Default answers on gaining a rune (A7).

Rivals know these defaults. So unless the rune wins, they go by open facts alone, and leave it to
chance which token is which.
"""

from collections.abc import Callable, Sequence
from typing import Any

from pbem.advice.hiding_places import best_hiding_place, exposure
from pbem.rules.decisions import realm as ask
from pbem.rules.measures import measure
from pbem.view.view import View


def _discard_decoy(decision: ask.DiscardDecoy, view: View) -> str | None:
    """Only to win, or to save the rune from being lost.

    Rivals know which tokens were hidden with a decoy, so any discard proves those real.
    """
    free = [
        c for c, area in view.areas.items() if area.owner in ("", view.viewer) and not area.rune
    ]
    decoys = [code for code in decision.options if code]
    has_room = any(view.areas[code].owner for code in free)
    ordered = next((c for c in view.me.standing.hide_real or () if c in (*free, *decoys)), None)
    if free and (has_room or ordered in free or not _may_win(view)):
        return None
    return ordered or _best_for_real(view, decoys)


def _hide_real(decision: ask.HideReal, view: View) -> str | None:
    held = [code for code in decision.options if code and view.areas[code].owner]
    return _best_for_real(view, held) if held and _may_win(view) else None


def _hide_token(decision: ask.HideToken, view: View) -> str:
    return best_hiding_place(view, view.viewer, decision.options)


def _best_for_real(view: View, held: Sequence[str]) -> str:
    """The safest of these controlled areas, in keeping with the standing orders if it can be."""
    standing = view.me.standing

    def demerit(code: str) -> tuple[int, ...]:
        return (
            code in (standing.hide_decoy or ()),
            code not in (standing.hide_in or ()),
            exposure(view, view.viewer, code),
        )

    return min(held, key=demerit)


def _may_win(view: View) -> bool:
    """The rune would win with those that come with it (G1), or the final count is at hand (G2)."""
    if view.next_turn == view.rules.last_turn:
        return True
    room = sum(area.rune != "real" for area in view.realm(view.viewer).values())
    return view.runes(view.viewer) + min(room, 1 + _runes_due(view)) >= view.rules.runes_to_win


def _runes_due(view: View) -> int:
    """Those that the viewer has earned and is about to gain: by shards (H7), and by K1."""
    me, strongholds = view.viewer, view.strongholds(view.viewer)
    shards = sum(
        effect.do == "rune"
        for hero in view.company(me).values()
        if hero.area in strongholds
        for reward in hero.shown + hero.rewards
        for effect in view.pack.rewards[reward].effects
    )
    objective = view.pack.objectives.get(view.me.objective)
    if objective and all(measure(view, me, what) >= n for what, n in objective.needs.items()):
        return shards + 1
    return shards


ANSWERS: dict[type, Callable[[Any, View], Any]] = {
    ask.DiscardDecoy: _discard_decoy,
    ask.HideReal: _hide_real,
    ask.HideToken: _hide_token,
}
