"""`.ticked`: an empty file whose date is that of the last tick, even an idle one."""

import os
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from pbem.campaign import clock

FILE = ".ticked"


def note_tick(game: Path) -> None:
    """A tick must not fail for want of this."""
    with suppress(OSError):
        if (game / "turns").is_dir():
            (game / FILE).touch(0o600)
            os.utime(game / FILE, (clock.now().timestamp(),) * 2)


def last_tick(game: Path) -> datetime | None:
    path = game / FILE
    return datetime.fromtimestamp(path.stat().st_mtime, UTC) if path.exists() else None
