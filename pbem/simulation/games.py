"""Plays whole games between bots, in memory, and tallies how they went."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Any

from pbem.adjudication import play_turn
from pbem.advice.odds import margin
from pbem.bots.levels import bot_orders
from pbem.engine.setup.new_game import new_game
from pbem.engine.views import view_of
from pbem.orders.reader import read_orders
from pbem.orders.writing import bare
from pbem.pack.content import Pack
from pbem.reading.document import Document
from pbem.rules.chance import derive
from pbem.rules.events import Event, cards, heroes, realm, war
from pbem.rules.order_cards import CARDS
from pbem.rules.position import WILD, Rules

Tally = Counter[tuple[str, str]]
"""Counts by topic and name, such as ("wins", "elves")."""

_RUNE_SOURCES: dict[type, str] = {
    cards.ObjectiveMet: "objective",
    heroes.RewardsTraded: "champion",
    heroes.PowerUsed: "shard",
    heroes.QuestDone: "quest",
    cards.TacticPlayed: "tactics card",
    cards.EventBegan: "season card",
}


def play_game(pack: Pack, levels: Sequence[str], seed_text: str, number: int) -> Tally:
    seed = derive(seed_text.encode(errors="backslashreplace"), "simulation", number)
    bots = {f"bot {index}": level for index, level in enumerate(levels, 1)}
    position, _ = new_game(pack, dict.fromkeys(bots, ()), Rules(), seed)
    tally: Tally = Counter()
    while not position.winner:
        orders = {}
        for name in position.in_play:
            view = view_of(position, name)
            view.key = derive(seed, "key", name).hex()
            orders[name] = read_orders(Document(name, bare(bot_orders(view, bots[name]))), view)
        position, events = play_turn(position, seed, orders)
        tally.update(_happenings(events))
    for seat, (name, player) in enumerate(position.players.items(), 1):
        for topic, entrant in {
            "faction": player.faction,
            "seat": str(seat),
            "level": bots[name],
        }.items():
            tally[f"entries by {topic}", entrant] += 1
            tally[f"wins by {topic}", entrant] += name == position.winner
    tally.update({("total", "games"): 1, ("total", "turns"): position.turn})
    tally["last year", str(position.year)] += 1
    return tally


def _happenings(events: list[Event]) -> Iterator[tuple[str, str]]:
    source = ""
    for event in events:
        source = _RUNE_SOURCES.get(type(event.fact), source)
        match event.fact:
            case realm.CardBegan(card=card):
                yield "cards", card
            case war.BattleBegan(defender=defender):
                yield "battles", "wild" if defender == WILD else "players"
            case realm.RuneGained():
                yield "runes", source
            case realm.Won(how=how):
                yield "endings", how


def play_games(pack: Pack, levels: Sequence[str], seed: str, games: int) -> Iterator[Tally]:
    """On all cores. The tallies do not depend on how many there are."""
    workers = min(games, os.cpu_count() or 1, 60)  # Windows allows 61
    play = partial(play_game, pack, levels, seed)
    if workers == 1:
        yield from map(play, range(games))
        return
    pool = ProcessPoolExecutor(workers)
    try:
        yield from pool.map(play, range(games), chunksize=min(10, 1 + games // (4 * workers)))
    finally:
        pool.shutdown(cancel_futures=True)


def summary(tally: Tally) -> dict[str, Any]:
    def topic(wanted: str) -> dict[str, int]:
        return {name: n for (about, name), n in sorted(tally.items()) if about == wanted}

    def rates(by: str) -> dict[str, dict[str, float]]:
        return {
            name: _rate(tally[f"wins by {by}", name], entries)
            for name, entries in topic(f"entries by {by}").items()
        }

    games, played = tally["total", "games"], topic("cards")
    return {
        "games": games,
        "wins": {name: tally["wins by faction", name] for name in topic("entries by faction")},
        **{f"by_{by}": rates(by) for by in ("faction", "seat", "level")},
        "average_turns": round(tally["total", "turns"] / games, 1),
        "last_year": topic("last year"),
        "endings": topic("endings"),
        "runes_a_game": {name: round(n / games, 2) for name, n in topic("runes").items()},
        "battles_a_game": {
            foe: round(tally["battles", foe] / games, 1) for foe in ("players", "wild")
        },
        "cards_percent": {
            c: round(100 * played.get(c, 0) / sum(played.values()), 1) for c in CARDS
        },
    }


def _rate(wins: int, entries: int) -> dict[str, float]:
    percent = round(100 * wins / entries, 1)
    return {"wins": wins, "entries": entries, "percent": percent, "margin": margin(wins, entries)}
