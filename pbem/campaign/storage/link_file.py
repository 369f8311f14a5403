"""`links.json`: the token that ends each private link. Whoever has one is that viewer.

Tokens are drawn afresh and owe nothing to the seed, which a moderator may have chosen.
"""

import base64
import json
import secrets
from pathlib import Path
from typing import NamedTuple

from pbem import formats
from pbem.campaign.storage.changes import counted_apart
from pbem.campaign.storage.disk import write_file
from pbem.campaign.storage.save import Save
from pbem.view.view import PUBLIC

FILE = "links.json"
TOKEN = "[a-z2-7]{32}"
"""160 bits, in letters that no mail program takes for the end of a link."""


class Pass(NamedTuple):
    viewer: str
    token: str
    holder: str
    """A digest of the seat's key, which changes with every change of seat."""

    def is_valid(self, save: Save) -> bool:
        return self.viewer in viewers_of(save) and self.holder == save.holder(self.viewer)


def passes_in(game: Path) -> list[Pass]:
    """Some may have died since they were stored."""
    if not (path := game / FILE).exists():
        return []
    fix = "Restore it from a copy; or delete it, and hand out new links from `pbem links`."
    with formats.LINKS.parsed(path.read_bytes(), path, fix) as stored:
        return [Pass(*(str(each[key]) for key in Pass._fields)) for each in stored["links"]]


def secrets_of(game: Path, save: Save) -> list[str]:
    """The keys and tokens, which no message may hold. The spectators' link is for passing on."""
    return [*save.ledger.keys.values(), *(p.token for p in passes_in(game) if p.viewer != PUBLIC)]


@counted_apart()
def tokens_for(game: Path, save: Save) -> dict[str, str]:
    """By viewer, with a new one for any who has none. The caller holds the lock."""
    stored = passes_in(game)
    valid = {each.viewer: each for each in stored if each.is_valid(save)}
    passes = [valid.get(viewer) or _new_pass(save, viewer) for viewer in viewers_of(save)]
    if passes != stored:
        table = formats.LINKS.stamped({"links": [each._asdict() for each in passes]})
        write_file(game / FILE, json.dumps(table, indent=1) + "\n")
    return {each.viewer: each.token for each in passes}


def _new_pass(save: Save, viewer: str) -> Pass:
    token = base64.b32encode(secrets.token_bytes(20)).decode().lower()
    return Pass(viewer, token, save.holder(viewer))


def viewers_of(save: Save) -> list[str]:
    return [*save.readers, PUBLIC]
