"""Plays tactics cards: by this turn's orders, each once, and then by the standing orders."""

from collections.abc import Iterator, Sequence

from pbem.orders.answering.conditions import unmet_conditions
from pbem.orders.answering.wishes import SILENCE, Wish, favourites
from pbem.orders.model import EventOrder
from pbem.pack.effects import VERBS, Effect
from pbem.rules.aims import HOSTILE, bar_to_playing, targets
from pbem.rules.battle.field import Battle
from pbem.rules.decisions.cards import TARGETS, Aim, PlayTactic
from pbem.rules.events.orders import ConditionUnmet, Unmet
from pbem.rules.missed_aims import why_no_targets, why_not_at
from pbem.rules.position import WILD
from pbem.rules.standing import TacticOrder
from pbem.rules.words import Word
from pbem.view.commander import Look, Source
from pbem.view.view import View


def aims_of(order: TacticOrder | EventOrder, what: str) -> tuple[str, list[str]]:
    """The key that names this kind of target, and the targets that it names."""
    key = {"area": "at", "rival": "against"}.get(what, what)
    named = getattr(order, key) or []
    return key, [named] if isinstance(named, str) else named


class Tactician:
    def __init__(self) -> None:
        self._waiting: list[TacticOrder] = []
        self._followed: list[TacticOrder] = []
        self._standing: Sequence[TacticOrder] = ()
        self._playing: tuple[TacticOrder, Source] | None = None

    def instruct(self, ordered: Sequence[TacticOrder], standing: Sequence[TacticOrder]) -> None:
        """An order that has been followed is not followed again for being repeated."""
        self._waiting, self._standing = list(ordered), standing
        for order in self._followed:
            if order in self._waiting:
                self._waiting.remove(order)

    @property
    def is_playing(self) -> bool:
        return self._playing is not None

    def play(self, decision: PlayTactic, look: Look) -> Wish:
        candidates: list[tuple[TacticOrder, Source]] = [
            (order, "orders") for order in self._waiting
        ]
        candidates += [(o, "standing") for o in self._standing if o.card not in decision.played]
        suiting = (c for c in candidates if _suits(c[0], decision, look))
        self._playing = next((c for c in suiting if not _unmet(c[0], decision, look)), None)
        if not self._playing:
            return Wish(notes=[*self._kept(decision, look)])
        order, source = self._playing
        if source == "orders":
            self._waiting.remove(order)
            self._followed.append(order)
        return Wish([order.card], "tactic", source)

    def _kept(self, decision: PlayTactic, look: Look) -> Iterator[Unmet | ConditionUnmet]:
        """Why each card that was ordered for this moment is not played."""
        for order in self._waiting:
            if _suits(order, decision, look):
                yield from _unmet(order, decision, look)
            elif not decision.battle and order.card in decision.timely:
                yield _why_kept(order, look())

    def aim(self, decision: Aim, look: Look) -> Wish:
        assert self._playing
        order, source = self._playing
        options = _on_target(order, decision.effect, decision.what, decision.options, look())
        key, ranking = aims_of(order, decision.what)
        if best := favourites(options, ranking, decision.words):
            return Wish(best, f"tactic.{key}", source)
        return Wish(options, "tactic.against", source) if options != decision.options else SILENCE


def _unmet(order: TacticOrder, decision: PlayTactic, look: Look) -> list[ConditionUnmet]:
    return unmet_conditions(order.if_, look, "tactic", order.card, battle=decision.battle)


def _suits(order: TacticOrder, decision: PlayTactic, look: Look) -> bool:
    if order.card not in decision.options:
        return False
    view = look()
    if not _suits_card(order, view):
        return False
    if decision.battle:
        return _suits_battle(order, decision.battle, view)
    return not _missed(order, view)


def _suits_card(order: TacticOrder, view: View) -> bool:
    return not order.with_ or bool(set(view.me.played[-1:]) & set(order.with_))


def _why_kept(order: TacticOrder, view: View) -> Unmet:
    me, card = view.viewer, Word("tactics", order.card)
    if not _suits_card(order, view):
        return Unmet("tactic", [card], "with-other-card")
    if (bar := bar_to_playing(view, me, order.card)) == "cannot-pay":
        return Unmet("tactic", [card], bar)
    if effect := _missed(order, view):
        what = VERBS[effect.do].aim
        if (named := aims_of(order, what)[1]) and named[0] not in targets(view, me, effect):
            target = Word(TARGETS[what], named[0])
            return Unmet("tactic", [card, target], why_not_at(view, me, effect, target))
        return Unmet("tactic", [card], "not-against-those")
    if bar:
        aimed = next(e for e in view.pack.tactics[card].effects if _lacks_targets(e, view))
        return Unmet("tactic", [card], why_no_targets(view, me, aimed))
    return Unmet("tactic", [card], "drawn-this-season")


def _lacks_targets(effect: Effect, view: View) -> bool:
    return bool(VERBS[effect.do].aim) and not targets(view, view.viewer, effect)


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


def _missed(order: TacticOrder, view: View) -> Effect | None:
    """An effect that cannot be aimed as ordered. The card is then kept, not spent elsewhere."""
    aimed = [(e, VERBS[e.do].aim) for e in view.pack.tactics[order.card].effects if VERBS[e.do].aim]
    for effect, what in aimed:
        options, named = targets(view, view.viewer, effect), aims_of(order, what)[1]
        allowed = [
            o for o in _on_target(order, effect, what, options, view) if o in named or not named
        ]
        if (named or order.against) and not allowed:
            return effect
    return None


def _on_target(
    order: TacticOrder, effect: Effect, what: str, options: Sequence[str], view: View
) -> list[str]:
    """`against` limits a card that strikes at an area to the areas of those rivals."""
    if what == "area" and order.against and effect.do in HOSTILE:
        return [code for code in options if (view.areas[code].owner or WILD) in order.against]
    return list(options)
