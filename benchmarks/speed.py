"""Times pbem against a baseline: `python benchmarks/speed.py [ROUNDS]`. Needs Linux or macOS.

Each figure is timed in turn with its baseline, round after round, and the median ratio is printed.
That cancels most of what else the machine is doing.
"""

import compileall
import os
import shutil
import subprocess
import sys
import tempfile
import time
import tomllib
from collections import Counter
from itertools import count
from pathlib import Path
from statistics import median

import tomli_w

import pbem
from pbem.advice.odds import odds_of
from pbem.bots.draft import order_file
from pbem.bots.levels import bot_orders
from pbem.campaign.founding import Entrant, found_game, found_scenario
from pbem.campaign.run import run_season
from pbem.campaign.storage.folder import Folder
from pbem.pack.loader import STANDARD, load_pack
from pbem.rules.battle.opening import Host, Matchup, roster
from pbem.rules.position import Rules
from pbem.simulation.games import play_game
from pbem.view.view import read_view

PLAYERS = ("ann", "bob", "cat", "dan")
PBEM = (sys.executable, "-m", "pbem")
peak_megabytes = {}


def process(*words):
    began = time.perf_counter()
    child = subprocess.Popen(list(map(str, words)), stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        sys.exit(f"This failed: {words}")
    peak_megabytes[words[-1]] = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return time.perf_counter() - began


def timed(work, *arguments):
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began


def send_orders(folder):
    """Generals write them, and they arrive as files, like anyone's."""
    for name in PLAYERS:
        view = read_view((folder.present.reports(name) / "report.json").read_bytes(), name)
        if view.owes_orders:
            text = order_file(bot_orders(view, "general"))
            (folder.inbox / f"{name}.toml").write_text(text, encoding="utf-8")


def campaign(root):
    """Copies of one game, with the orders in, before turns 4, 23 and 24. Nobody wins it early."""
    entrants = [Entrant(name) for name in PLAYERS]
    folder = found_game(root / "war", entrants, Rules(runes_to_win=99), "benchmark", STANDARD)
    for turn in range(1, 25):
        send_orders(folder)
        if turn in (4, 23, 24):
            shutil.copytree(folder.path, root / f"turn-{turn}")
        if turn < 24:
            run_season(folder)
    return root / "turn-4", root / "turn-23", root / "turn-24"


def tenfold(root, game):
    """The same position and orders, with empty land around it until there is ten times as much."""
    save = tomllib.loads((game / "turns/22/save.toml").read_text(encoding="utf-8"))
    areas, wanted = save["areas"], 10 * len(save["areas"])
    taken = {tuple(area["hex"]) for area in areas.values()}
    plots = [(q, r) for q in range(-20, 30) for r in range(-20, 30) if (q, r) not in taken]
    plots.sort(
        key=lambda p: min(max(abs(p[0] - q), abs(p[1] - r), abs(sum(p) - q - r)) for q, r in taken)
    )
    for number, plot in enumerate(plots[: wanted - len(areas)]):
        areas[f"X{number}"] = {"hex": plot, "yields": {"food": 1}}
    (root / "tenfold.toml").write_text(tomli_w.dumps(save), encoding="utf-8")
    folder = found_scenario(root / "tenfold", root / "tenfold.toml", "benchmark", STANDARD)
    send_orders(folder)
    return folder.path


def run(game):
    """Runs the season, and then puts the game back as it was."""
    folder = Folder(game)
    orders = {path: path.read_bytes() for path in folder.inbox.iterdir()}
    seconds = process(*PBEM, "run", game)
    shutil.rmtree(folder.present.path)
    for path, raw in orders.items():
        path.write_bytes(raw)
    return seconds


def idle_games(root):
    """Each awaits orders, with a deadline days away. Their first reports have been sent."""
    entrants = [Entrant(name) for name in PLAYERS]
    first = found_game(root / "idle" / "0", entrants, Rules(), "benchmark", STANDARD).path
    with (first / "game.toml").open("a", encoding="utf-8") as file:
        file.write('\n[deadline]\nevery = "7 days"\nzone = "Europe/London"\n')
    process(*PBEM, "mail", "send", first)
    shutil.rmtree(first / "outbox")
    (first / "orders" / "ann.toml").write_text("turn = 1\ncard = 4\n", encoding="utf-8")
    return [first, *(shutil.copytree(first, first.with_name(str(n))) for n in range(1, 200))]


def full_mailboxes(root, game):
    """Copies of a game that read an mbox and a Maildir, each of 20,000 mails from strangers."""
    body = "A line of a letter that has nothing to do with the game.\n" * 70
    (root / "Maildir" / "cur").mkdir(parents=True)
    with (root / "letters.mbox").open("w", encoding="utf-8") as mbox:
        for number in range(20_000):
            text = f"From: a@example.net\nMessage-ID: <{number}@example.net>\n\n{body}"
            mbox.write(f"From a@example.net Mon Mar  3 12:00:00 2025\n{text}\n")
            (root / "Maildir" / "cur" / f"{number}.host:2,S").write_text(text, encoding="utf-8")
    for name in ("letters.mbox", "Maildir"):
        copy = shutil.copytree(game, root / f"reads-{name}")
        with (copy / "game.toml").open("a", encoding="utf-8") as file:
            file.write(f'\n[mail]\nread_from = "../{name}"\n')
        yield copy


def figures(root):
    """Each is a name, its limit, its measure, and the measure that it is divided by.

    Turn 23 stands for a late one, since the last turn's reports need no form or order builder.
    """
    early, late, last = campaign(root)
    large, pack, games = tenfold(root, late), load_pack(STANDARD), count()
    (root / "small.toml").write_text('name = "ann"\n', encoding="utf-8")
    idle = idle_games(root)
    mbox, maildir = full_mailboxes(root, idle[0])
    report = Folder(late).present.reports("ann")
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
        ("pbem run, turn 23", 2, lambda: run(late), baseline),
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
            1,
            lambda: timed(odds_of.__wrapped__, pack, match),
            baseline,
        ),
        ("a whole game of four generals", 6, whole_game, baseline),
        ("ten times the areas", 10, lambda: run(large), lambda: run(late)),
        ("an idle tick over 200 games", 10, lambda: process(*PBEM, "tick", *idle), baseline),
        ("an idle tick, mbox of 20,000", 4, lambda: process(*PBEM, "tick", mbox), baseline),
        ("...that has been rewritten", 4, after_a_change, baseline),
        ("an idle tick, Maildir of 20,000", 4, lambda: process(*PBEM, "tick", maildir), baseline),
    ]


def main(rounds):
    compileall.compile_dir(Path(pbem.__file__).parent, quiet=1)  # as pip does when it installs
    with tempfile.TemporaryDirectory() as scratch:
        print(f"{'figure':32}{'seconds':>8}{'against':>9}{'ratio':>7}{'limit':>7}")
        for name, limit, measure, against in figures(Path(scratch)):
            measure(), against()  # once unmeasured, to fill the system's caches
            pairs = [(measure(), against()) for _ in range(rounds)]
            ratio = median(seconds / base for seconds, base in pairs)
            seconds, base = map(median, zip(*pairs, strict=True))
            print(
                f"{name:32}{seconds:8.3f}{base:9.3f}{ratio:7.2f}{limit:7}",
                "MISSED" * (ratio > limit),
            )
        peak = peak_megabytes[Path(scratch) / "turn-23"]
        print(f"pbem run peaked at {peak:.0f} MB; the limit is 120.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 11)
