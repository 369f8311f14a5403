"""Plays many whole games that stop at every question: `python -m tests.stops 200`.

Each number is played twice. In memory, answers that change nothing must give the one-file game. In
a game's folder, with the set-up too and random answers, no law may break and the game must verify.
"""

import os
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from unittest.mock import patch

from pbem.campaign import publishing
from tests.support.stopping import check_in_a_folder, check_unchanged

KINDS = ("setup", "card", "turn", "rune", "battle")


def play(number):
    players = 2 + number % 3
    try:
        check_unchanged(players, f"stops {number}")
        with (
            tempfile.TemporaryDirectory() as scratch,
            patch.object(os, "fsync"),
            patch.object(publishing, "documents", lambda view: {}),
            patch.object(publishing, "add_briefing"),
            patch.object(publishing.Recollection, "before", return_value=[]),
        ):
            return players, check_in_a_folder(Path(scratch) / "war", players, f"stops {number}")
    except Exception as error:
        raise RuntimeError(f"game {number} failed") from error


def main(games):
    with ProcessPoolExecutor() as pool:
        results = list(pool.map(play, range(games)))
    print(f"{games} games gave the one-file result, and {games} verified. Stops in a game:")
    for players in (2, 3, 4):
        if tallies := [tally for seats, tally in results if seats == players]:
            total = sum(tallies, Counter())
            means = (f"{kind} {total[kind] / len(tallies):.1f}" for kind in (*KINDS, "seasons"))
            print(f"{players} players: {', '.join(means)}")


if __name__ == "__main__":
    main(int(sys.argv[1]))
