"""`held/`: orders that were sent a turn ahead, until the season before theirs is run."""

import json
from base64 import b64decode, b64encode
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pbem import formats
from pbem.campaign.storage.disk import write_file
from pbem.campaign.storage.folder import Folder
from pbem.campaign.storage.record import sha256
from pbem.campaign.storage.save import Save

FOLDER = "held"
"""In a turn's folder too, for those that it put in force."""


class Held(NamedTuple):
    raw: bytes
    arrived: int


def held_for(folder: Folder, save: Save, player: str) -> Held | None:
    """For the turn after the one that `save` awaits."""
    path = _path(folder, player)
    fix = f"Delete it, and ask {player} for any orders that they had sent ahead."
    with suppress(FileNotFoundError), formats.HELD.parsed(path.read_bytes(), path, fix) as stored:
        held = Held(b64decode(stored["orders"]), int(stored["arrived"]))
        if stored["terms"] == _terms(folder, save, player) and player in save.people:
            return held
    return None


def hold(folder: Folder, save: Save, player: str, held: Held) -> None:
    """The caller holds the lock."""
    table = {"terms": _terms(folder, save, player), "arrived": held.arrived}
    table["orders"] = b64encode(held.raw).decode()
    write_file(_path(folder, player), json.dumps(formats.HELD.stamped(table), indent=1) + "\n")


def _terms(folder: Folder, save: Save, player: str) -> dict[str, object]:
    """The orders lapse when any of these changes, so no kill can leave them half withdrawn."""
    rollbacks = sum(entry.kind == "rollback" for entry in folder.corrections)
    turn = save.position.next_turn + 1
    return {"turn": turn, "holder": save.holder(player), "rollbacks": rollbacks}


def _path(folder: Folder, player: str) -> Path:
    return folder.path / FOLDER / f"{sha256(player)[:12]}.json"
