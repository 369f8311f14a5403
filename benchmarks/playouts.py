"""A season played out in search, and one of `simulate` in the released commit."""

import subprocess
import sys
import time
from functools import partial
from pathlib import Path

from pbem.engine.season import play_out
from pbem.engine.views import view_of
from pbem.search.levels import bot_orders
from pbem.search.playout import Playout, as_orders
from pbem.search.value import chances, weights_in
from pbem.simulation.games import Bot, seasons, seed_of

RELEASED = "2d8bbcaf7ef4"
_SIMULATE = """
import time
from pbem.campaign.simulation import play_game
from pbem.pack.loader import STANDARD, load_pack
pack, began = load_pack(STANDARD), time.perf_counter()
turns = sum(play_game(pack, ["general"] * 4, "benchmark", n)["total", "turns"] for n in range(2))
print((time.perf_counter() - began) / turns)
"""


def released_season(root):
    """It needs the project's git history."""
    if not (folder := root / "released").exists():
        folder.mkdir()
        tar = subprocess.check_output(["git", "archive", RELEASED], cwd=Path(__file__).parents[1])
        subprocess.run(["tar", "x"], input=tar, cwd=folder, check=True)
    return float(subprocess.check_output([sys.executable, "-c", _SIMULATE], cwd=folder))


def playout(pack):
    """The measure: each whole season of two games, with four generals' orders, and then judged."""
    general = Bot("general", partial(bot_orders, level="general"))
    bots, work = {f"bot {seat}": general for seat in range(1, 5)}, []
    for number in range(2):
        for position, _, _ in seasons(pack, bots, seed_of("benchmark", number)):
            tables = {name: general.orders(view_of(position, name)) for name in position.in_play}
            work.append((position, {n: as_orders(table, position) for n, table in tables.items()}))

    def measure():
        began = time.perf_counter()
        for position, orders in work:
            chances(play_out(Playout(position, b"benchmark", orders)).position, weights_in())
        return (time.perf_counter() - began) / len(work)

    return measure
