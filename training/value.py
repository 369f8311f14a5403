"""Learns the strategist's weights from its own games. `--help` lists the steps."""

import json
from collections import Counter
from functools import partial
from pathlib import Path
from typing import Any

import click
import numpy as np

from pbem.pack.loader import STANDARD, load_pack
from pbem.search.features import Features, features_of
from pbem.search.levels import heading_of
from pbem.search.strategist import strategist_orders
from pbem.search.value import WEIGHTS, earliness, weights_in
from pbem.simulation.games import Bot, on_all_cores, seasons, seed_of, summary, tally_of

HAND_SET = Path(__file__).with_name("hand_set.toml")
HELD = ("titles", "tie_breaks")
"""These stay as set by hand. Who takes a title depends on who leads, which misleads a fit."""
MOST_PLAYERS = 4
Game = dict[str, Any]
app, PATH = click.Group(help=__doc__), click.Path(path_type=Path)


def _game(files: tuple[Path, ...], seed: str, playouts: int, number: int) -> Game:
    def bot(file: Path) -> Bot:
        weights = weights_in(file)
        return Bot("strategist", lambda v: heading_of(v) | strategist_orders(v, playouts, weights))

    bots = {f"bot {seat}": bot(file) for seat, file in enumerate(files)}
    played = list(seasons(load_pack(STANDARD), bots, seed_of(seed, number)))
    named = {name: Bot(f.stem, bots[name].orders) for name, f in zip(bots, files, strict=True)}
    return {
        "tally": [[*key, count] for key, count in tally_of(played, named).items()],
        "winner": played[-1].after.winner,
        "seasons": [(earliness(s.after), features_of(s.after)) for s in played[:-1]],
    }


@app.command()
@click.argument("record", type=PATH)
@click.argument("seats", type=PATH, nargs=-1, required=True)
@click.argument("seed")
@click.option("--games", default=100)
@click.option("--playouts", default=16)
def play(record: Path, seats: tuple[Path, ...], seed: str, games: int, playouts: int) -> None:
    """Add games to the record. Each seat is a file of weights; it prints how each one did."""
    tally: Counter[tuple[str, str]] = Counter()
    with record.open("a", encoding="utf-8") as lines:
        for game in on_all_cores(partial(_game, seats, seed, playouts), games):
            print(json.dumps(game), file=lines, flush=True)
            tally.update({(topic, name): count for topic, name, count in game["tally"]})
    print(json.dumps(summary(tally)))


@app.command()
@click.argument("record", type=PATH)
@click.option("--out", type=PATH, default=WEIGHTS)
@click.option("--doubt", default=30_000.0)
@click.option("--memory", default=0.8)
def fit(record: Path, out: Path, doubt: float, memory: float) -> None:
    """Fit the weights by TD(memory), held to the hand-set ones as firmly as `doubt` says."""
    games = [json.loads(line) for line in record.read_text("utf-8").splitlines()]
    seen, is_seated, won = _arrays(games)
    weights = prior = np.array(weights_in(HAND_SET)).T.ravel()
    # A weight may move the further, the less its feature differs between the players.
    differences = seen - seen.sum(1, keepdims=True) / is_seated.sum(1)[:, None, None]
    spread = (differences[is_seated].reshape(-1, 2, len(prior) // 2).sum(1) ** 2).mean(0)
    # Its early and late parts move mostly together, since few games last to the end.
    pull = np.kron([[1.2, -1], [-1, 1.2]], np.diag(doubt * spread + 1))
    for _ in range(12):
        chances = _chances(seen, is_seated, weights)
        wanted = _in_hindsight(chances, won, memory)
        centred = seen - np.einsum("sp,spf->sf", chances, seen)[:, None]
        slope = np.einsum("sp,spf->f", chances - wanted, seen) + pull @ (weights - prior)
        flat = (centred * np.sqrt(chances)[..., None]).reshape(-1, len(weights))
        weights = weights - np.linalg.solve(flat.T @ flat + pull, slope)
    weights = np.where(np.tile(np.isin(Features._fields, HELD), 2), prior, weights)
    rows = zip(Features._fields, *np.rint(1000 * weights).reshape(2, -1).astype(int), strict=True)
    header = "# In thousandths: early in the game, and at its end. See docs/bots.md.\n"
    out.write_text(header + "".join(f"{n} = [{a}, {b}]\n" for n, a, b in rows), "utf-8")


def _arrays(games: list[Game]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """By season and seat: the features, who is in play, and, in a game's last, who won."""
    count = sum(len(game["seasons"]) for game in games)
    seen = np.zeros((count, MOST_PLAYERS, 2 * len(Features._fields)))
    is_seated, won = np.zeros((count, MOST_PLAYERS), bool), np.zeros((count, MOST_PLAYERS))
    row = -1
    for game in games:
        seats = list(game["seasons"][0][1])
        for early, players in game["seasons"]:
            row += 1
            for name, features in players.items():
                seen[row, seats.index(name)] = np.outer([early, 1 - early], features).ravel()
                is_seated[row, seats.index(name)] = True
        won[row, seats.index(game["winner"])] = 1
    return seen, is_seated, won


def _chances(seen: np.ndarray, is_seated: np.ndarray, weights: np.ndarray) -> np.ndarray:
    scores = np.where(is_seated, seen @ weights, -np.inf)
    odds = np.exp(scores - scores.max(1, keepdims=True))
    return odds / odds.sum(1, keepdims=True)


def _in_hindsight(chances: np.ndarray, won: np.ndarray, memory: float) -> np.ndarray:
    """A blend of the later chances and the result, which is far less noisy than the result."""
    wanted = won.copy()
    for row in reversed(range(len(won) - 1)):
        if not won[row].any():
            wanted[row] = memory * wanted[row + 1] + (1 - memory) * chances[row + 1]
    return wanted


if __name__ == "__main__":
    app()
