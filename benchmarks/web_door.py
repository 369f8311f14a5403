"""Times a link's answers. Each has a new server, which has not been asked for it before."""

import re
import shutil
import subprocess
import time
import tomllib
from urllib.request import ProxyHandler, build_opener

import tomli_w
from timing import PBEM, await_end, timed

from pbem.campaign.founding import found_scenario
from pbem.campaign.links import issue
from pbem.pack.loader import STANDARD
from pbem.web.pages import MOST_GAMES_KEPT

ARMIES = {
    "humans": {"bowman": 2, "footman": 3, "knight": 2, "siege-tower": 1},
    "elves": {"archer": 3, "pegasus-rider": 1, "sorceress": 2, "warrior": 2},
}


class WebDoor:
    def __init__(self, root, early, late, idle):
        self.others = [shutil.copytree(g, root / "others" / g.name) for g in idle[:MOST_GAMES_KEPT]]
        self.games = [shutil.copytree(game, root / f"served-{game.name}") for game in (early, late)]
        for game in self.games:
            (game / "orders/dan.toml").unlink()  # or the server would run the season
        front, attacker = _front(root, late)
        self.games.append(front)
        early, late, front = (issue(game).tokens for game in self.games)
        conquer = 'turn = 23\ncard = "conquer"\n[[march]]\nto = "D"\nfrom.A = "all"\n'
        form = self.games[1] / "turns/22/reports/ann/orders.toml"
        self.warming = [(early["bob"], None), (f"{early['bob']}/check", b"turn = 4\ncard = 5")]
        self.requests = {
            "page": (late["ann"], None, b'id="builder"'),
            "peace": (f"{late['ann']}/check", form.read_bytes(), b'"ok":true'),
            "battle": (f"{front[attacker]}/check", conquer.encode(), b"wins_percent"),
        }

    def timed(self, name, again=False, is_crowded=False):
        games = [*self.games, *self.others] if is_crowded else self.games
        command = [*PBEM, "serve", *map(str, games), "--port=0"]
        server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        try:
            url = re.search(rb"http://\S+\d", server.stdout.readline())[0].decode()

            def ask(route, body, sign=b""):
                with build_opener(ProxyHandler({})).open(f"{url}/{route}", body) as answer:
                    assert sign in answer.read()

            for request in [*self.warming, *([self.requests[name]] if again else [])]:
                ask(*request)
            time.sleep(3)  # for its first ticks, and any pages that it draws ahead
            return timed(ask, *self.requests[name])
        finally:
            server.terminate()
            await_end(server, "serve")


def _front(root, late):
    """The late position, with two full armies face to face at its edge."""
    save = tomllib.loads((late / "turns/22/save.toml").read_text(encoding="utf-8"))
    names = {player["faction"]: name for name, player in save["players"].items()}
    q, r = max(area["hex"] for area in save["areas"].values())
    for area in save["areas"].values():
        if area.get("owner") in (names["humans"], names["elves"]):
            for key in ("units", "routed", "owner", "stronghold", "development"):
                area.pop(key, None)
    for step, (code, faction) in enumerate((("A", "humans"), ("D", "elves")), 1):
        save["areas"][code] = {"hex": [q + step, r], "units": ARMIES[faction]}
    save["players"][names["humans"]]["played"] = []
    (root / "front.toml").write_text(tomli_w.dumps(save), encoding="utf-8")
    folder = found_scenario(root / "front", root / "front.toml", "benchmark", STANDARD)
    return folder.path, names["humans"]
