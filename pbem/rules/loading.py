"""Reads a position from a scenario, a save or a report."""

from collections.abc import Mapping
from typing import Any, TypeVar

from pbem.pack.content import Pack
from pbem.reading.document import Document
from pbem.reading.tables import convert
from pbem.rules.position import Position

P = TypeVar("P", bound=Position)


def read_position(kind: type[P], document: Document, pack: Pack) -> P:
    """Checks types and names. The rules' invariants are for the caller to check."""
    lexicon = {
        **pack.lexicon,
        "area": _names(document.get("areas")),
        "player": _names(document.get("players")),
    }
    return convert(kind, {**document.data, "pack": pack}, document.locate, lexicon)


def _names(table: Any) -> Mapping[str, None]:
    return (
        dict.fromkeys(" ".join(name.split()) for name in table) if isinstance(table, dict) else {}
    )
