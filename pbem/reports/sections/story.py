"""The season's events as chapters, with each battle told exchange by exchange."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from pbem.reading.spelling import plural
from pbem.rules.events import Event, Fact, cards, heroes, realm, war
from pbem.rules.position import WILD
from pbem.text.sentences import casualties, forces, sentence, verdict
from pbem.text.voice import Voice
from pbem.text.words import card_name, one, spaced, turn_name


class Line(NamedTuple):
    text: str
    rules: tuple[str, ...] = ()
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
    rules: tuple[str, ...]


@dataclass
class Chapter:
    title: str
    player: str
    entries: list[Line | Fight]


Told = Iterator[tuple[Event, Fact]]


def story(voice: Voice, facts: list[Fact]) -> list[Chapter]:
    chapters = []
    pairs = zip(voice.view.events, facts, strict=True)
    for cause, run in groupby(pairs, key=lambda pair: pair[0].cause):
        told = list(run)
        entries = list(_entries(iter(told), voice))
        if began := next((fact for _, fact in told if isinstance(fact, realm.CardBegan)), None):
            title = f"{voice.who(began.player)} played {card_name(began.card)}"
            title = voice.opening(title + ", with supremacy" * began.supremacy)
            chapters.append(Chapter(title, began.player, entries or [Line("Nothing came of it.")]))
        elif event := next((fact for _, fact in told if isinstance(fact, cards.EventBegan)), None):
            # The card's text has said what it grants to everyone.
            if len(event.players) > 1 and not voice.pack.seasons[event.card].choices:
                told = [pair for pair in told if not isinstance(pair[1], cards.BoonGained)]
                entries = list(_entries(iter(told), voice))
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
    """What one player does under one rule runs on as a paragraph."""
    for _, run in groupby(_told_singly(told, voice), key=lambda pair: pair[0]):
        first, *rest = (entry for _, entry in run)
        more = "".join(f" {line.text}" for line in rest if isinstance(line, Line))
        yield first._replace(text=first.text + more) if isinstance(first, Line) else first


def _told_singly(told: Told, voice: Voice) -> Iterator[tuple[object, Line | Fight]]:
    for event, fact in told:
        if isinstance(fact, war.BattleBegan):
            yield object(), _fight(fact, told, voice)
        elif isinstance(fact, heroes.DuelBegan):
            yield object(), _duel(fact, told, voice)
        elif text := sentence(fact, voice):
            line = Line(text, (event.rule,) * bool(event.rule), not event.is_public)
            yield (getattr(fact, "player", "") or object(), line.rules, line.private), line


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
        ("B3", "B7"),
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
        ("H5",),
    )
