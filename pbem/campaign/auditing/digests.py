"""Checks an entry's files against its link in the chain."""

from pathlib import Path

from pbem.campaign.auditing.findings import Discrepancy
from pbem.campaign.storage.archive import Entry
from pbem.campaign.storage.event_file import EVENTS, open_lines, parse_events
from pbem.campaign.storage.record import (
    RECORD,
    Link,
    Record,
    all_keys,
    checksum,
    digest,
    seal,
    sha256,
)
from pbem.campaign.storage.save import SAVE, without_keys

NOT_AS_RECORDED = "This is not the file that was recorded."


def stored(entry: Entry, name: str) -> bytes:
    """A record may be a stranger's, so a name in it cannot lead out of the entry."""
    path = entry.file(name)
    if ".." in Path(name).parts or not path.is_relative_to(entry.path) or not path.is_file():
        raise Discrepancy(name, "This file is missing.")
    return path.read_bytes()


def check_link(entry: Entry, record: Record, before: Link | None, may_skip: bool) -> None:
    """With `may_skip`, nothing rests on the link before, so that one may have been lost."""
    link = record.link
    if (link.kind, link.turn) != (entry.kind, entry.turn) or link.head != record.head:
        raise Discrepancy(RECORD, "This record has been altered, or belongs elsewhere.")
    follows = (link.number, link.previous) == (
        (before.number + 1, before.head) if before else (0, "")
    )
    if not (follows or (may_skip and before and link.number > before.number + 1)):
        raise Discrepancy(
            RECORD, "This does not follow the link before it: one is missing or altered."
        )
    if before and (link.seed_hash, link.seed_chosen) != (before.seed_hash, before.seed_chosen):
        raise Discrepancy(RECORD, "This names another seed.")


def check_chained(entry: Entry, link: Link, seed: str) -> None:
    """What went in comes before what came out, so that the cause is named before its effect."""
    inputs = [name for name in link.digests if name not in (SAVE, EVENTS)]
    for name in [*inputs, SAVE, EVENTS]:
        content: str | bytes = (raw := stored(entry, name))
        if name == SAVE:
            content = without_keys(raw)
        elif name == EVENTS:
            content = open_lines(raw, parse_events(raw, name, link))
        if digest(seed, content) != link.digests.get(name):
            raise Discrepancy(name, NOT_AS_RECORDED)


def check_sealed(entry: Entry, link: Link, keys: dict[str, str]) -> None:
    """Only the game's own folder has the keys, and the files that they seal."""
    answers = [name for name in link.seals if name.startswith("orders/question-")]
    for name in [*(f"orders/{player}.toml" for player in keys), *answers]:
        key = keys.get(name.rpartition("/")[2].removesuffix(".toml"), "")
        if name in link.seals or entry.file(name).exists():
            unix = (raw := stored(entry, name)).replace(b"\r\n", b"\n")
            spellings = (raw, unix, unix.replace(b"\n", b"\r\n"))
            if link.seals.get(name) not in [seal(key, sha256(text)) for text in spellings]:
                raise Discrepancy(
                    name, "This is not the file that was used, or the key has changed."
                )
    if seal(all_keys(keys), checksum(stored(entry, EVENTS))) != link.seals.get(EVENTS):
        raise Discrepancy(EVENTS, NOT_AS_RECORDED)


def check_the_rest(entry: Entry, record: Record) -> None:
    for name, expected in record.files.items():
        if checksum(stored(entry, name)) != expected:
            raise Discrepancy(name, NOT_AS_RECORDED)
