"""Forges an archive as a moderator could, by docs/files.md, so that only a replay can tell."""

import hashlib
import hmac
import json
import re


def _sha(raw):
    return hashlib.sha256(raw).hexdigest()


def forge(game, name, pattern, change):
    """Changes one chained file, and mends the record of its entry and of every later one."""
    path = game.path / name
    text, changes = re.subn(pattern, change, path.read_text("utf-8"), count=1)
    assert changes
    path.write_text(text, "utf-8")
    seed = re.search(r'seed = "(\w+)"', (game.path / "turns/00/save.toml").read_text("utf-8"))[1]
    records = {file: json.loads(file.read_bytes()) for file in game.path.rglob("record.json")}
    head = None
    for file, record in sorted(records.items(), key=lambda pair: pair[1]["link"]["number"]):
        link = record["link"]
        if path.is_relative_to(file.parent):
            inside, raw = path.relative_to(file.parent).as_posix(), path.read_bytes()
            chained = _sha(raw.partition(b"\n[campaign.keys]\n")[0])
            keyed = hmac.digest(bytes.fromhex(seed), f"audit\0{chained}".encode(), "sha256")
            link["digests"][inside], record["files"][inside] = keyed.hex(), _sha(raw)
        link |= {"previous": head} if head else {}
        head = _sha(json.dumps(link, sort_keys=True, separators=(",", ":")).encode())
        file.write_text(json.dumps(record | {"head": head}), "utf-8")
