"""The example campaign, played as a moderator would."""

import shutil
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from pbem.bundled import bundled
from pbem.campaign.founding import Entrant, found_game, found_scenario
from pbem.campaign.run import Outcome, run_season
from pbem.campaign.settings.arrangements import Arrangements
from pbem.campaign.storage.folder import Folder
from pbem.pack.loader import STANDARD
from pbem.rules.position import Rules

EXAMPLE = bundled("examples") / "three-banners"


def free_name(stem: str) -> Path:
    """The demo never writes over an earlier one, which someone may have played on."""
    names = (Path(stem if number == 1 else f"{stem}-{number}") for number in count(1))
    return next(path for path in names if not path.exists())


def found_demo(path: Path, language: str) -> Folder:
    arranged = Arrangements(language=[language])
    return found_scenario(path, EXAMPLE / "scenario.toml", "three-banners", STANDARD, arranged)


def found_bot_demo(path: Path, language: str) -> Folder:
    generals = [Entrant(name, is_bot=True) for name in ("ann", "bob", "cat", "dan")]
    arranged = Arrangements(language=[language])
    return found_game(path, generals, Rules(), "four generals", STANDARD, arranged, "general")


def play_bot_demo(folder: Folder) -> Iterator[Outcome]:
    while not (outcome := run_season(folder)).save.position.winner:
        yield outcome
    yield outcome


def play_demo(folder: Folder) -> Iterator[Outcome]:
    for turn in sorted((EXAMPLE / "orders").iterdir()):
        for file in turn.glob("*.toml"):
            shutil.copyfile(file, folder.inbox / file.name)
        yield run_season(folder)
