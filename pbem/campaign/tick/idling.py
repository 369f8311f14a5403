"""Lets a tick see that it has nothing to do, without opening the game."""

from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from pbem import __version__
from pbem.campaign import clock, deadlines
from pbem.campaign.storage.archive import Archive
from pbem.campaign.storage.record import sha256

_LONGEST_REST = timedelta(days=1)


class Rest(NamedTuple):
    """While the folder keeps this fingerprint, nothing falls due before `wake`."""

    fingerprint: str
    wake: int

    def holds(self, game: Path) -> bool:
        return self.fingerprint == fingerprint(game) and clock.now().timestamp() < self.wake


def rest_until(moments: list[datetime], fingerprint: str) -> Rest:
    return Rest(fingerprint, int(min([*moments, clock.now() + _LONGEST_REST]).timestamp()))


def fingerprint(game: Path) -> str:
    """Of all that a tick depends on but the time."""
    archive = Archive(game)
    paths = [game / "game.toml", game / deadlines.FILE, archive.present.path / "save.toml"]
    paths += sorted(game.glob("orders/*"))
    marks = [
        (path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in paths if path.exists()
    ]
    return sha256(ascii([__version__, archive.present.path.name, marks]))
