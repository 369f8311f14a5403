"""What came of a player's orders, and which choices were made for them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pbem.rules.events import Fact, war
from pbem.rules.events.orders import (
    Chose,
    ConditionFailed,
    ConditionUnmet,
    HeroPassedOver,
    MarchPassedOver,
    MarchTried,
    OrdersRejected,
    OrdersRepaired,
    SecondCardPlayed,
    Unmet,
)
from pbem.text import review as text
from pbem.text.choices import told, way_to_change
from pbem.text.problems import worded
from pbem.text.problems.citations import rules_cited
from pbem.text.reasons import rules_of
from pbem.text.voice import Voice


class Remark(NamedTuple):
    text: str
    line: str = ""
    """The key that the remark is about, which stands under the heading."""
    heading: str = ""
    failed: bool = False
    details: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()
    """The ids of the rules that the text and the details cite."""


class Review(NamedTuple):
    orders: list[Remark]
    standing: list[Remark]
    defaults: list[Remark]


def review(voice: Voice, facts: list[Fact]) -> Review:
    viewer, events = voice.view.viewer, voice.view.events
    mine = [event.fact for event in events if event.audience == [viewer]]
    choices = [fact for fact in mine if isinstance(fact, Chose)]
    # A default with a key stood in for an order, which is told as not done.
    unordered = [c for c in choices if c.source == "default" and not c.key]
    return Review(
        _tallied(_orders(mine, facts, voice)),
        _tallied(Remark(told(c, voice), c.key) for c in choices if c.source == "standing"),
        _defaults(unordered, voice),
    )


def _tallied(remarks: Iterable[Remark]) -> list[Remark]:
    """Each remark once, with how often it applied and a full stop."""
    return [
        remark._replace(text=text.finished(remark.text, times))
        for remark, times in Counter(remarks).items()
    ]


def _defaults(choices: list[Chose], voice: Voice) -> list[Remark]:
    """The choices that one key would change stand together, and the last of them names it."""
    ways: dict[str, tuple[str, str]] = {}
    by_way: dict[tuple[str, str], list[Remark]] = {}
    statements = [told(chose, voice) for chose in choices]
    for statement, chose in zip(statements, choices, strict=True):
        ways[statement] = max(ways.get(statement, ("", "")), way_to_change(chose))
    for statement in statements:
        by_way.setdefault(ways[statement], []).append(Remark(statement))
    remarks = []
    for (heading, key), alike in by_way.items():
        *earlier, last = _tallied(alike)
        remarks += [*earlier, last._replace(line=key, heading=heading)]
    return remarks


def _orders(mine: list[Fact], facts: list[Fact], voice: Voice) -> Iterator[Remark]:
    for fact in mine:
        match fact:
            case OrdersRejected(problems):
                details, rules = tuple(map(worded, problems)), rules_cited(problems)
                yield Remark(text.REJECTED(), failed=True, details=details, rules=rules)
            case OrdersRepaired(repairs):
                yield Remark(text.REPAIRED(), details=tuple(map(worded, repairs)))
            case Chose(source="orders"):
                yield Remark(told(fact, voice))
            case Unmet("tactic", [card], "no-occasion") if voice.pack.tactics[card].is_for_battle:
                yield Remark(text.KEPT(card=voice.name(card)))
            case Unmet(key, _, reason):
                yield Remark(text.not_done(fact, voice), key, failed=True, rules=rules_of(reason))
            case ConditionFailed():
                yield Remark(text.not_tried(fact, voice), failed=True)
            case ConditionUnmet(table=table):
                yield Remark(text.held_back(fact, voice), failed=table == "hero")
            case HeroPassedOver(reason=reason):
                failed = reason != "hero-not-needed"
                yield Remark(text.held_back(fact, voice), failed=failed, rules=rules_of(reason))
            case SecondCardPlayed():
                yield Remark(text.second_card_played(fact))
            case MarchPassedOver(reason=reason):
                failed = reason != "not-needed"
                yield Remark(text.not_tried(fact, voice), failed=failed, rules=rules_of(reason))
            case MarchTried(_, to, bar, _, left_out):
                yield Remark(
                    text.tried(fact, list(_sequel(to, facts, voice.me))),
                    failed=bool(bar),
                    details=tuple(map(text.left_behind, left_out)),
                    rules=rules_of(*filter(None, [bar]), *(entry["reason"] for entry in left_out)),
                )


def _sequel(to: str, facts: list[Fact], me: str) -> Iterator[str]:
    """A player marches on an area once a year at most, so the area identifies the battle."""
    attacking = False
    for fact in facts:
        if isinstance(fact, war.Parleyed) and (fact.player, fact.area) == (me, to):
            yield text.PARLEY_FAILED() if fact.best == "red" else text.PARLEY_SUCCEEDED()
        elif isinstance(fact, war.BattleBegan):
            attacking = (fact.attacker, fact.area) == (me, to)
        elif isinstance(fact, war.BattleEnded) and attacking:
            yield text.BATTLE_WON() if fact.winner == me else text.BATTLE_LOST()
