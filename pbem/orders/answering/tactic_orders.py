"""Plays tactics cards: by this turn's orders, each once, and then by the standing orders."""

from collections.abc import Sequence

from pbem.orders.answering.wishes import SILENCE, Wish, favourites
from pbem.orders.model import EventOrder
from pbem.pack.effects import VERBS, Effect
from pbem.rules.aims import HOSTILE, targets
from pbem.rules.battle.field import Battle
from pbem.rules.decisions.cards import Aim, PlayTactic
from pbem.rules.position import WILD
from pbem.rules.standing import TacticOrder
from pbem.view.commander import Look, Source
from pbem.view.view import View


def aims_of(order: TacticOrder | EventOrder, what: str) -> tuple[str, list[str]]:
    """The key that names this kind of target, and the targets that it names."""
    key = {"area": "at", "rival": "against"}.get(what, what)
    named = getattr(order, key) or []
    return key, [named] if isinstance(named, str) else named


class Tactician:
    def __init__(self, ordered: Sequence[TacticOrder], standing: Sequence[TacticOrder]) -> None:
        self._waiting, self._standing = list(ordered), standing
        self._playing: tuple[TacticOrder, Source] | None = None

    @property
    def is_playing(self) -> bool:
        return self._playing is not None

    def play(self, decision: PlayTactic, look: Look) -> Wish:
        candidates: list[tuple[TacticOrder, Source]] = [
            (order, "orders") for order in self._waiting
        ]
        candidates += [(o, "standing") for o in self._standing if o.card not in decision.played]
        self._playing = next((c for c in candidates if _suits(c[0], decision, look)), None)
        if not self._playing:
            return SILENCE
        order, source = self._playing
        if source == "orders":
            self._waiting.remove(order)
        return Wish([order.card], "tactic", source)

    def aim(self, decision: Aim, look: Look) -> Wish:
        assert self._playing
        order, source = self._playing
        options = _on_target(order, decision.effect, decision.what, decision.options, look())
        key, ranking = aims_of(order, decision.what)
        if best := favourites(options, ranking, decision.words):
            return Wish(best, f"tactic.{key}", source)
        return Wish(options, "tactic.against", source) if options != decision.options else SILENCE


def _suits(order: TacticOrder, decision: PlayTactic, look: Look) -> bool:
    if order.card not in decision.options:
        return False
    view = look()
    if order.with_ and not set(view.me.played[-1:]) & set(order.with_):
        return False
    return (
        _suits_battle(order, decision.battle, view) if decision.battle else _has_target(order, view)
    )


def _suits_battle(order: TacticOrder, battle: Battle, view: View) -> bool:
    attacking = battle.attacker.player == view.viewer
    side = battle.attacker if attacking else battle.defender
    foe = battle.foe(side)
    holds = {
        "attacking": attacking,
        "defending": not attacking,
        "stronghold-attacked": not attacking and bool(view.areas[battle.area].stronghold),
        "outnumbered": sum(foe.standing.values()) > sum(side.standing.values()),
    }
    return (
        all(holds[occasion] for occasion in order.when)
        and battle.area in (order.at or [battle.area])
        and foe.player in (order.against or [foe.player])
    )


def _has_target(order: TacticOrder, view: View) -> bool:
    """A card that was ordered at one target is kept, rather than spent on another."""
    aimed = [(e, VERBS[e.do].aim) for e in view.pack.tactics[order.card].effects if VERBS[e.do].aim]
    for effect, what in aimed:
        options, named = targets(view, view.viewer, effect), aims_of(order, what)[1]
        allowed = [
            o for o in _on_target(order, effect, what, options, view) if o in named or not named
        ]
        if (named or order.against) and not allowed:
            return False
    return True


def _on_target(
    order: TacticOrder, effect: Effect, what: str, options: Sequence[str], view: View
) -> list[str]:
    """`against` limits a card that strikes at an area to the areas of those rivals."""
    if what == "area" and order.against and effect.do in HOSTILE:
        return [code for code in options if (view.areas[code].owner or WILD) in order.against]
    return list(options)
