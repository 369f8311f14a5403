"""The season's events as chapters, with each battle told exchange by exchange."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from pbem.reading.spelling import plural
from pbem.reports.sentences import casualties, forces, sentence, verdict
from pbem.reports.words import Voice, card_name, one, spaced, turn_name
from pbem.rules.events import EVERYONE, Event, Fact, cards, heroes, realm, war
from pbem.rules.events.catalogue import fact_of
from pbem.rules.position import WILD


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
        elif event := next((fact for _, fact in told if isinstance(fact, cards.EventBegan)), None):
            chapters.append(Chapter(voice.card(event.card, "seasons"), "", entries))
        elif entries:
            chapters.append(Chapter(_title(cause, voice), "", entries))
    return chapters


def _title(cause: str, voice: Voice) -> str:
    titles = {
        "setup": "The set-up",
        "orders": "Before the season",
        "end": "The end of the game",
        "new-year": f"Now it is the {turn_name(voice.view.turn)}",
    }
    return titles.get(cause) or ("Not played" if ":" in cause else cause.capitalize())


def _entries(told: Told, voice: Voice) -> Iterator[Line | Fight]:
    for event, fact in told:
        if isinstance(fact, war.BattleBegan):
            yield _fight(fact, told, voice)
        elif isinstance(fact, heroes.DuelBegan):
            yield _duel(fact, told, voice)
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


def _duel(began: heroes.DuelBegan, told: Told, voice: Voice) -> Fight:
    """Reads on to the end of the duel."""
    beast = began.rival == WILD
    names = [voice.hero(began.hero), f"The {spaced(began.foe)}" if beast else voice.hero(began.foe)]
    rounds = [Exchange("Before the first round")]
    while not isinstance(fact := next(told)[1], heroes.DuelEnded):
        if isinstance(fact, heroes.DuelRound):
            drawn = zip(names, fact.cards, fact.faces, strict=True)
            rounds.append(
                Exchange(f"Round {fact.number}", [Draw(n, [(c, f)]) for n, c, f in drawn])
            )
        elif isinstance(fact, heroes.DuelWounds):
            hurt = [
                f"{name} took {n} damage." for name, n in zip(names, fact.taken, strict=True) if n
            ]
            rounds[-1].results += hurt or ["The armour held."]
        elif text := sentence(fact, voice):
            rounds[-1].results.append(text)
    foe = (
        f"{one(spaced(began.foe))}, for a quest"
        if beast
        else f"{voice.whose(began.rival)} hero {names[1]}"
    )
    challenge = voice.opening(f"{voice.whose(began.player)} hero {names[0]} challenged {foe}.")
    end = f"{names[fact.winner != began.hero]} won." if fact.winner else "Both fell."
    return Fight(
        f"Duel in {voice.place(began.area)}",
        [challenge],
        [r for r in rounds if r.draws or r.results],
        end,
    )
