"""`letters/`: a file to each letter, written once, and who may read which."""

import json
import secrets
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, get_args

from pbem import formats
from pbem.campaign.storage.disk import write_file
from pbem.campaign.storage.record import sha256
from pbem.campaign.storage.save import Save
from pbem.rules.events import EVERYONE
from pbem.view.letter import Kind, Letter
from pbem.view.view import MODERATOR

FOLDER = "letters"


class Filed(NamedTuple):
    number: int
    """Nobody is shown it, since a gap would betray a private letter."""
    letter: Letter
    secret: str
    holder: str
    """Of one between a player and the moderator: it is theirs, and no later holder's."""

    def is_open_to(self, reader: str, save: Save) -> bool:
        letter = self.letter
        if letter.kind == "dismissal" or (self.holder and self.holder != _holder(letter, save)):
            return reader == MODERATOR and letter.kind != "dismissal"
        return reader in (letter.sender, *letter.to) or EVERYONE in letter.to

    def is_a_leavers(self, save: Save) -> bool:
        """Another person may have the seat now, and would get the answer."""
        is_changed = bool(self.holder) and self.holder != _holder(self.letter, save)
        return is_changed and self.letter.partners(MODERATOR)[0] not in save.ledger.bots

    def mark_for(self, reader: str, save: Save) -> str:
        """Only that reader is told it, so a reply that has it is theirs."""
        return sha256(f"{self.secret} {reader} {save.ledger.keys.get(reader, '')}")[:16]


def filed_in(game: Path) -> list[Filed]:
    """Oldest first."""
    paths = sorted((game / FOLDER).glob(f"{'[0-9]' * 6}.json"))
    return [_read(path, path.stat().st_mtime_ns) for path in paths]


def letters_for(game: Path, reader: str, save: Save) -> list[Letter]:
    return [each.letter for each in filed_in(game) if each.is_open_to(reader, save)]


def file_letter(game: Path, letter: Letter, save: Save) -> Filed:
    """The caller holds the lock."""
    number = 1 + max((each.number for each in filed_in(game)[-1:]), default=0)
    filed = Filed(number, letter, secrets.token_hex(16), _holder(letter, save))
    table = {**letter._asdict(), "secret": filed.secret, "holder": filed.holder}
    text = json.dumps(formats.LETTER.stamped(table), indent=1)
    write_file(game / FOLDER / f"{number:06}.json", text + "\n")
    return filed


def _holder(letter: Letter, save: Save) -> str:
    if not letter.is_with_moderator:
        return ""
    return save.holder(letter.partners(MODERATOR)[0])


@lru_cache(maxsize=8192)
def _read(path: Path, _modified: int) -> Filed:
    with formats.LETTER.parsed(path.read_bytes(), path, "Delete it. Nothing else is lost.") as it:
        to, text = tuple(map(str, it["to"])), str(it["text"])
        letter = Letter(str(it["sender"]), to, text, int(it["at"]), int(it["turn"]), it["kind"])
        if letter.kind not in get_args(Kind) or not letter.partners(letter.sender):
            raise ValueError
        return Filed(int(path.stem), letter, str(it["secret"]), str(it["holder"]))
