"""Arguments that several commands share."""

import glob
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

GamePath = Annotated[Path, Argument(metavar="GAME", help="The game's folder.", show_default=False)]
AsJson = Annotated[bool, Option("--json", help="Print JSON, for programs.")]
PackPath = Annotated[
    Path | None, Option(metavar="DIR", help="A house pack, in place of the standard one.")
]
Language = Annotated[str, Option(metavar="TAG", help="en, or zh-Hant.", show_default="en")]


class Level(StrEnum):
    random = "random"
    steward = "steward"
    general = "general"
    strategist = "strategist"


class Ask(StrEnum):
    setup = "setup"
    card = "card"
    turn = "turn"
    rune = "rune"
    battle = "battle"
    all = "all"


Viewer = Annotated[
    str, Option("--as", metavar="WHO", help="A player, public, or moderator (every secret).")
]
EarlierTurn = Annotated[int | None, Option(metavar="N", help="An earlier turn.")]
GameOrExport = Annotated[
    Path, Argument(metavar="GAME", help="The game's folder, or its export.", show_default=False)
]


def expanded(paths: Iterable[Path]) -> list[Path]:
    """Does for `*` and `?` what Windows' shells do not.

    typer's own expansion would also rewrite a `--reason` or a `--seed`.
    """
    found = []
    for path in paths:
        pattern = str(path).replace("[", "[[]")
        matches = [] if path.exists() else sorted(glob.glob(pattern))  # noqa: PTH207 - may be absolute
        found += list(map(Path, matches)) or [path]
    return found
