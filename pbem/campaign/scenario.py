"""Reads a position that someone has written, to start a game from."""

from pathlib import Path
from typing import Any, NamedTuple

from pbem import formats
from pbem.campaign.scenario_pieces import lay_out
from pbem.campaign.storage.save import lawful
from pbem.pack.fitness import faults_for_play
from pbem.pack.loader import load_pack
from pbem.reading.document import read_document
from pbem.reading.problems import Refusal
from pbem.rules.control import controller
from pbem.rules.loading import read_position
from pbem.rules.position import Position

MOST_BYTES_OF_CODES = 20_000
"""An order file has a limit, and may have to name every area."""


class Scenario(NamedTuple):
    position: Position
    overrides: dict[str, Any]
    """Its `[pack]` table."""


def read_scenario(path: Path, pack_folder: Path) -> Scenario:
    document = read_document(path)
    # A save serves as a scenario too; the new game gets a seed and keys of its own.
    if "format" in document.data:
        document.data = formats.SAVE.read(document.data, path)
    document.take("campaign")
    overrides = document.take("pack")
    if document.get("pack") is not None:
        raise Refusal([document.problem(["pack"], "This should be a table.", "Use --pack DIR.")])
    laid = lay_out(document, pack := load_pack(pack_folder, overrides))
    position = read_position(Position, document, pack)
    for name, player in position.players.items():
        for code in laid.keys() & position.faction(name).home if player.faction else ():
            position.areas[code].home = position.areas[code].home or name
    years = position.rules.years - position.year + 1 if position.rules.events else 0
    if unfit := list(faults_for_play(pack, years, position.areas)):
        load_pack(pack_folder, overrides, lambda _: unfit)  # refuses, naming each file and line
    if position.winner:
        raise Refusal([document.problem(["winner"], "This game is over.", "Take this line out.")])
    if (size := len("".join(position.areas).encode())) > MOST_BYTES_OF_CODES:
        cause = f"The areas' codes take {size:,} bytes; the limit is {MOST_BYTES_OF_CODES:,}."
        raise Refusal([document.problem(["areas"], cause, "Shorten them.")])
    for area in position.areas.values():
        if area.home and position.players[area.home].out:
            area.home = ""
        area.owner = area.owner or controller(position, area, area.home)
    return Scenario(lawful(position, document), overrides.data if overrides else {})
