"""Answers from preferences: those of the march in progress, then the standing orders."""

from collections.abc import Sequence
from typing import Any

from pbem.orders.answering.wishes import SILENCE, Wish, favourites
from pbem.rules.decisions import Decision
from pbem.rules.standing import POLICY_KEYS, RANKING_KEYS, USES, WILD_KEYS, Preferences, Standing
from pbem.view.commander import Source

Layers = Sequence[tuple[Preferences, Source]]


def preferred(decision: Decision[Any], layers: Layers) -> Wish:
    allowed = _by_policy(decision, layers)
    if not (key := RANKING_KEYS.get(decision.question)):
        return allowed
    if not any(getattr(layer, key, None) for layer, _ in layers):
        key = USES[key].falls_back_on or key
    for layer, source in layers:
        ranking = getattr(layer, key, None) or ()
        if best := favourites(
            allowed.options or decision.options,
            [ranking] if isinstance(ranking, str) else ranking,
            lambda option: decision.words(option) or ["none"],
        ):
            return Wish(best, key, source)
    return allowed


def preferred_for_wild(decision: Decision[Any], layers: Sequence[tuple[Standing, Source]]) -> Wish:
    """For wild units that the player decides for (B11)."""
    as_own = [
        (Preferences(**{own: getattr(layer, key) for own, key in WILD_KEYS.items()}), source)
        for layer, source in layers
    ]
    wish = preferred(decision, as_own)
    return wish._replace(key=WILD_KEYS.get(wish.key, ""))


def _by_policy(decision: Decision[Any], layers: Layers) -> Wish:
    """ "always" leaves the options that do the thing, and "never" the one that does not."""
    if key := POLICY_KEYS.get(decision.question):
        for layer, source in layers:
            if (policy := getattr(layer, key, None)) == "default":
                break
            if policy:
                wanted = policy == "always"
                return Wish([o for o in decision.options if bool(o) == wanted], key, source)
    return SILENCE
