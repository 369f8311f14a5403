"""`save.toml`: the whole position after a turn, and the campaign's own secrets."""

from dataclasses import field
from pathlib import Path
from typing import Annotated, NamedTuple

from pbem import __version__
from pbem.pack.content import Pack
from pbem.reading.document import Document, parse_document, read_bytes
from pbem.reading.fields import Keyed, Label, Many, Prose
from pbem.reading.problems import Refusal
from pbem.reading.tables import Table, convert, plain, refusal
from pbem.reading.writing import toml_text
from pbem.rules import invariants
from pbem.rules.loading import read_position
from pbem.rules.position import Position
from pbem.view.view import FORMAT, check_format


class Ledger(Table, frozen=True):
    """What belongs to the campaign rather than to the board."""

    seed: Annotated[str, Prose(64)]
    keys: Keyed[Label, Label] = field(default_factory=dict)
    bots: Many[Label] = field(default_factory=list)
    """The seats that a general plays."""
    version: Label = ""


class Save(NamedTuple):
    position: Position
    ledger: Ledger

    @property
    def seed(self) -> bytes:
        return bytes.fromhex(self.ledger.seed)


def save_text(save: Save) -> str:
    position = plain(save.position)
    del position["pack"]  # the game's pack/ folder has it
    ledger = plain(save.ledger) | {"version": __version__}
    warning = (
        "# Every secret of the game is in this file. Do not edit it, or send it to a player.\n"
    )
    return warning + toml_text({"format": FORMAT, **position, "campaign": ledger})


def read_save(path: Path, pack: Pack) -> Save:
    return parse_save(read_bytes(path), str(path), pack)


def parse_save(raw: bytes, path: str, pack: Pack) -> Save:
    document = parse_document(raw, path)
    if flaws := document.problems + document.repairs:
        raise Refusal.because(
            "This save is damaged.", "Restore it from a copy.", path, flaws[0].line
        )
    check_format(document.data.pop("format", None), document.name)
    if not (table := document.take("campaign")):
        raise Refusal.because("This save is cut short.", "Restore it from a copy.", path)
    ledger = convert(Ledger, table.data, table.problem, {})
    position = lawful(read_position(Position, document, pack), document)
    if len(ledger.seed) != 64 or ledger.seed.strip("0123456789abcdef"):
        raise Refusal([table.problem(["seed"], "The seed is damaged.", "Restore the save.")])
    if ledger.keys.keys() != position.players.keys():
        raise Refusal([table.problem(["keys"], "A key is missing.", "Restore the save.")])
    return Save(position, ledger)


def lawful(position: Position, document: Document) -> Position:
    if problems := [document.problem(*fault) for fault in invariants.faults(position)]:
        raise refusal(problems)
    return position
