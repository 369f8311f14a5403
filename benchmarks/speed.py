"""Times pbem against a baseline: `python benchmarks/speed.py [ROUNDS [NAME]]`, on Linux or macOS.

Each figure is timed in turn with its baseline, round after round, and the median ratio is printed.
That cancels most of what else the machine is doing.
"""

import compileall
import shutil
import sys
import tempfile
from collections import Counter
from itertools import count
from pathlib import Path
from statistics import median

from games import campaign, full_mailboxes, idle_games, tenfold
from playouts import playout, released_season
from timing import PBEM, peak_megabytes, process, timed
from web_door import WebDoor

import pbem
from pbem.advice.odds import odds_of
from pbem.campaign.storage.folder import Folder
from pbem.pack.loader import STANDARD, load_pack
from pbem.rules.battle.opening import Host, Matchup, roster
from pbem.simulation.games import play_game


def run(game):
    """Runs the season, and then puts the game back as it was."""
    folder = Folder(game)
    orders = {path: path.read_bytes() for path in folder.inbox.iterdir()}
    seconds = process(*PBEM, "run", game)
    shutil.rmtree(folder.present.path)
    for path, raw in orders.items():
        path.write_bytes(raw)
    return seconds


def figures(root):
    """Each is a name, its limit, its measure, and the measure that it is divided by.

    Turn 23 stands for a late one, since the last turn's reports need no form or order builder.
    """
    early, late, last = campaign(root)
    large, pack, games = tenfold(root, late), load_pack(STANDARD), count()
    (root / "small.toml").write_text('name = "ann"\n', encoding="utf-8")
    idle = idle_games(root)
    mbox, maildir = full_mailboxes(root, idle[0])
    door = WebDoor(root, early, late, idle)
    report = Folder(late).present.reports("ann")
    advice = "bot", report / "report.json", "--level"
    humans = Counter({"bowman": 2, "footman": 3, "knight": 2, "siege-tower": 1})
    elves = Counter({"archer": 3, "pegasus-rider": 1, "sorceress": 2, "warrior": 2})
    match = Matchup(Host(roster(humans)), Host(roster(elves)))

    def baseline():
        return process(sys.executable, Path(__file__).with_name("baseline.py"), root / "small.toml")

    def whole_game():
        odds_of.cache_clear()
        return timed(play_game, pack, ["general"] * 4, "benchmark", next(games))

    def after_a_change():
        (root / "letters.mbox").touch()
        return process(*PBEM, "tick", mbox)

    return [
        ("pbem run, turn 23", 2.25, lambda: run(late), baseline),
        ("pbem status", 1.3, lambda: process(*PBEM, "status", late, "--json"), baseline),
        (
            "pbem check, peaceful",
            1.3,
            lambda: process(*PBEM, "check", report / "orders.toml"),
            baseline,
        ),
        ("turn 24 against turn 4", 1.2, lambda: run(last), lambda: run(early)),
        ("turn 23 against turn 4", 1.2, lambda: run(late), lambda: run(early)),
        (
            "2,000 battles, 8 against 8",
            0.45,
            lambda: timed(odds_of.__wrapped__, pack, match),
            baseline,
        ),
        ("a whole game of four generals", 1.6, whole_game, baseline),
        ("a playout, against format 1's", 0.2, playout(pack), lambda: released_season(root)),
        ("the strategist, turn 23", 8, lambda: process(*PBEM, *advice, "strategist"), baseline),
        ("ten times the areas", 10, lambda: run(large), lambda: run(late)),
        ("an idle tick over 200 games", 10, lambda: process(*PBEM, "tick", *idle), baseline),
        ("an idle tick, mbox of 20,000", 4, lambda: process(*PBEM, "tick", mbox), baseline),
        ("...that has been rewritten", 4, after_a_change, baseline),
        ("an idle tick, Maildir of 20,000", 4, lambda: process(*PBEM, "tick", maildir), baseline),
        ("a page, on a first visit", 0.2, lambda: door.timed("page"), baseline),
        ("a page, on a later one", 0.2, lambda: door.timed("page", again=True), baseline),
        ("a page not drawn ahead", 0.2, lambda: door.timed("page", is_crowded=True), baseline),
        ("a peaceful check by link", 0.3, lambda: door.timed("peace"), baseline),
        ("...with a battle, 8 against 8", 1.5, lambda: door.timed("battle"), baseline),
    ]


def main(rounds, only):
    compileall.compile_dir(Path(pbem.__file__).parent, quiet=1)  # as pip does when it installs
    with tempfile.TemporaryDirectory() as scratch:
        print(f"{'figure':32}{'seconds':>8}{'against':>9}{'ratio':>7}{'limit':>7}")
        for name, limit, measure, against in figures(Path(scratch)):
            if only not in name:
                continue
            measure(), against()  # once unmeasured, to fill the system's caches
            pairs = [(measure(), against()) for _ in range(rounds)]
            ratio = median(seconds / base for seconds, base in pairs)
            seconds, base = map(median, zip(*pairs, strict=True))
            print(
                f"{name:32}{seconds:8.3f}{base:9.3f}{ratio:7.2f}{limit:7}",
                "MISSED" * (ratio > limit),
            )
        late = "run", Path(scratch) / "turn-23", 120
        for what, key, limit in (late, ("serve", "serve", 300), ("bot", "strategist", 200)):
            if key in peak_megabytes:
                print(f"pbem {what} peaked at {peak_megabytes[key]:.0f} MB; the limit is {limit}.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 11, " ".join(sys.argv[2:]))
