"""Makes the games that are timed."""

import shutil
import tomllib

import tomli_w
from timing import PBEM, process

from pbem.campaign.founding import Entrant, found_game, found_scenario
from pbem.campaign.run import run_season
from pbem.orders.writing import order_file
from pbem.pack.loader import STANDARD
from pbem.rules.position import Rules
from pbem.search.levels import bot_orders
from pbem.view.view import read_view

PLAYERS = ("ann", "bob", "cat", "dan")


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
