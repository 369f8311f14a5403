"""Drives the `pbem` command, in this process."""

import io
import json
import shutil
import tomllib
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

import tomli_w

from pbem.campaign.storage.archive import Archive
from pbem.cli import main
from pbem.reports.report_json import without_pack

ROOT = Path(__file__).parents[2]
CASES = ROOT / "tests" / "cases"
BASE = tomllib.loads((CASES / "base.toml").read_text(encoding="utf-8"))


class Result(NamedTuple):
    status: int
    out: str
    err: str


def pbem(*words):
    """A new game gets generals unless it names a level, since a strategist takes seconds."""
    is_new = words[:1] == ("new",)
    return as_typed(*words[:1], *["--bot-level=general"] * is_new, *words[1:])


def as_typed(*words):
    """Any exception but an exit is a traceback that a user would see, and fails the test."""
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        try:
            main(list(map(str, words)))
        except SystemExit as end:
            return Result(end.code or 0, out.getvalue(), err.getvalue())
    raise AssertionError("the command did not exit")


def done(*words):
    result = pbem(*words)
    assert result.status == 0, result.err
    return result.out


def merged(base, over):
    result = dict(base)
    for key, value in over.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        result[key] = merged(base[key], value) if both_tables else value
    return result


class Game:
    def __init__(self, path):
        self.path, self.inbox = path, path / "orders"

    def try_start(self, *flags, **scenario):
        """From the cases' road, HA - 1A - 1B - 1C - 1D - EA, with these changes."""
        file = self.path.with_name(f"{self.path.name}-scenario.toml")
        file.write_text(tomli_w.dumps(merged(BASE["scenario"], scenario)), encoding="utf-8")
        return pbem("new", self.path, "--scenario", file, "--seed", "cases", *flags)

    def start(self, *flags, **scenario):
        result = self.try_start(*flags, **scenario)
        assert result.status == 0, result.err
        return self

    def write(self, name, text):
        path = self.inbox / name
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    def send(self, player, card="fortify", **orders):
        heading = {"turn": self._public["next_turn"], "player": player, "card": card}
        return self.write(f"{player}.toml", tomli_w.dumps(heading | orders))

    def answer(self, player, **orders):
        """To the open question."""
        heading = {"turn": self._public["next_turn"], "player": player}
        heading["question"] = self._public["question"]["number"]
        return self.write(f"{player}.toml", tomli_w.dumps(heading | orders))

    def play(self, **orders):
        """One season. A player who is not named plays a card that does nothing."""
        for name, player in self._public["players"].items():
            idle = [
                c
                for c in ("fortify", "conquer", "mobilize", "strategize")
                if c not in player.get("played", [])
            ]
            if not player.get("out"):
                self.send(name, **{"card": idle[0], **orders.get(name, {})})
        done("run", self.path)
        return self

    def run(self, *flags):
        return pbem("run", self.path, *flags)

    def view(self, viewer="public"):
        return json.loads(done("show", self.path, "--as", viewer, "--json"))

    @property
    def _public(self):
        """For arranging a test, at a tenth of the cost of `view`."""
        return json.loads(without_pack(self.file("public", "report.json").read_text("utf-8")))

    def report(self, viewer):
        return done("show", self.path, "--as", viewer)

    def file(self, viewer, name):
        return Archive(self.path).latest.reports(viewer) / name

    def copy(self, path):
        shutil.rmtree(path, ignore_errors=True)
        return Game(shutil.copytree(self.path, path))

    def edit(self, name, old, new):
        text = (self.path / name).read_text("utf-8")
        assert old in text
        (self.path / name).write_text(text.replace(old, new, 1), "utf-8")

    def status(self):
        return json.loads(done("status", self.path, "--json"))

    def asked(self):
        """The kind of the open question, and who is asked."""
        question = self.status()["question"]
        return question and (question["kind"], *question["players"])

    def verdict(self, *reports):
        return json.loads(pbem("verify", self.path, *reports, "--json").out)

    def amend(self, patch, reason="a slip"):
        file = self.path.with_name("patch.toml")
        file.write_text(patch, "utf-8")
        return pbem("amend", self.path, file, "--reason", reason)

    def roll_back(self, to, *flags):
        return done("rollback", self.path, "--to", to, "--reason", "a late file", *flags)

    def snapshot(self):
        files = (path for path in self.path.rglob("*") if path.is_file())
        return {path.relative_to(self.path).as_posix(): path.read_bytes() for path in files}
