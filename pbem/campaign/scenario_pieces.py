"""A scenario may name the pack's tiles and home realms, in place of listing every area."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from pbem.pack.content import City, Land, Pack
from pbem.reading.document import Document
from pbem.reading.fields import Many
from pbem.reading.problems import KeyPath, Misread, Problem, Refusal
from pbem.reading.spelling import meanings, resolve
from pbem.reading.tables import convert, plain
from pbem.rules.laying import Lands, Laying, area_of, laid

_KEY = "piece"


def lay_out(document: Document, pack: Pack) -> Lands:
    """Turns each `[[piece]]` into areas. What `[areas]` says of one is laid over it, key by key."""
    if not (found := meanings(_KEY, document.data)):
        return {}
    lands = _lands(document, document.data.pop(found[0]), pack)
    key = (meanings("areas", document.data) or ["areas"])[0]
    typed = document.data.setdefault(key, {})
    if not isinstance(typed, dict):
        return lands  # reading the position will say so
    tables = {c: typed.pop((meanings(c, typed, plurals=False) or [c])[0], {}) for c in lands}
    cities = _cities(document, tables, lands, pack)
    for code, table in tables.items():
        if isinstance(table, dict):
            printed = plain(area_of(lands[code], cities.get(code)))
            tables[code] = {k: v for k, v in printed.items() if not meanings(k, table)} | table
    document.data[key] = tables | typed
    return lands


def _lands(document: Document, pieces: Any, pack: Pack) -> dict[str, Land]:
    def locate(path: KeyPath, found: Problem) -> Problem:
        return document.locate([_KEY, *path], found)

    every = [*pack.tiles.values(), *(faction.home for faction in pack.factions.values())]
    piece_of, lands = {code: piece for piece in every for code in piece}, dict[str, Land]()
    for number, way in enumerate(convert(Many[Laying], pieces, locate, {})):
        path: KeyPath = [_KEY, number]
        with _reading(document, [*path, "lay"]):
            code = resolve(way.lay, piece_of, "area", plurals=False)
        if code in lands:
            raise Refusal(
                [document.problem([*path, "lay"], "This is laid already.", "Lay it once.")]
            )
        if lands and not (way.side and way.of):
            fix = 'Add a `side`, such as "ne", and in `of` an area that is laid above.'
            raise Refusal([document.problem(path, "This does not say where it goes.", fix)])
        with _reading(document, [*path, "of"]):
            of = way.of and resolve(way.of, lands, "area", plurals=False)
        added = laid(piece_of[code], replace(way, lay=code, of=of), lands)
        places = {land.hex for land in added.values()}
        if covered := [other for other, land in lands.items() if land.hex in places]:
            cause = f"This would cover {covered[0]}."
            raise Refusal([document.problem(path, cause, "Check its `side` and `rotation`.")])
        lands |= added
    return lands


def _cities(
    document: Document, tables: dict[str, Any], lands: Lands, pack: Pack
) -> dict[str, City]:
    """One may be named by its id. The other city areas get the rest, in the pack's order."""
    named = {}
    for code, table in tables.items():
        for key in meanings("city", table) if isinstance(table, dict) else ():
            if isinstance(table[key], str):
                with _reading(document, ["areas", code, key]):
                    named[code] = resolve(table.pop(key), pack.cities, "city", plurals=False)
    rest = (name for name in pack.cities if name not in named.values())
    sites = [code for code, land in lands.items() if land.city and code not in named]
    return {
        code: pack.cities[name] for code, name in (*named.items(), *zip(sites, rest, strict=False))
    }


@contextmanager
def _reading(document: Document, path: KeyPath) -> Iterator[None]:
    try:
        yield
    except Misread as misread:
        raise Refusal([document.locate(path, misread.problem)]) from None
