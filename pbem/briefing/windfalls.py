"""The runes that a player might gain this season without marching, by open facts alone.

The chances are rough guesses; `make race` shows how well the alarms that rest on them do.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pbem.pack.effects import Effect
from pbem.rules.heroes import STEPS
from pbem.rules.measures import affected_by, measure
from pbem.text.briefing import Source
from pbem.view.view import View


class Windfall(NamedTuple):
    kind: Source
    chance: float
    name: str = ""
    """Of the season card or the title."""


def windfalls(view: View, player: str) -> list[Windfall]:
    found = [
        *_event(view, player),
        *_trade(view, player),
        *_objective(view, player),
        *_shard(view, player),
    ]
    return sorted(found, key=lambda windfall: -windfall.chance)


def _gives_rune(effects: Iterable[Effect]) -> bool:
    return any(effect.do == "rune" for effect in effects)


def _event(view: View, player: str) -> Iterator[Windfall]:
    card = view.pack.seasons.get(view.season_card)
    if not card or not any(map(_gives_rune, [card.effects, *card.choices.values()])):
        return
    if card.bid:
        richest = max(view.players[name].influence for name in view.in_play)
        share = (1 + view.players[player].influence) / (1 + richest)
        yield Windfall("bid", 0.1 + 0.7 * share**2, view.season_card)
    elif player in affected_by(view, card):
        yield Windfall("event", 0.95, view.season_card)


def _trade(view: View, player: str) -> Iterator[Windfall]:
    """In summer a quest may bring the last reward, and the title may be taken with this card."""
    holder, rewards = view.players[player], measure(view, player, "rewards")
    hoped = len(view.company(player)) if view.season == "summer" else 0
    for name, title in view.pack.titles.items():
        for cost in (effect.amount for effect in title.effects if effect.do == "trade-rewards"):
            chance = 0.95 if rewards >= cost else 0.4 if rewards + hoped >= cost else 0
            if name not in holder.titles:
                chance *= 0 if "acquire-power" in holder.played else 0.5
            if chance:
                yield Windfall("trade", chance, name)


def _objective(view: View, player: str) -> Iterator[Windfall]:
    if view.pack.objectives and not view.players[player].fulfilled:
        yield Windfall("objective", 0.15)


def _shard(view: View, player: str) -> Iterator[Windfall]:
    """One that had come to a stronghold would have been traded there and then."""
    if not any(_gives_rune(reward.effects) for reward in view.pack.rewards.values()):
        return
    steps = STEPS + 1 if view.season == "summer" else 1
    chance = 0.0
    for hero in (hero for hero in view.heroes.values() if hero.owner == player):
        distances = view.board.distances(hero.area)
        nearest = min((distances[code] for code in view.strongholds(player)), default=steps + 1)
        if hero.rewards_count and nearest and (nearest <= steps or _may_build(view, hero.area)):
            chance = max(chance, 0.3 if view.season == "summer" else 0.1)
        elif view.season == "summer" and nearest <= steps:
            chance = max(chance, 0.03)  # a quest at the stronghold's own gate
    if chance:
        yield Windfall("shard", chance)


def _may_build(view: View, code: str) -> bool:
    owner = view.areas[code].owner
    return bool(owner) and "fortify" not in view.players[owner].played
