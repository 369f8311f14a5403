"""`record.json`: an entry's link in the digest chain, and a checksum of each of its files."""

import hashlib
import hmac
import json
from collections.abc import Mapping
from dataclasses import field
from pathlib import Path
from typing import Annotated

from pbem.campaign.storage.disk import Files, as_bytes
from pbem.reading.document import Document, read_bytes
from pbem.reading.fields import Between, Flag, Keyed, Label, Prose
from pbem.reading.problems import Refusal
from pbem.reading.tables import Table, convert, plain
from pbem.rules.chance import derive
from pbem.view.view import FORMAT, check_format

RECORD = "record.json"
Digests = Keyed[Annotated[str, Prose(255)], Label]


class Link(Table, frozen=True):
    number: Annotated[int, Between(0, 999_999)]
    kind: Label
    turn: Annotated[int, Between(0, 999)]
    version: Label
    seed_hash: Label
    seed_chosen: Flag = False
    previous: Label = ""
    """The head of the link before."""
    digests: Digests = field(default_factory=dict)
    """Keyed by the seed, so anyone can check them once it is revealed, and nobody before."""
    seals: Digests = field(default_factory=dict)
    """Keyed by players' keys, for what stays secret for good."""

    @property
    def head(self) -> str:
        return sha256(json.dumps(plain(self), sort_keys=True, separators=(",", ":")))


class Record(Table, frozen=True):
    link: Link
    head: Label
    deadline: Label = ""
    files: Digests = field(default_factory=dict)
    """Not in the chain: they only tell a damaged file from a whole one."""


def sha256(content: str | bytes) -> str:
    return hashlib.sha256(as_bytes(content)).hexdigest()


def checksum(content: str | bytes) -> str:
    """Blind to line ends, which git and some file transfers change."""
    return sha256(as_bytes(content).replace(b"\r\n", b"\n"))


def checksums(files: Files) -> dict[str, str]:
    return {name: checksum(files[name]) for name in sorted(files) if not name.endswith("/")}


def digest(seed: str, content: str | bytes) -> str:
    return derive(bytes.fromhex(seed), "audit", checksum(content)).hex()


def seal(key: str, plain_digest: str) -> str:
    return hmac.digest(key.encode(), plain_digest.encode(), "sha256").hex()


def all_keys(keys: Mapping[str, str]) -> str:
    return " ".join(keys.values())


def record_text(record: Record) -> str:
    return json.dumps({"format": FORMAT, **plain(record)}, indent=1, ensure_ascii=False) + "\n"


def read_record(folder: Path) -> Record:
    path = folder / RECORD
    damaged = Refusal.because("This file is damaged.", "Restore it from a copy.", path)
    try:
        data = json.loads(read_bytes(path))
    except (ValueError, RecursionError):
        raise damaged from None
    if not isinstance(data, dict):
        raise damaged
    written_by = data["link"].get("version") if isinstance(data.get("link"), dict) else ""
    check_format(data.pop("format", None), str(path), written_by)
    try:
        return convert(Record, data, Document(str(path), data).locate, {})
    except Refusal:
        raise damaged from None
