"""The tables and keys that a file may have, by which a loosely typed line is known for one."""

import re
from functools import cache, lru_cache

from pbem.reading.mending.statements import LOOKS_LIKE_TOML
from pbem.reading.spelling import meanings
from pbem.reading.tables import keys_of, tables_in

_WITH_COLON = re.compile(r"([\w -]{1,30})(\.[^\s:]{1,40})?[ \t]*:[ \t]*\S")
_HEADING = re.compile(r"\[+([^\]#]{1,60})(\]*)\s*(.?)")
# These also begin the headers of a mail, and the lines of a signature.
_EVERYDAY = {"to", "from", "at", "do", "if", "then", "with", "when", "name", "text", "title"}
_EVERYDAY |= {"place", "game", "turn", "player", "key"}
# These keys take one word, so with several after the colon the line is a sentence.
_OPENS_A_SENTENCE = re.compile(r"(?i)(?:questions?|wait)[ \t]*:[ \t]*+[^\s#]++[ \t]++[^\s#]")


class Outline:
    """Without a root, as for a moderator's files, only what looks like TOML is a statement."""

    def __init__(self, root: type | None = None) -> None:
        self.tables: dict[str, list[str]] = {}
        self.lists: set[str] = set()
        if root:
            self._add("", root)
        self.keys = frozenset(key for keys in self.tables.values() for key in keys)

    def _add(self, name: str, table: type) -> None:
        self.tables[name] = list(keys_of(table))
        for key, (heading, inner) in tables_in(table).items():
            self._add(path := f"{name}.{key}".lstrip("."), inner)
            if heading.startswith("[["):
                self.lists.add(path)

    def key_named(self, typed: str) -> str:
        return _meant(typed.strip()[:60], self.keys)

    def table_named(self, line: str) -> str:
        """The table that a heading opens, however it is spelt. Empty if the line opens none."""
        if not (found := _HEADING.match(line)) or found[3] not in ("", "#"):
            return ""
        path = ".".join(map(self.key_named, found[1].split(".")))
        return path if path in self.tables or path in self.keys else ""

    def is_statement(self, line: str, open_keys: frozenset[str] = frozenset()) -> bool:
        """`open_keys` are those that the table above the line has yet to be given."""
        if LOOKS_LIKE_TOML.match(line):
            return not self._is_decoration(line)
        if not (found := _WITH_COLON.match(line)) or not (key := self.key_named(found[1])):
            return False
        if _OPENS_A_SENTENCE.match(line):
            return False
        return bool(found[2]) or key not in _EVERYDAY or key in open_keys - {"from"}

    def _is_decoration(self, line: str) -> bool:
        """Such as "[image: logo]" or "Thanks =)", which only look like TOML."""
        if not self.keys:
            return False
        if heading := _HEADING.match(line):
            is_misspelt = re.fullmatch(r"\[+[a-z_.-]+\]*\s*(#.*)?", line)
            return not (is_misspelt or self.key_named(heading[1].partition(".")[0]))
        key, _, value = line.partition("=")
        return not (self.key_named(key.partition(".")[0]) or re.search(r"""\w\w|[\d\[{"]""", value))


@cache
def outline_of(root: type | None) -> Outline:
    return Outline(root)


@lru_cache(maxsize=1024)
def _meant(typed: str, keys: frozenset[str]) -> str:
    return min(meanings(typed, keys), default="")
