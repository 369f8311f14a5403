"""Arguments that several commands share."""

import glob
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import click
from click import argument, option

Decorator = Callable[[Callable[..., None]], Callable[..., None]]

PATH = click.Path(path_type=Path)
LEVEL = click.Choice(["random", "steward", "general", "strategist"], case_sensitive=False)


class Whole(click.ParamType[int]):
    """A whole number, which a program may write as 2.0."""

    name = "N"

    def __init__(self, allowed: range | None = None) -> None:
        self._allowed = allowed

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        try:
            whole = int(re.sub(r"\.0+$", "", str(value)))
        except ValueError:
            self.fail(f"{value!r} is not a whole number.", param, ctx)
        if self._allowed and whole not in self._allowed:
            self.fail(
                f"Give a number from {self._allowed[0]} to {self._allowed[-1]:,}.", param, ctx
            )
        return whole


def flag(name: str, meaning: str) -> Decorator:
    return option(name, is_flag=True, help=meaning)


def number(name: str, least: int, most: int, meaning: str, **more: Any) -> Decorator:
    limits = f"From {least} to {most:,}."
    return option(name, type=Whole(range(least, most + 1)), help=f"{meaning} {limits}", **more)


game = argument("game", type=PATH, help="The game's folder.")
game_or_export = argument("game", type=PATH, help="The game's folder, or its export.")
games = argument(
    "games", type=PATH, nargs=-1, required=True, metavar="GAME...", help="The games' folders."
)
as_json = option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")
pack = option(
    "--pack", type=PATH, metavar="DIR", help="A house pack, in place of the standard one."
)
language = option("--language", default="", metavar="TAG", help="en, or zh-Hant.")
viewer = option(
    "--as",
    "viewer",
    default="public",
    show_default=True,
    metavar="WHO",
    help="A player, public, or moderator (every secret).",
)
earlier_turn = option("--turn", type=Whole(), help="An earlier turn.")
out_file = option(
    "--out", type=PATH, metavar="FILE", help="Write it to this file instead, as UTF-8."
)
json_file = option(
    "--out", type=PATH, metavar="FILE", help="Write the JSON to this file, as UTF-8."
)


def expanded(paths: Iterable[Path]) -> list[Path]:
    """Does for `*` and `?` what Windows' shells do not.

    click's own expansion would also rewrite a `--reason` or a `--seed`.
    """
    found = []
    for path in paths:
        pattern = str(path).replace("[", "[[]")
        matches = [] if path.exists() else sorted(glob.glob(pattern))  # noqa: PTH207 - may be absolute
        found += list(map(Path, matches)) or [path]
    return found
