"""Reads a position from a scenario, a save or a report."""

from typing import TypeVar

from pbem.pack.content import Pack
from pbem.pack.ids import ids_in
from pbem.reading.document import Document
from pbem.reading.tables import convert
from pbem.rules.position import Position

P = TypeVar("P", bound=Position)


def read_position(kind: type[P], document: Document, pack: Pack) -> P:
    """Checks types and names. The rules' invariants are for the caller to check."""
    lexicon = {
        **pack.lexicon,
        "area": dict.fromkeys(ids_in(document.get("areas"))),
        "player": dict.fromkeys(ids_in(document.get("players"))),
    }
    return convert(kind, {**document.data, "pack": pack}, document.locate, lexicon)
