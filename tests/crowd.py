"""Sends orders by link while seasons run and the server is killed: `python -m tests.crowd 30`.

Each seat belongs to one client, so the orders that it must end up with are known.
"""

import json
import random
import re
import sys
import tempfile
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path
from threading import Event

from tests.support.driving import Game, done
from tests.support.linking import request, running, tokens_of

PEOPLE = ("ann", "bob")
CARDS = ("fortify", "harvest", "recruit", "strategize", "rally-support")


class Crowd:
    def __init__(self, root, games):
        first = Game(root / "first")
        done("new", first.path, "--seed=crowd", "--player=ann", "--player=bob", "--bot=rex")
        self.games = [first.copy(root / str(number)) for number in range(games)]
        self.seats = [(g, name, tokens_of(g)[name]) for g in self.games for name in PEOPLE]
        self.url, self.over, self.tally = "", Event(), Counter()
        self.sent = defaultdict(list)
        """For each game, player and turn: the texts, each with its status or else None."""

    def client(self, number, clients):
        chance, mine = random.Random(number), self.seats[number::clients]
        while not self.over.is_set():
            # The first few games are the busiest, so that orders meet their seasons.
            game, name, token = chance.choice(mine[: chance.choice([1, len(mine)])])
            with suppress(OSError, HTTPException):
                view = json.loads(request("GET", f"{self.url}/{token}/report.json").body)
                hand = [
                    card for card in CARDS if card not in view["players"][name].get("played", [])
                ]
                for _ in range(chance.randint(1, 3)):
                    self.send(game, name, token, view["next_turn"], chance.choice(hand), chance)
                assert request("GET", f"{self.url}/{token}").status == 200
            self.over.wait(chance.uniform(0, 0.3))

    def send(self, game, name, token, turn, card, chance):
        text = f'turn = {turn}\ncard = "{card}"\n# {chance.random()}\n'
        self.sent[game, name, turn].append(attempt := [text, None])
        attempt[1] = request("PUT", f"{self.url}/{token}/orders", text).status
        assert attempt[1] in (200, 422, 429)

    def press(self, clients, kills, seconds):
        chance, peak = random.Random(0), 0
        with ThreadPoolExecutor(clients) as pool:
            working = []
            try:
                for _ in range(kills):
                    with running("serve", *(g.path for g in self.games), "--port=0") as server:
                        self.url = server.url
                        working = working or [
                            pool.submit(self.client, number, clients) for number in range(clients)
                        ]
                        time.sleep(chance.uniform(0.3, 1) * seconds)
                        peak = max(peak, _peak_megabytes(server.pid))
                        server.kill()
                    assert "fault" not in server.said
                    assert "could not be served" not in server.said, server.said
            finally:
                self.over.set()
            for client in working:
                client.result()
        return peak

    def audit(self):
        for game in self.games:
            next_turn = game.status()["next_turn"]
            for turn in range(1, next_turn + 2):
                held = game.inbox if turn == next_turn else game.path / f"turns/{turn:02}/orders"
                for name in PEOPLE:
                    file = held / f"{name}.toml"
                    self.account_for(file.read_text() if file.exists() else "", game, name, turn)
            self.tally["seasons"] += next_turn - 1
            assert game.verdict()["verdict"] == "verified"

    def account_for(self, stored, game, name, turn):
        """It is the last that was acknowledged, or a later one whose answer was lost."""
        possible = {""}
        for text, status in self.sent[game, name, turn]:
            self.tally[status or "unanswered"] += 1
            if status == 200:
                possible = {text}
            elif status is None:
                possible.add(text)
        assert stored in possible, (game.path, name, turn)


def _peak_megabytes(process):
    status = Path(f"/proc/{process}/status")
    return (
        int(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1]) // 1024 if status.exists() else 0
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        crowd = Crowd(Path(scratch), games=200)
        peak = crowd.press(clients=20, kills=int(sys.argv[1]), seconds=15)
        crowd.audit()
        print(f"Nothing was lost: {dict(crowd.tally)}. The server peaked at {peak} MB.")
