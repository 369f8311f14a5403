"""Lets a tick see that it has nothing to do, without opening the game."""

import os
from collections.abc import Sequence
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from pbem import __version__
from pbem.campaign import clock, deadlines
from pbem.campaign.absence import spells
from pbem.campaign.storage.archive import Archive
from pbem.campaign.storage.record import RECORD, sha256
from pbem.campaign.talk import postbag

_LONGEST_REST = timedelta(days=1)


class Rest(NamedTuple):
    """While the folder keeps this fingerprint, nothing falls due before `wake`."""

    fingerprint: str
    wake: int

    def holds(self, game: Path) -> bool:
        earliest_start = self.wake - _LONGEST_REST.total_seconds()
        is_resting = clock.now().timestamp() < self.wake and not clock.is_to_come(earliest_start)
        return is_resting and self.fingerprint == fingerprint(game)


def is_stray(path: Path) -> bool:
    """Whether it only lies among the games, as a log or a folder of notes might."""
    if not path.is_dir():
        return (path.exists() or path.is_symlink()) and path.name != "game.toml"
    # A damaged game, or the folder of all the games, must not pass in silence.
    is_game = any(part.name in ("game.toml", "turns", "pack") for part in path.iterdir())
    return not (is_game or any(path.glob("*/game.toml")))


def games_among(paths: Sequence[Path]) -> list[Path]:
    """Each once, without the strays. If there is none, it says why the first is not a game."""
    once_each = list({os.path.realpath(path): path for path in paths}.values())
    return [Archive(path).path for path in [p for p in once_each if not is_stray(p)] or once_each]


def rest_until(moments: list[datetime], fingerprint: str) -> Rest:
    return Rest(fingerprint, int(min([*moments, clock.now() + _LONGEST_REST]).timestamp()))


def fingerprint(game: Path) -> str:
    """Of all that a tick depends on but the time."""
    archive = Archive(game)
    paths = [game / "game.toml", game / deadlines.FILE, (latest := archive.latest).path / RECORD]
    paths += [archive.present.path / "save.toml"]  # so that damage to it is told at once
    paths += [game / spells.FILE, game / postbag.FOLDER, *sorted(game.glob("orders/*"))]
    marks = [
        (path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in paths if path.exists()
    ]
    return sha256(ascii([__version__, latest.path.name, marks]))
