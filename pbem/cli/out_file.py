"""`--out FILE`, for commands that print a file. PowerShell's `>` would re-encode it."""

import json
from pathlib import Path

from pbem.campaign.storage.disk import write_file
from pbem.cli.terminal import say
from pbem.reading.problems import Refusal, printable

_KEPT_BY_A_GAME = (
    "game.toml", "deadline.json", "links.json", ".lock", "turns", "corrections", "pack", "mail",
    "chat", "letters", "correspondence", "questions", "held", "away.json",
)  # fmt: skip


def print_or_write_json(data: object, out: Path | None) -> None:
    print_or_write(json.dumps(data, indent=2), out, is_public=True)


def print_or_write(text: str, out: Path | None, is_public: bool) -> None:
    text = text.rstrip("\n")
    if out is None:
        say(text)
        return
    write_file(writable(out), printable(text) + "\n", is_public)
    say(f"It is in {out}.")


def writable(out: Path) -> Path:
    if out.exists() and not out.is_file():
        raise Refusal.because("This is a folder or a device.", "Give a file's name.", out)
    target = out.resolve()
    for part in (target, *target.parents):
        if part.name in _KEPT_BY_A_GAME and all(
            (part.parent / n).is_dir() for n in ("turns", "pack")
        ):
            raise Refusal.because("This is part of a game's folder.", "Pick another name.", out)
    return target
