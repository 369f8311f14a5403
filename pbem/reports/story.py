"""The season's events as chapters, with each battle told exchange by exchange."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from pbem.reading.spelling import plural
from pbem.reports.sentences import casualties, forces, sentence, verdict
from pbem.reports.words import Voice, card_name, spaced, turn_name
from pbem.rules.events import EVERYONE, Event, Fact, realm, war
from pbem.rules.events.catalogue import fact_of


class Line(NamedTuple):
    text: str
    rule: str = ""
    private: bool = False


class Draw(NamedTuple):
    by: str
    cards: list[tuple[int, str]]


@dataclass
class Exchange:
    title: str
    draws: list[Draw] = field(default_factory=list)
    results: list[str] = field(default_factory=list)


@dataclass
class Fight:
    """Templates tell it from a Line by its having exchanges."""

    title: str
    forces: list[str]
    exchanges: list[Exchange]
    verdict: str


@dataclass
class Chapter:
    title: str
    player: str
    entries: list[Line | Fight]


Told = Iterator[tuple[Event, Fact]]


def story(voice: Voice) -> list[Chapter]:
    chapters = []
    for cause, events in groupby(voice.view.events, key=lambda event: event["cause"]):
        told = [(event, fact_of(event)) for event in events]
        entries = list(_entries(iter(told), voice))
        if began := next((fact for _, fact in told if isinstance(fact, realm.CardBegan)), None):
            title = f"{voice.who(began.player)} played {card_name(began.card)}"
            title = voice.opening(title + ", with supremacy" * began.supremacy)
            chapters.append(Chapter(title, began.player, entries or [Line("Nothing came of it.")]))
        elif entries:
            chapters.append(Chapter(_title(cause, voice), "", entries))
    return chapters


def _title(cause: str, voice: Voice) -> str:
    titles = {
        "setup": "Taking seats",
        "orders": "Before the season",
        "end": "The end of the game",
        "spring": f"Now it is the {turn_name(voice.view.turn)}",
    }
    return titles.get(cause) or ("Not played" if ":" in cause else cause.capitalize())


def _entries(told: Told, voice: Voice) -> Iterator[Line | Fight]:
    for event, fact in told:
        if isinstance(fact, war.BattleBegan):
            yield _fight(fact, told, voice)
        elif text := sentence(fact, voice):
            yield Line(text, event["rule"], EVERYONE not in event["audience"])


def _fight(began: war.BattleBegan, told: Told, voice: Voice) -> Fight:
    """Reads on to the end of the battle."""
    parts: list[tuple[str, list[Fact]]] = [("Before the first round", [])]
    while not isinstance(fact := next(told)[1], war.BattleEnded):
        if isinstance(fact, war.ExchangeBegan):
            parts.append((f"Round {fact.initiative}", []))
        else:
            parts[-1][1].append(fact)
    exchanges = [_exchange(title, facts, voice) for title, facts in parts]
    return Fight(
        f"Battle of {voice.place(began.area)}",
        forces(began, voice),
        [exchange for exchange in exchanges if exchange.draws or exchange.results],
        verdict(began, fact, voice),
    )


def _exchange(title: str, facts: list[Fact], voice: Voice) -> Exchange:
    exchange = Exchange(title)
    spoken = [fact for fact in facts if isinstance(fact, war.Drew) or sentence(fact, voice)]
    for _, group in groupby(spoken, key=lambda fact: (type(fact), getattr(fact, "player", ""))):
        run = list(group)
        if isinstance(run[0], war.Routed | war.Destroyed):
            units = Counter(fact._asdict()["unit"] for fact in run)
            exchange.results.append(casualties(run[0], units, voice))
            continue
        for fact in run:
            if isinstance(fact, war.Drew):
                exchange.draws.append(_draw(fact, voice))
            else:
                exchange.results.append(sentence(fact, voice))
    return exchange


def _draw(drew: war.Drew, voice: Voice) -> Draw:
    unit = spaced(drew.unit) if len(drew.cards) == 1 else plural(spaced(drew.unit))
    by = voice.opening(f"{voice.whose(drew.player)} {unit}")
    return Draw(by, list(zip(drew.cards, drew.faces, strict=True)))
