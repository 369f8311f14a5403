"""Kills real runs at random moments, and looks for losses: `python -m tests.kills 100`."""

import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from tests.support.driving import Game, done


def started(game):
    command = [sys.executable, "-m", "pbem", "run", game.path]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL)


def until_writing(game, run):
    while run.poll() is None and not (game.inbox / ".archiving").exists():
        time.sleep(0.0002)
    return time.perf_counter()


def kill_runs(root, times):
    """Most of a run writes nothing, so every other kill is aimed at the part that does."""
    game, chance, tally = Game(root / "war"), random.Random(1), Counter()
    done("new", game.path, "--seed=kills", "--player=ann", "--player=bob", "--player=cat")
    for name in ("ann", "bob", "cat"):
        game.send(name, "recruit")
    whole, began = game.copy(root / "whole"), time.perf_counter()
    run = started(whole)
    writing = until_writing(whole, run)
    assert run.wait() == 0
    spans = (time.perf_counter() - began, time.perf_counter() - writing)
    for number in range(times):
        victim = game.copy(root / "victim")
        run = started(victim)
        if number % 2:
            until_writing(victim, run)
        time.sleep(chance.uniform(0, spans[number % 2]))
        run.kill()
        run.wait()
        was_untidy = victim.snapshot() not in (game.snapshot(), whole.snapshot())
        turn = victim.status()["next_turn"]
        assert victim.snapshot() == (game if turn == 1 else whole).snapshot()
        tally[f"{'old' if turn == 1 else 'new'} turn{', tidied' * was_untidy}"] += 1
    return tally


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print("Nothing was lost:", dict(kill_runs(Path(scratch), int(sys.argv[1]))))
