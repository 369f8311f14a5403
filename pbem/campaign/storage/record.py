"""`record.json`: an entry's link in the digest chain, and a checksum of each of its files."""

import hashlib
import hmac
import json
from collections.abc import Mapping
from dataclasses import field, replace
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any

from pbem import formats
from pbem.campaign.storage.disk import Files, as_bytes
from pbem.formats import TooNew
from pbem.reading.document import Document, read_bytes
from pbem.reading.fields import Between, Flag, Keyed, Label, Prose
from pbem.reading.problems import Refusal
from pbem.reading.tables import Table, convert, plain
from pbem.rules.chance import derive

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
    formats: Keyed[Label, Annotated[int, Between(1, 999)]] = field(default_factory=dict)
    """Of the files that cannot say their own."""
    head: Label = ""
    """Not stored in the link: it is the digest of the rest, as that was stored."""


class Record(Table, frozen=True):
    link: Link
    head: Label
    deadline: Label = ""
    files: Digests = field(default_factory=dict)
    """Not in the chain: they only tell a damaged file from a whole one."""
    reckoned: Label = ""
    """What the clock said when the deadline was worked out from it, if it was."""


def sha256(content: str | bytes) -> str:
    return hashlib.sha256(as_bytes(content)).hexdigest()


def checksum(content: str | bytes) -> str:
    """Blind to line ends, which git and some file transfers change."""
    raw = as_bytes(content)
    return sha256(raw.replace(b"\r\n", b"\n") if b"\r" in raw else raw)


def checksums(files: Files) -> dict[str, str]:
    return {name: checksum(files[name]) for name in sorted(files) if not name.endswith("/")}


def digest(seed: str, content: str | bytes) -> str:
    return derive(bytes.fromhex(seed), "audit", checksum(content)).hex()


def seal(key: str, plain_digest: str) -> str:
    return hmac.digest(key.encode(), plain_digest.encode(), "sha256").hex()


def all_keys(keys: Mapping[str, str]) -> str:
    return " ".join(keys.values())


def with_head(link: Link) -> Link:
    return replace(link, head=_head(plain(link)))


def _head(stored: object) -> str:
    return sha256(json.dumps(stored, sort_keys=True, separators=(",", ":")))


def record_text(record: Record) -> str:
    link = plain(record.link, omit=["head"])
    return _text(formats.RECORD.stamped(plain(record) | {"link": link}))


def record_listing(folder: Path, files: Files) -> str:
    """The stored record, in its own format, with the checksums of just these files."""
    return _text(json.loads((folder / RECORD).read_bytes()) | {"files": checksums(files)})


def _text(record: dict[str, Any]) -> str:
    return json.dumps(record, indent=1, ensure_ascii=False) + "\n"


def read_record(folder: Path) -> Record:
    return _parsed(read_bytes(path := folder / RECORD), path)


@lru_cache(maxsize=64)
def _parsed(raw: bytes, path: Path) -> Record:
    """A command looks at the record again for each file that it checks."""
    try:
        stored = json.loads(raw)
        link = stored.get("link", {})
        data = formats.RECORD.read(stored, path, link.get("version"))
        record = convert(Record, data, Document(str(path), data).locate, {})
    except TooNew:
        raise
    except (ValueError, RecursionError, AttributeError, KeyError, Refusal):
        raise Refusal.because("This file is damaged.", "Restore it from a copy.", path) from None
    return replace(record, link=replace(record.link, head=_head(link)))
