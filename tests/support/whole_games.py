"""Whole games in memory, with random legal orders written as files and read back."""

import json
from typing import NamedTuple

from pbem.adjudication import play_turn
from pbem.bots.random_bot import random_orders
from pbem.engine.setup.new_game import from_scenario, new_game
from pbem.engine.views import view_of
from pbem.orders.reader import parse_orders, read_orders
from pbem.pack.loader import STANDARD, load_pack
from pbem.reading.document import Document
from pbem.reading.writing import toml_text
from pbem.reports.report_json import view_json
from pbem.rules.chance import Stream, derive
from pbem.rules.control import controller
from pbem.rules.events.as_json import event_json
from pbem.rules.loading import read_position
from pbem.rules.position import Position, Rules
from pbem.view.view import read_view
from tests.support.driving import BASE, Game, done, merged

NAMES = ["ann", "bob", "cat", "dan"]


class Season(NamedTuple):
    seed: bytes
    before: Position
    tables: dict
    after: Position
    events: list

    @property
    def stored(self):
        """The events as JSON."""
        return list(map(event_json, self.events))


def seen(position, viewer="moderator", events=()):
    return json.loads(view_json(view_of(position, viewer, events)))


def set_up(players, number):
    seed = derive(b"tests", players, number)
    return seed, new_game(load_pack(STANDARD), dict.fromkeys(NAMES[:players], ()), Rules(), seed)


def scenario(**changes):
    """A position on the cases' road."""
    document = Document("scenario", merged(BASE["scenario"], changes))
    position = read_position(Position, document, load_pack(STANDARD))
    for area in position.areas.values():
        area.owner = area.owner or controller(position, area, area.home)
    return from_scenario(position, b"road").position


def play(position, seed, tables):
    orders = {
        name: read_orders(parse_orders(toml_text(table).encode(), name), view_of(position, name))
        for name, table in tables.items()
    }
    return play_turn(position, seed, orders)


def whole_game(players, number):
    seed, (position, _) = set_up(players, number)
    chance = Stream(derive(seed, "orders"))
    while not position.winner:
        present = [name for name in position.in_play if chance.below(20)]
        tables = {name: random_orders(view_of(position, name), chance) for name in present}
        after, events = play(position, seed, tables)
        yield Season(seed, position, tables, after, events)
        position = after


def play_by_files(path, players, years):
    """Through the command, as a moderator would, each player working from their report.json."""
    game, chance = Game(path), Stream(b"by files")
    done(
        "new",
        path,
        "--seed",
        "by files",
        f"--years={years}",
        *(f"--player={name}" for name in NAMES[:players]),
    )
    while "winner" not in game.view():
        for name in NAMES[:players]:
            view = read_view(game.file(name, "report.json").read_bytes(), name)
            if view.owes_orders:
                game.write(f"{name}.toml", toml_text(random_orders(view, chance)))
        done("run", path)
    return game
