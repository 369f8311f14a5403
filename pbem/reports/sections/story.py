"""The season's events as chapters, with each battle told exchange by exchange."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from pbem.rules.events import AnyFact, Event, Fact, campaign, cards, heroes, realm, war
from pbem.text.grammar import paragraph
from pbem.text.story import fights, sentence
from pbem.text.story.chapters import NOTHING_CAME_OF_IT, card_title, cause_title
from pbem.text.story.war_facts import casualties
from pbem.text.voice import Voice


class Line(NamedTuple):
    text: str
    rules: tuple[str, ...] = ()
    private: bool = False


class Draw(NamedTuple):
    by: str
    cards: list[tuple[int, str]]
    """Each card's number, and its face as the pack writes it."""


class Exchange(NamedTuple):
    title: str
    draws: list[Draw]
    results: list[str]


class Fight(NamedTuple):
    """Templates tell it from a Line by its having exchanges."""

    title: str
    forces: list[str]
    exchanges: list[Exchange]
    verdict: str
    rules: tuple[str, ...]


class Chapter(NamedTuple):
    title: str
    player: str
    entries: list[Line | Fight]


Told = Iterator[tuple[Event, Fact]]

_RULES_OF_SHARES = {"titles": "K3", "tactics": "K2", "conquer": "O3"}
_RULES_OF_FACTS: dict[type, str] = {
    cards.TacticPlayed: "K2",
    war.DefencesUsed: "K4",
    war.DefencesKept: "K4",
}


def story(voice: Voice, facts: list[Fact]) -> list[Chapter]:
    chapters = []
    pairs: list[tuple[Event, Fact]] = [
        (event, fact)
        for event, fact in zip(voice.view.events, facts, strict=True)
        if not isinstance(fact, campaign.Fact)  # the notices tell those
    ]
    for cause, run in groupby(pairs, key=_cause):
        told = list(run)
        entries = list(_entries(iter(told), voice))
        if began := next((fact for _, fact in told if isinstance(fact, realm.CardBegan)), None):
            entries = entries or [Line(NOTHING_CAME_OF_IT())]
            chapters.append(Chapter(card_title(began, voice), began.player, entries))
        elif event := next((fact for _, fact in told if isinstance(fact, cards.EventBegan)), None):
            # The card's text has said what it grants to everyone.
            if len(event.players) > 1 and not voice.pack.seasons[event.card].choices:
                told = [pair for pair in told if not isinstance(pair[1], cards.BoonGained)]
                entries = list(_entries(iter(told), voice))
            chapters.append(Chapter(voice.card(event.card, "seasons"), "", entries))
        elif entries:
            chapters.append(Chapter(cause_title(cause, voice), "", entries))
    return chapters


def _cause(pair: tuple[Event, AnyFact]) -> str:
    return pair[0].cause


def _entries(told: Told, voice: Voice) -> Iterator[Line | Fight]:
    """What one player does under one rule runs on as a paragraph."""
    for _, run in groupby(_told_singly(told, voice), key=lambda pair: pair[0]):
        first, *rest = (entry for _, entry in run)
        if isinstance(first, Line):
            more = (line.text for line in rest if isinstance(line, Line))
            first = first._replace(text=paragraph(first.text, *more))
        yield first


def _told_singly(told: Told, voice: Voice) -> Iterator[tuple[object, Line | Fight]]:
    for event, fact in told:
        if isinstance(fact, war.BattleBegan):
            yield object(), _fight(fact, told, voice)
        elif isinstance(fact, heroes.DuelBegan):
            yield object(), _duel(fact, told, voice)
        elif text := sentence(fact, voice):
            line = Line(text, (event.rule,) if event.rule else (), not event.is_public)
            yield (getattr(fact, "player", "") or object(), line.rules, line.private), line


def _fight(began: war.BattleBegan, told: Told, voice: Voice) -> Fight:
    """Reads on to the end of the battle."""
    parts: list[tuple[str, list[Fact]]] = [(fights.BEFORE_THE_ROUNDS(), [])]
    while not isinstance(fact := next(told)[1], war.BattleEnded):
        if isinstance(fact, war.ExchangeBegan):
            parts.append((fights.ROUND(number=fact.initiative), []))
        elif isinstance(fact, war.DefencesUsed | war.DefencesKept):
            parts.append((fights.AFTER_THE_ROUNDS(), [fact]))
        else:
            parts[-1][1].append(fact)
    explained: set[str] = set()
    exchanges = [_exchange(title, facts, explained, voice) for title, facts in parts]
    return Fight(
        fights.BATTLE_OF(place=voice.place(began.area)),
        fights.forces(began, voice),
        [exchange for exchange in exchanges if exchange.draws or exchange.results],
        fights.battle_verdict(began, fact, voice),
        _rules_of_battle([each for _, facts in parts for each in facts], fact),
    )


def _rules_of_battle(facts: list[Fact], ended: war.BattleEnded) -> tuple[str, ...]:
    shares = [*ended.attack_bonus, *ended.defence_bonus, *ended.walls]
    rules = {_RULES_OF_SHARES.get(share["kind"]) for share in shares}
    rules |= {_RULES_OF_FACTS.get(type(fact)) for fact in facts}
    return "B3", "B7", *sorted(filter(None, rules))


def _exchange(title: str, facts: list[Fact], explained: set[str], voice: Voice) -> Exchange:
    """`explained` gathers the cards' and specials' texts, so that a battle gives each once."""
    exchange = Exchange(title, [], [])
    spoken = [f for f in facts if isinstance(f, war.Drew | war.Struck) or sentence(f, voice)]
    first_draws: dict[tuple[str, str], war.Drew] = {}
    for _, group in groupby(spoken, key=_kind_and_player):
        run = list(group)
        if isinstance(run[0], war.Routed | war.Destroyed):
            units = Counter(fact._asdict()["unit"] for fact in run)
            exchange.results.append(casualties(run[0], units, voice))
            continue
        for fact in run:
            if isinstance(fact, war.Drew):
                exchange.draws.append(_draw(fact, voice))
                if first_draws.setdefault((fact.player, fact.unit), fact) is not fact:
                    exchange.results.append(fights.ONE_MORE_CARD())
            elif isinstance(fact, war.Struck):
                drew = first_draws[fact.player, fact.unit]
                exchange.results.append(fights.struck(fact, drew, voice))
            else:
                exchange.results.append(_result(fact, explained, voice))
    return exchange


def _kind_and_player(fact: AnyFact) -> tuple[type, str]:
    return type(fact), getattr(fact, "player", "")


def _result(fact: Fact, explained: set[str], voice: Voice) -> str:
    if isinstance(fact, war.SpecialUsed | cards.TacticPlayed | war.DefencesUsed):
        text = fights.explained(fact, voice)
        if text not in explained:
            explained.add(text)
            return paragraph(sentence(fact, voice), text)
    return sentence(fact, voice)


def _draw(drew: war.Drew, voice: Voice) -> Draw:
    return Draw(fights.drawers(drew, voice), list(zip(drew.cards, drew.faces, strict=True)))


def _duel(began: heroes.DuelBegan, told: Told, voice: Voice) -> Fight:
    """Reads on to the end of the duel."""
    rounds, rules = [Exchange(fights.BEFORE_THE_ROUNDS(), [], [])], {"H5", "H6"}
    while not isinstance(fact := next(told)[1], heroes.DuelEnded):
        if isinstance(fact, heroes.DuelRound):
            drawn = zip(fights.duellists(began, voice), fact.cards, fact.faces, strict=True)
            draws = [Draw(name, [(card, face)]) for name, card, face in drawn]
            rounds.append(Exchange(fights.ROUND(number=fact.number), draws, []))
        elif isinstance(fact, heroes.DuelWounds):
            rounds[-1].results.extend(fights.duel_wounds(began, fact, voice))
        elif text := sentence(fact, voice):
            rounds[-1].results.append(text)
        if isinstance(fact, heroes.PowerUsed):
            rules.add("H7")
    return Fight(
        fights.DUEL_IN(place=voice.place(began.area)),
        [fights.challenge(began, voice)],
        [exchange for exchange in rounds if exchange.draws or exchange.results],
        fights.duel_verdict(began, fact, voice),
        tuple(sorted(rules)),
    )
