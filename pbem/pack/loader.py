"""Reads a pack from the TOML files of a folder."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial, reduce
from pathlib import Path
from typing import Any

from pbem.pack.content import Pack
from pbem.pack.effects import VERBS
from pbem.pack.ids import ids_in
from pbem.pack.soundness import faults
from pbem.reading.document import Document, parse_document, read_bytes, sound
from pbem.reading.problems import Fault, KeyPath, Problem, Refusal, in_english
from pbem.reading.spelling import meanings
from pbem.reading.tables import Locate, convert, keys_of, refusal
from pbem.reading.writing import toml_text

STANDARD = Path(__file__).parent / "standard"
MOST_FILES = 50

Files = tuple[tuple[str, bytes], ...]
_loaded: dict[Files, Pack] = {}
"""Most games have a copy of the same pack, and one process may open many."""

Demands = Callable[[Pack], Iterable[Fault]]
"""Finds what a particular game needs and the pack lacks."""

# An override changes single keys of these. Any other entry, such as a card, is replaced whole.
_MERGED_DEEPLY = ("factions", "units", "names")


def pack_files(folder: Path) -> dict[str, bytes]:
    """A pack's files, by name."""
    paths = sorted(folder.iterdir()) if folder.is_dir() else []
    paths = [path for path in paths if path.suffix.lower() == ".toml" and path.name[0] != "."]
    if not 1 <= len(paths) <= MOST_FILES:
        cause = f"A pack is a folder of 1 to {MOST_FILES} .toml files, and this has {len(paths)}."
        raise Refusal.because(cause, "Check the folder's name.", folder)
    return {path.name: read_bytes(path) for path in paths}


def with_overrides(files: dict[str, bytes], table: Mapping[str, Any]) -> dict[str, bytes]:
    """The files, and one more that lays a scenario's `[pack]` table over them all."""
    number = sum(map(_is_override, files)) + 1
    added = {f"overrides-{number:02}.toml": toml_text(table).lstrip().encode()} if table else {}
    return files | added


def _is_override(name: str) -> bool:
    return bool(re.fullmatch(r"overrides-\d\d\.toml", name))


def load_pack(
    folder: Path, overrides: Document | None = None, demands: Demands = lambda _: ()
) -> Pack:
    """The pack in a folder, under a scenario's `[pack]` table if one is given."""
    files = tuple(pack_files(folder).items())
    known = None if overrides else _loaded.get(files)
    if known and not any(demands(known)):
        return known
    documents = _parsed(folder, files)
    sources = [*documents, overrides] if overrides else documents
    data = reduce(_merged, (document.data for document in sources), dict[str, Any]())
    pack = read_pack(data, partial(_locate, sources), demands)
    if not overrides:
        _loaded[files] = pack
    return pack


def _parsed(folder: Path, files: Files) -> list[Document]:
    """Overrides come last, and only they may repeat what another file has."""
    documents, problems = [], []
    data: dict[str, Any] = {}
    for name, raw in sorted(files, key=lambda file: _is_override(file[0])):
        try:
            documents.append(document := sound(parse_document(raw, str(folder / name))))
        except Refusal as refused:
            problems += refused.problems
            continue
        problems += [] if _is_override(name) else _repeats(data, document)
        data = _merged(data, document.data)
    if problems:
        raise refusal(problems)
    return documents


def read_pack(data: Mapping[str, Any], locate: Locate, demands: Demands = lambda _: ()) -> Pack:
    lexicon = {
        "unit": ids_in(data.get("units")),
        "faction": ids_in(data.get("factions")),
        "effect": list(VERBS),
    }
    pack = convert(Pack, data, locate, lexicon)
    found = (*faults(pack), *demands(pack))
    if problems := [locate(path, in_english(cause, fix)) for path, cause, fix in found]:
        raise refusal(problems)
    return pack


def _keys(table: object) -> list[str]:
    return list(table) if isinstance(table, dict) else []


def _section(typed: str) -> str:
    return (meanings(typed, keys_of(Pack)) or [typed])[0]


def _repeats(data: Mapping[str, Any], document: Document) -> list[Problem]:
    cause, fix = "Another file of the pack has this too.", "Keep one of the two."
    return [
        document.problem([section, name], cause, fix)
        for section, table in document.data.items()
        for name in _keys(table)
        if name in _keys(data.get(_section(section)))
    ] + [
        document.problem([section], cause, fix)
        for section, table in document.data.items()
        if not isinstance(table, dict) and _section(section) in data
    ]


def _merged(data: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    result = dict(data)
    for typed, table in over.items():
        section = _section(typed)
        result[section] = _laid_over(
            data.get(section), table, 3 if section in _MERGED_DEEPLY else 1
        )
    return result


def _laid_over(base: Any, over: Any, depth: int) -> Any:
    if not (depth and isinstance(base, dict) and isinstance(over, dict)):
        return over
    return base | {key: _laid_over(base.get(key), item, depth - 1) for key, item in over.items()}


def _locate(documents: Sequence[Document], path: KeyPath, problem: Problem) -> Problem:
    """Blames the last file that has the most of the path."""
    source = max(reversed(documents), key=lambda document: document.depth_of(path))
    return source.locate(path, problem)
