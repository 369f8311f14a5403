"""What came of a player's orders, and which choices were made for them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pbem.rules.events import Fact, war
from pbem.rules.events.orders import (
    Chose,
    ConditionFailed,
    MarchPassedOver,
    MarchTried,
    OrdersRejected,
    OrdersRepaired,
    Unmet,
)
from pbem.text.choices import told, way_to_change
from pbem.text.problems import worded
from pbem.text.reasons import because
from pbem.text.review import failed_condition, left_behind
from pbem.text.voice import Voice
from pbem.text.words import army


class Remark(NamedTuple):
    text: str
    toml: str = ""
    """A key, or a heading and a line to write under it."""
    failed: bool = False
    details: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()
    """The ids of the rules that the text and the details cite."""

    @property
    def heading(self) -> str:
        return self.toml.partition(" ")[0] if self.toml.startswith("[") else ""

    @property
    def line(self) -> str:
        return self.toml.removeprefix(self.heading).strip()


class Review(NamedTuple):
    orders: list[Remark]
    standing: list[Remark]
    defaults: list[Remark]


def review(voice: Voice, facts: list[Fact]) -> Review:
    viewer, events = voice.view.viewer, voice.view.events
    mine = [event.fact for event in events if event.audience == [viewer]]
    choices = [fact for fact in mine if isinstance(fact, Chose)]
    return Review(
        _tallied(_orders(mine, facts, voice)),
        _tallied(Remark(told(c, voice), c.key) for c in choices if c.source == "standing"),
        _tallied(
            Remark(told(c, voice), way_to_change(c)) for c in choices if c.source == "default"
        ),
    )


def _tallied(remarks: Iterable[Remark]) -> list[Remark]:
    """Each remark once, with how often it applied and a full stop."""
    return [
        remark._replace(
            text=remark.text + {1: ".", 2: " (twice)."}.get(times, f" ({times} times).")
        )
        for remark, times in Counter(remarks).items()
    ]


def _orders(mine: list[Fact], facts: list[Fact], voice: Voice) -> Iterator[Remark]:
    for fact in mine:
        match fact:
            case OrdersRejected(problems):
                yield Remark(
                    "Your order file could not be used", "", True, tuple(map(worded, problems))
                )
            case OrdersRepaired(repairs):
                yield Remark(
                    "Your order file was used, once it had been mended",
                    details=tuple(map(worded, repairs)),
                )
            case ConditionFailed(number, to):
                why = failed_condition(fact, voice, past=True)
                yield Remark(f"March {number}, to {to}, was not tried: {why}", failed=True)
            case Chose(source="orders"):
                yield Remark(told(fact, voice))
            case Unmet("tactic", [card], "no-occasion") if voice.pack.tactics[card].is_for_battle:
                yield Remark(f"You kept {voice.card(card, 'tactics')}: no battle called for it")
            case Unmet(key, value, reason):
                what = f" ({', '.join(map(voice.name, value))})" if value else ""
                yield Remark(f"Not done{what}: {because(reason)}", key, failed=True)
            case MarchPassedOver(number, to, reason):
                text = f"March {number}, to {to}, was not tried: {because(reason)}"
                yield Remark(text, failed=reason != "not-needed")
            case MarchTried(number, to, bar, units, left_out):
                what = f"went ahead with {army(units)}{_sequel(to, facts, voice)}"
                text = f"March {number}, to {to}, " + (
                    f"did not happen: {because(bar)}" if bar else what
                )
                yield Remark(text, "", bool(bar), tuple(map(left_behind, left_out)))


def _sequel(to: str, facts: list[Fact], voice: Voice) -> str:
    """A player marches on an area once a year at most, so the area identifies the battle."""
    me, sequel, attacking = voice.view.viewer, "", False
    for fact in facts:
        if isinstance(fact, war.Parleyed) and (fact.player, fact.area) == (me, to):
            sequel += f". The parley {'failed' if fact.best == 'red' else 'succeeded'}"
        elif isinstance(fact, war.BattleBegan):
            attacking = (fact.attacker, fact.area) == (me, to)
        elif isinstance(fact, war.BattleEnded) and attacking:
            sequel += f". You {'won' if fact.winner == me else 'lost'} the battle"
    return sequel
