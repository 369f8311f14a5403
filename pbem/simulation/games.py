"""Plays whole games between bots, in memory, and tallies how they went."""

import multiprocessing
import os
import signal
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar

from pbem.adjudication import play_turn
from pbem.advice.odds import margin
from pbem.advice.rune_tokens import tokens_after
from pbem.engine.setup.new_game import new_game
from pbem.engine.views import view_of
from pbem.orders.reader import read_orders
from pbem.orders.writing import Table, bare
from pbem.pack.content import Pack
from pbem.reading.document import Document
from pbem.rules.chance import derive
from pbem.rules.events import Event, cards, facts, heroes, realm, war
from pbem.rules.order_cards import CARDS
from pbem.rules.position import WILD, Position, Rules
from pbem.search.levels import bot_orders
from pbem.view.view import Pool, View

Tally = Counter[tuple[str, str]]
"""Counts by topic and name, such as ("wins", "elves")."""

T = TypeVar("T")
_EARLY_YEARS = 2
_RUNE_SOURCES: dict[type, str] = {
    cards.ObjectiveMet: "objective",
    heroes.RewardsTraded: "champion",
    heroes.PowerUsed: "shard",
    heroes.QuestDone: "quest",
    cards.TacticPlayed: "tactics card",
    cards.EventBegan: "season card",
}


class Bot(NamedTuple):
    level: str
    orders: Callable[[View], Table]


class Season(NamedTuple):
    before: Position
    events: list[Event]
    after: Position


def seasons(pack: Pack, bots: Mapping[str, Bot], seed: bytes) -> Iterator[Season]:
    position, events = new_game(pack, dict.fromkeys(bots, ()), Rules(), seed)
    known: dict[str, list[Pool]] = {name: [] for name in bots}
    while not position.winner:
        orders = {}
        for name in position.in_play:
            remembers = bots[name].level == "strategist"  # what a report would tell it
            view = view_of(position, name, events if remembers else ())
            view.key = derive(seed, "key", name).hex()
            if remembers:
                view.tokens = known[name] = tokens_after(known[name], view).pools
            orders[name] = read_orders(Document(name, bare(bots[name].orders(view))), view)
        before, (position, events) = position, play_turn(position, seed, orders)
        yield Season(before, events, position)


def play_game(
    pack: Pack, levels: Sequence[str], seed_text: str, number: int, playouts: int = 0
) -> Tally:
    bots = [Bot(level, partial(bot_orders, level=level, playouts=playouts)) for level in levels]
    seats = {f"bot {index}": bot for index, bot in enumerate(bots, 1)}
    return tally_of(seasons(pack, seats, seed_of(seed_text, number)), seats)


def seed_of(text: str, number: int) -> bytes:
    return derive(text.encode(errors="backslashreplace"), "simulation", number)


def tally_of(played: Iterable[Season], bots: Mapping[str, Bot]) -> Tally:
    tally: Tally = Counter()
    for season in played:
        tally.update(_happenings(season))
        for starved in facts(season.events, realm.Starved):
            tally["starved", bots[starved.player].level] += sum(starved.units.values())
        position = season.after
    for seat, (name, player) in enumerate(position.players.items(), 1):
        for topic, entrant in {
            "faction": player.faction,
            "seat": str(seat),
            "level": bots[name].level,
        }.items():
            tally[f"entries by {topic}", entrant] += 1
            tally[f"wins by {topic}", entrant] += name == position.winner
    tally.update(("games with title", t) for t in position.pack.titles if tally["titles", t])
    tally.update({("total", "games"): 1, ("total", "turns"): position.turn})
    tally["last year", str(position.year)] += 1
    return tally


def _happenings(season: Season) -> Iterator[tuple[str, str]]:
    source, runes = "", {code: str(area.rune) for code, area in season.before.areas.items()}
    for event in season.events:
        source = _RUNE_SOURCES.get(type(event.fact), source)
        match event.fact:
            case realm.CardBegan(card=card):
                yield "cards", card
            case war.BattleBegan(defender=defender):
                yield "battles", "wild" if defender == WILD else "players"
                if defender != WILD and season.before.year <= _EARLY_YEARS:
                    yield "total", "early battles"
            case realm.RuneGained():
                yield "runes", source
            case realm.RuneFell(area=code):
                runes[code] = "real"
                yield "runes", "fallen"
            case realm.RuneSeen(area=code, rune=rune):
                runes[code] = rune
            case realm.ControlChanged(code, owner, before) if owner and before:
                yield from [("total", "runes conquered")] * (runes[code] == "real")
            case realm.TitleTaken(title=title):
                yield "titles", title
            case cards.TacticPlayed(card=card):
                yield "tactics", card
            case realm.Won(how=how):
                yield "endings", how


def on_all_cores(play: Callable[[int], T], games: int) -> Iterator[T]:
    """The results do not depend on how many there are."""
    workers = min(games, os.cpu_count() or 1, 60)  # Windows allows 61
    if workers == 1:
        yield from map(play, range(games))
        return
    # Ctrl-C is left to this process, which then ends the workers at once.
    with multiprocessing.Pool(workers, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(play, range(games), chunksize=min(10, 1 + games // (4 * workers)))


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
        "early_battles_a_game": round(tally["total", "early battles"] / games, 2),
        "runes_conquered_a_game": round(tally["total", "runes conquered"] / games, 2),
        "starved_a_seat": {
            level: round(tally["starved", level] / entries, 1)
            for level, entries in topic("entries by level").items()
        },
        "titles_a_game": {name: round(n / games, 2) for name, n in topic("titles").items()},
        "titles_percent": {
            name: round(100 * n / games, 1) for name, n in topic("games with title").items()
        },
        "tactics_a_game": {name: round(n / games, 2) for name, n in topic("tactics").items()},
        "cards_percent": {
            c: round(100 * played.get(c, 0) / sum(played.values()), 1) for c in CARDS
        },
    }


def _rate(wins: int, entries: int) -> dict[str, float]:
    percent = round(100 * wins / entries, 1)
    return {"wins": wins, "entries": entries, "percent": percent, "margin": margin(wins, entries)}
