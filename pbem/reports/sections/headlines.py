"""The few things of the season that matter most to this reader."""

from collections import Counter
from collections.abc import Iterator

from pbem.reading.spelling import series
from pbem.rules.events import Fact, cards, heroes, realm, war
from pbem.rules.position import WILD
from pbem.text.sentences import sentence
from pbem.text.voice import Voice
from pbem.text.words import army, card_name, count

MOST = 5


def headlines(voice: Voice, facts: list[Fact]) -> list[str]:
    """Weightiest first. A spectator gets what mattered to anyone."""
    found = [*_deeds(voice, facts), *_blows(voice, facts), *_totals(voice, facts)]
    least = 1 if voice.view.viewer in voice.view.players else 0
    found = sorted((pair for pair in found if pair[0] >= least), key=lambda pair: -pair[0])
    lines = [voice.opening(text) for _, text in found]
    return list(dict.fromkeys(lines))[:MOST]


def _deeds(voice: Voice, facts: list[Fact]) -> Iterator[tuple[int, str]]:
    me, who = voice.view.viewer, voice.who
    watching = me not in voice.view.players
    began: war.BattleBegan
    for fact in facts:
        mine = getattr(fact, "player", "") == me
        match fact:
            case realm.Won() | realm.Eliminated():
                yield 10, sentence(fact, voice)
            case realm.Absent() if mine:
                yield 9, sentence(fact, voice)
            case war.BattleBegan():
                began = fact
            case war.BattleEnded(_, winner):
                in_it = me in (began.attacker, began.defender)
                yield 8 if in_it else 2 * (began.defender != WILD), _battle(began, winner, voice)
            case realm.RuneGained(player):
                yield 7 if mine or watching else 3, f"{who(player)} gained a rune."
            case heroes.HeroDied() | heroes.QuestDone() | realm.TitleTaken() if mine or watching:
                yield 5, sentence(fact, voice)
            case realm.TitleTaken(before=before) if before == me:
                yield 5, sentence(fact, voice)
            case war.Parleyed(_, area, units, best=best) if mine and best != "red":
                yield 5, f"In {area}, {army(units)} {'joined you' if best == 'gold' else 'left'}."
            case realm.Built() | realm.Harvested() | heroes.HeroJoined() if mine:
                yield 3, sentence(fact, voice)
            case cards.BidsShown(bids, winner):
                yield 2, f"{who(winner)} won the bidding, with {bids[winner]}."
            case realm.CardBegan(player, card) if mine or watching:
                yield 4 * mine, f"{who(player)} played {card_name(card)}."
            case realm.Seated() if mine or watching:
                yield 1, sentence(fact, voice)


def _blows(voice: Voice, facts: list[Fact]) -> Iterator[tuple[int, str]]:
    """What cards have done to the reader."""
    view, me, cause = voice.view, voice.view.viewer, ""
    for fact in facts:
        match fact:
            case cards.TacticPlayed(player, card):
                cause = f" That was {player}'s {voice.card(card, 'tactics')}." * (player != me)
            case realm.CardBegan() | realm.SeasonEffect() | war.BattleBegan():
                cause = ""
            case realm.DialChanged(player, amount=n) | realm.InfluenceChanged(player, n) if cause:
                if player == me and n < 0:
                    yield 6, sentence(fact, voice) + cause
            case cards.UnitsAffected(player, "scatter" | "desert") if player == me:
                yield 6, sentence(fact, voice) + cause
            case cards.Aimed(_, _, target) if cause:
                if me == (view.areas[target].owner if target in view.areas else target):
                    yield 5, sentence(fact, voice)


def _battle(began: war.BattleBegan, winner: str, voice: Voice) -> str:
    attacker, defender, place = voice.who(began.attacker), voice.who(began.defender), began.area
    if winner == began.attacker:
        return f"{attacker} beat {defender} in {voice.place(place)}."
    return f"{defender} held {voice.place(place)} against {attacker}."


def _totals(voice: Voice, facts: list[Fact]) -> Iterator[tuple[int, str]]:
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
        yield 7, f"You lost {series(lost)}."
    if won := [code for code, was in held.items() if was != me == areas[code].owner]:
        yield 6, f"You took {series(won)}."
    if starved:
        yield 6, f"You lost {army(starved)} to hunger."
    if gained:
        yield 3, f"You gained {count(gained.total(), 'unit')}."
