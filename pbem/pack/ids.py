"""The few ids that a pack cannot use. Any other may stand in any number of tables."""

from collections.abc import Iterator

from pbem.pack.content import DECKS, Pack
from pbem.pack.terms import NEUTRAL
from pbem.reading.problems import Fault, KeyPath, printable, quoted
from pbem.reading.spelling import fold

_RENAME = "Give it another id."


def ids_in(table: object) -> list[str]:
    """The keys of a table that has yet to be read, as they will be once it is."""
    return [printable(" ".join(key.split())) for key in table] if isinstance(table, dict) else []


def id_faults(pack: Pack) -> Iterator[Fault]:
    for word in ("influence", "tactics"):
        if word in pack.units:
            yield ["units", word], f'On a track, "{word}" does not mean a unit.', _RENAME
    if NEUTRAL in pack.factions:
        yield ["factions", NEUTRAL], f'As a side, "{NEUTRAL}" does not mean a faction.', _RENAME
    for path in _unnamed(pack):
        yield path, "An id cannot be empty.", _RENAME
    yield from _area_codes(pack)


def _unnamed(pack: Pack) -> Iterator[KeyPath]:
    for table in ("units", "factions", "titles", *DECKS):
        if "" in getattr(pack, table):
            yield [table, ""]
    for name, card in pack.seasons.items():
        if "" in card.choices:
            yield ["seasons", name, "choices", ""]


def _area_codes(pack: Pack) -> Iterator[Fault]:
    """Any two may come to lie on one map, where they must differ by more than spelling."""
    seen: dict[str, str] = {}
    for path in pack.area_paths:
        code = path[-1]
        if not fold(code):
            yield path, "A code needs a letter or a digit.", _RENAME
        elif (other := seen.setdefault(fold(code), code)) != code:
            yield path, f"Orders could not tell this code from {quoted(other)}.", _RENAME
