"""Default answers for heroes. None of them looks at a secret quest, so none gives one away."""

from collections.abc import Callable, Sequence
from typing import Any

from pbem.pack.terms import ATTRIBUTES, Attribute
from pbem.rules.decisions import heroes as ask
from pbem.rules.heroes import attribute, traits
from pbem.view.view import View


def _keep_hero(decision: ask.KeepHero, view: View) -> str:
    def prowess(name: str) -> int:
        card = view.pack.heroes[name]
        return card.health + sum(getattr(card, which) for which in ATTRIBUTES)

    return max(decision.options, key=prowess)


def default_task(view: View, name: str, options: Sequence[str]) -> str:
    wishes = ["heal", "train", "rest"] if view.heroes[name].damage else ["train", "rest"]
    return next(task for task in wishes if task in options)


def _train(decision: ask.Train, view: View) -> Attribute:
    options: list[Attribute] = [which for which in decision.options if which]
    return min(options, key=lambda which: attribute(view, decision.about, which))


def _wield(decision: ask.Wield, view: View) -> str | None:
    name = decision.about
    gains: dict[str | None, int] = {None: 1}
    for reward, effect in traits(view, name, "weapon", "drain"):
        healed = min(effect.amount, view.heroes[name].damage)
        gains[reward] = effect.amount if effect.do == "weapon" else 1 + healed
    return max(decision.options, key=gains.__getitem__)


def _retreat(decision: ask.HeroRetreat, view: View) -> str:
    """To where it can heal, and away from other duellists."""
    hunted = {hero.area for hero in view.heroes.values() if hero.owner != decision.player}
    mine = view.realm(decision.player)

    def merit(code: str) -> tuple[int, ...]:
        steps_home = min((view.board.distances(code)[there] for there in mine), default=0)
        return -steps_home, code not in hunted

    return max(decision.options, key=merit)


def _is_shard(view: View, reward: str) -> bool:
    return any(effect.do == "rune" for effect in view.pack.rewards[reward].effects)


def _trade_reward(decision: ask.TradeReward, view: View) -> tuple[str, str]:
    return min(decision.options, key=lambda option: _is_shard(view, option[0]))


ANSWERS: dict[type, Callable[[Any, View], Any]] = {
    ask.KeepHero: _keep_hero,
    ask.SetTask: lambda decision, view: default_task(view, decision.about, decision.options),
    ask.Train: _train,
    ask.Wield: _wield,
    ask.HeroRetreat: _retreat,
    ask.TradeRewards: lambda *_: True,  # to hold back for a shard would give the shard away
    ask.TradeReward: _trade_reward,
}
