"""The few things of the season that matter most to this reader."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from pbem.pack.effects import VERBS
from pbem.pack.terms import RESOURCES
from pbem.rules.events import AnyFact, Fact, cards, heroes, realm, war
from pbem.rules.position import WILD
from pbem.text.grammar import paragraph
from pbem.text.story import sentence, summaries
from pbem.text.voice import Voice

MOST = 5
DECISIVE, GRAVE = 9, 5
"""The least weights of news that comes before even the runes, and of a loss or a great gain."""


def headlines(voice: Voice, facts: list[Fact]) -> list[str]:
    return [text for _, text in weighed(voice, facts)][:MOST]


def weighed(voice: Voice, facts: list[Fact]) -> list[tuple[int, str]]:
    """Weightiest first. A spectator gets what mattered to anyone."""
    found = [pair for gather in (_deeds, _blows, _duels, _totals) for pair in gather(voice, facts)]
    least = 1 if voice.view.viewer in voice.view.players else 0
    found = sorted((pair for pair in found if pair[0] >= least), key=lambda pair: -pair[0])
    return list(dict.fromkeys(found))


def _deeds(voice: Voice, facts: Sequence[AnyFact]) -> Iterator[tuple[int, str]]:
    me = voice.me
    watching = me not in voice.view.players
    began: war.BattleBegan
    fallen, runes = 0, Counter(f.player for f in facts if isinstance(f, realm.RuneGained))
    for fact in facts:
        mine = getattr(fact, "player", me) == me  # what is nobody's doing concerns all
        match fact:
            case realm.Won() | realm.Eliminated():
                yield 10, sentence(fact, voice)
            case realm.Absent() if mine:
                yield 9, sentence(fact, voice)
            case war.BattleBegan():
                began, fallen = fact, 0
            case war.Destroyed() if mine:
                fallen += 1
            case war.BattleEnded(_, winner):
                toll = summaries.units_fallen(fallen) if fallen else ""
                yield (
                    _weight_of_battle(began, me),
                    paragraph(summaries.battle(began, winner, voice), toll),
                )
            case realm.RuneGained(player):
                yield 7 if mine or watching else 5, summaries.runes(player, runes[player], voice)
            case heroes.HeroDied() | realm.RuneFell() if mine or watching:
                yield 7, sentence(fact, voice)
            case heroes.QuestDone() | realm.TitleTaken() if mine or watching:
                yield 4, sentence(fact, voice)
            case realm.TitleTaken(before=before) if before == me:
                yield 5, sentence(fact, voice)
            case war.Parleyed(best=best) if mine and best != "red":
                yield 4, summaries.parley(fact)
            case realm.Harvested() if mine:
                yield from _harvest(fact, voice)
            case war.Perished() | realm.Crowded() | realm.AlliesLost() if mine:
                yield 5, sentence(fact, voice)
            case realm.Built() | heroes.HeroJoined() if mine:
                yield 3, sentence(fact, voice)
            case cards.BidsShown():
                yield 2, summaries.bidding(fact, voice)
            case realm.CardBegan() if mine or watching:
                yield 4 if mine else 0, summaries.order_card(fact, voice)
            case realm.Seated() if mine or watching:
                yield 1, sentence(fact, voice)


def _harvest(fact: realm.Harvested, voice: Voice) -> Iterator[tuple[int, str]]:
    for dial in RESOURCES:
        if (level := fact.after.get(dial, 0)) < fact.before.get(dial, 0):
            cut = summaries.harvest_cut(dial, fact.before[dial], level)
            yield 7, paragraph(cut, _since(voice, dial, level))
    yield 3, summaries.dials_now({dial: voice.view.me.dials[dial] for dial in RESOURCES})


def _since(voice: Voice, dial: str, level: int) -> str:
    """The season may have moved the dial again."""
    dials: Counter[Any] = voice.view.me.dials
    return summaries.dial_now(dials[dial]) if dials[dial] != level else ""


def _weight_of_battle(began: war.BattleBegan, me: str) -> int:
    if me in (began.attacker, began.defender):
        return 6
    return 0 if began.defender == WILD else 2


def _blows(voice: Voice, facts: Sequence[AnyFact]) -> Iterator[tuple[int, str]]:
    """What cards have done to the reader."""
    me, blame = voice.me, ""
    for fact in facts:
        match fact:
            case cards.TacticPlayed(player):
                blame = "" if player == me else summaries.blame(fact, voice)
            case realm.CardBegan() | realm.SeasonEffect() | war.BattleBegan():
                blame = ""
            case realm.DialChanged(player, dial, n, level) if player == me and n < 0:
                yield 7, paragraph(sentence(fact, voice), blame, _since(voice, dial, level))
            case realm.InfluenceChanged(player, n) if blame and player == me and n < 0:
                yield 6, paragraph(sentence(fact, voice), blame)
            case cards.UnitsAffected(player, "scatter" | "desert") if player == me:
                yield 6, paragraph(sentence(fact, voice), blame)
            case cards.Aimed() if blame and _victim(fact, voice) == me:
                yield 5, sentence(fact, voice)


def _duels(voice: Voice, facts: Sequence[AnyFact]) -> Iterator[tuple[int, str]]:
    """The reader's heroes who were beaten, and lived."""
    dead = {fact.hero for fact in facts if isinstance(fact, heroes.HeroDied)}
    began: heroes.DuelBegan
    for fact in facts:
        if isinstance(fact, heroes.DuelBegan):
            began = fact
        elif isinstance(fact, heroes.DuelEnded) and voice.me in (began.player, began.rival):
            hero = began.hero if began.player == voice.me else began.foe
            is_beaten = fact.winner != hero or (fact.foe_won and began.rival == WILD)
            if is_beaten and hero not in dead:
                yield 7, summaries.hero_beaten(voice.hero(hero), began.area)


def _victim(fact: cards.Aimed, voice: Voice) -> str:
    aim = VERBS[fact.verb].aim
    if aim == "area":
        return voice.view.areas[fact.target].owner
    return fact.target if aim == "rival" else ""


def _totals(voice: Voice, facts: Sequence[AnyFact]) -> Iterator[tuple[int, str]]:
    me, areas = voice.view.viewer, voice.view.areas
    held: dict[str, str] = {}
    starved: Counter[str] = Counter()
    gained: Counter[str] = Counter()
    for fact in facts:
        if isinstance(fact, realm.ControlChanged):
            held.setdefault(fact.area, fact.before)
        elif isinstance(fact, realm.Starved | realm.UnitsGained) and fact.player == me:
            (starved if isinstance(fact, realm.Starved) else gained).update(fact.units)
    if lost := [code for code, was in held.items() if was == me != areas[code].owner]:
        yield 6, summaries.areas_lost(lost)
    if won := [code for code, was in held.items() if was != me == areas[code].owner]:
        yield 4, summaries.areas_taken(won)
    if starved:
        yield 8, summaries.units_starved(starved)
    if gained:
        yield 3, summaries.units_gained(gained.total())
