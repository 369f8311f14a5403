"""A game's folder, and what is stored in it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path

from pbem.campaign.disk import sweep
from pbem.campaign.save import Save, read_save
from pbem.campaign.settings import Settings, read_settings
from pbem.engine.views import view_of
from pbem.pack.content import Pack
from pbem.pack.loader import load_pack
from pbem.reading.problems import Refusal
from pbem.rules.events import Event
from pbem.view.view import View


def turn_name(turn: int) -> str:
    return f"{turn:02}"


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.inbox, self.archive = path / "orders", path / "turns"
        if not self.archive.is_dir() or not self.turns:
            cause = "This is not a game's folder." if path.exists() else "There is no such folder."
            raise Refusal.because(cause, "Check the name, or start a game with `pbem new`.", path)

    @property
    def turns(self) -> list[int]:
        names = (path.name for path in self.archive.iterdir() if path.is_dir())
        return sorted(
            int(name) for name in names if name.isdecimal() and name == turn_name(int(name))
        )

    @property
    def latest(self) -> int:
        return self.turns[-1]

    def turn(self, turn: int) -> Path:
        return self.archive / turn_name(turn)

    def reports(self, turn: int, viewer: str) -> Path:
        return self.turn(turn) / "reports" / viewer

    @cached_property
    def pack(self) -> Pack:
        return load_pack(self.path / "pack")

    def save(self, turn: int) -> Save:
        return read_save(self.turn(turn) / "save.toml", self.pack)

    def events(self, turn: int) -> list[Event]:
        from pbem.rules.events.catalogue import is_event  # few commands read events

        path = self.turn(turn) / "events.json"
        with suppress(ValueError, RecursionError):
            events = json.loads(path.read_bytes())
            if isinstance(events, list) and all(map(is_event, events)):
                return events
        raise Refusal.because("This file is damaged.", "Restore it from a copy.", path)

    def settings(self, save: Save) -> Settings:
        return read_settings(self.path / "game.toml", save.position.players)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """The system frees the lock when its holder dies, so a crash never blocks the game."""
        from filelock import FileLock, Timeout  # only commands that write pay for this import

        try:
            with FileLock(self.path / ".lock", timeout=0):
                sweep(self.archive)
                yield
        except Timeout:
            cause = "Another pbem command is working on this game."
            raise Refusal.because(cause, "Wait for it to finish.", self.path) from None


def addressed_view(save: Save, settings: Settings, viewer: str, events: list[Event]) -> View:
    """The engine's view, with what the viewer needs in order to answer it."""
    view = view_of(save.position, viewer, events)
    view.game = settings.name
    if viewer in save.position.players:
        view.key, view.send_to = save.ledger.keys[viewer], settings.send_to
    return view
