"""What a pack's things, and the words of orders, are called in each language."""

from collections.abc import Iterator, Mapping
from dataclasses import field
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Annotated, Any

from pbem.reading.document import read_document
from pbem.reading.fields import Distinct, Label, Lexicon, Many, OtherNames, Prose, Reader
from pbem.reading.spelling import fold
from pbem.reading.tables import Table, convert

BUNDLED = Path(__file__).with_name("names")
"""A file to a language. It serves every pack, so a game that began without it gains it too."""

_Wording = Annotated[str, Prose(300)]
Named = tuple[tuple[str, str], ...]
"""The id and the name of each card or area that has a name. Two may share one."""


class Called(Table, frozen=True):
    name: _Wording
    plural: Many[Label] = field(default_factory=list)
    """Of a unit: each form that the language has after the first."""
    measure: Label = ""
    """Of a unit: the word that stands between it and a number."""
    also: Many[Label] = field(default_factory=list)
    """Other words that orders may use."""

    @property
    def spellings(self) -> list[str]:
        counted = [self.measure + self.name] if self.measure else []
        return [self.name, *self.plural, *counted, *self.also]


class _NameAlone(Reader):
    def read(self, value: Any, lexicon: Lexicon) -> Any:
        return value if isinstance(value, dict) else {"name": value}


Entries = Annotated[dict[_Wording, Annotated[Called, _NameAlone()]], Distinct()]
"""By the pack's own wording: an id, a name, or a line of flavour."""


class _File(Table):
    names: Annotated[dict[Label, Entries], Distinct()]


class Names:
    """In one language: those that a pack gives, and else the bundled ones."""

    def __init__(self, tag: str = "", own: Mapping[str, Called] | None = None) -> None:
        self._own = {fold(wording): called for wording, called in (own or {}).items()}
        self._bundled = _bundled(tag)

    def of(self, wording: str, id_: str = "") -> Called | None:
        """A bundled name goes by the wording alone, so it never follows a card that is renamed."""
        key = fold(wording)
        return self._own.get(key) or self._own.get(fold(id_)) or self._bundled.get(key)

    @property
    def entries(self) -> dict[str, Called]:
        return self._bundled | self._own


class AllNames(OtherNames):
    """Orders may use those of any language, so that a change of language spoils none."""

    def __init__(self, own: Mapping[str, Mapping[str, Called]], named: Named) -> None:
        self._own, self._named = own, named

    @lru_cache(maxsize=8)  # noqa: B019  (a pack lives as long as its games)
    def with_areas(self, areas: Named) -> "AllNames":
        return AllNames(self._own, self._named + areas)

    @cached_property
    def by_spelling(self) -> dict[str, list[str]]:
        ids: dict[str, list[str]] = {}
        for id_, name in self._named:
            ids.setdefault(fold(name), []).append(id_)
        found = {name: [*each] for name, each in ids.items()}
        for wording, called in self._entries():
            for spelling in called.spellings:
                found.setdefault(fold(spelling), []).extend(ids.get(wording, [wording]))
        return found

    def _entries(self) -> Iterator[tuple[str, Called]]:
        for tag in dict.fromkeys([*self._own, *_bundled_files()]):
            yield from Names(tag, self._own.get(tag)).entries.items()


def _bundled_files() -> dict[str, Path]:
    return {path.stem: path for path in sorted(BUNDLED.glob("*.toml"))}


@cache
def _bundled(tag: str) -> dict[str, Called]:
    if not (path := _bundled_files().get(tag)):
        return {}
    document = read_document(path)
    entries = convert(_File, document.data, document.locate, {}).names[tag]
    return {fold(wording): called for wording, called in entries.items()}
