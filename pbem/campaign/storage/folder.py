"""Reads what is stored in a game's folder, and says so when any of it is damaged."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from pbem import formats
from pbem.campaign.settings.game_file import Settings, read_settings
from pbem.campaign.storage.accents import composed
from pbem.campaign.storage.archive import Archive, Entry
from pbem.campaign.storage.event_file import EVENTS, parse_events
from pbem.campaign.storage.question_file import QUESTION, parse_question
from pbem.campaign.storage.record import Record, checksum, checksums, read_record
from pbem.campaign.storage.save import SAVE, Save, parse_save
from pbem.engine.views import view_of
from pbem.formats import TooNew
from pbem.pack.content import Pack
from pbem.pack.loader import load_pack, pack_files
from pbem.reading.problems import Refusal, in_english
from pbem.rules.events import Event
from pbem.view.view import View

PACK = "pack.json"
"""In turn 0: a checksum of each file of the pack."""


class Folder(Archive):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.inbox = path / "orders"

    @cached_property
    def pack(self) -> Pack:
        return load_pack(self.path / "pack")

    @property
    def edited_in_pack(self) -> list[str]:
        """The pack's files that are not as they were at the set-up."""
        now, then = checksums(pack_files(self.path / "pack")), {}
        with suppress(OSError, ValueError, TypeError):
            then = dict(json.loads((self.lineage[0].path / PACK).read_bytes()))
        now, then = ({composed(name): sums[name] for name in sums} for sums in (now, then))
        return [name for name in sorted(now | then) if then and now.get(name) != then.get(name)]

    def save(self, entry: Entry | None = None) -> Save:
        """The latest, unless another entry is given."""
        entry = entry or self.latest
        if entry.question:
            raw = self.whole(entry, QUESTION)
            ledger = None if entry.is_in_setup else self.save(self.present).ledger
            return parse_question(
                raw, str(entry.path / QUESTION), self.pack, ledger, self.events(entry)
            )
        return parse_save(self.whole(entry, SAVE), str(entry.path / SAVE), self.pack)

    def events(self, entry: Entry) -> list[Event]:
        return parse_events(
            self.whole(entry, EVENTS), str(entry.path / EVENTS), self.record(entry).link
        )

    def record(self, entry: Entry) -> Record:
        try:
            return read_record(entry.path)
        except TooNew:
            raise
        except Refusal as refused:
            raise Refusal(refused.problems, self._way_back(entry)) from None

    def settings(self, save: Save) -> Settings:
        return read_settings(self.path / "game.toml", save.position.players)

    def is_whole(self, entry: Entry) -> bool:
        """Whether the game can go on from it."""
        return self.is_as_recorded(entry, [SAVE, EVENTS])

    def is_as_recorded(self, entry: Entry, names: Sequence[str] = ()) -> bool:
        """Of these files, or else of all."""
        with suppress(Refusal, OSError):
            files = read_record(entry.path).files
            return all(checksum(entry.file(n).read_bytes()) == files.get(n) for n in names or files)
        return False

    def whole(self, entry: Entry, name: str) -> bytes:
        path = entry.path / name
        raw = path.read_bytes() if path.is_file() else None
        if raw and (found := re.search(rb"(?m)^format *= *([0-9]{1,9})\b", raw)):
            version = re.search(rb'(?m)^version = "([ -~]*)"', raw)
            formats.SAVE.require_readable(
                max(1, int(found[1])), str(path), version and version[1].decode()
            )
        if raw is not None and checksum(raw) == self.record(entry).files.get(name):
            return raw
        raise Refusal(
            [in_english(f"This file {_harm(raw, name)}.", "", str(path))], self._way_back(entry)
        )

    def _way_back(self, damaged: Entry) -> str:
        lineage = self.lineage
        if damaged.is_in_setup:
            return "Restore the file from a copy, or start the game again with `pbem new`."
        if damaged.question:
            back = f'pbem rollback GAME --to {damaged.turn} --reason "a damaged file"'
            return f"Restore the file from a copy, or start the season again: {back}"
        before = lineage[: lineage.index(damaged)] if damaged in lineage else []
        if not (good := next(filter(self.is_whole, reversed(before)), None)):
            return "There is no good turn before it. Restore the file from a copy."
        back = f'pbem rollback GAME --to {good.turn} --reason "a damaged file"'
        if damaged.is_correction:
            return (
                f"The last good turn before it is {good.turn}. Restore the file from a copy, or go "
                f"back, and then make this correction again if it is still needed: {back}"
            )
        return (
            f"The last good turn before it is {good.turn}. Restore the file from a copy, or go "
            f"back and run the same orders again, which draw the same cards: {back}"
        )


def _harm(raw: bytes | None, name: str) -> str:
    if raw is None:
        return "is missing"
    if not raw.strip(b"\0 \r\n"):
        return "is empty"
    ending = rb'\[campaign\.keys\](\s+\S.* = ".+"){2,}\s*\Z' if name == SAVE else rb"\}\s*\]\s*\Z"
    is_cut = not re.search(ending, raw[-2000:])
    return "is cut short, or has been edited" if is_cut else "has been edited since pbem wrote it"


def seen_in(save: Save, viewer: str, events: list[Event], in_hindsight: bool = False) -> View:
    if not save.stop:
        return view_of(save.position, viewer, events, in_hindsight)
    view = view_of(save.position, viewer, save.stop.events)
    view.question = save.stop.question
    if viewer in save.awaited:
        view.orders, view.offers = save.stop.orders[viewer], list(save.stop.offers)
    return view


def addressed_view(save: Save, settings: Settings, viewer: str, events: list[Event]) -> View:
    """The engine's view, with what the viewer needs in order to answer it."""
    view = seen_in(save, viewer, events)
    view.game, view.talk, view.names = settings.name, settings.talk, save.ledger.names
    view.language = settings.language_of(viewer)
    if viewer in save.position.players:
        view.key, view.send_to = save.ledger.keys.get(viewer, ""), settings.send_to
    return view


def require_original(save: Save, folder: Folder) -> None:
    if not save.ledger.keys:
        raise Refusal.because("This is an export.", "Use the game's own folder.", folder.path)
