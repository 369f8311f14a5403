"""Tells a mistyped order from ordinary words. In doubt it is an order, which must never be lost."""

import re
from collections.abc import Collection

from pbem.reading.spelling import fold

_AREA = r"\b(?:\d[A-Za-z]|[A-Z]{2})\b"
_VALUE = re.compile(rf"""{_AREA}|[\d"{{\[]|^\s*:|\ball\b""")
_MAIL_HEADER = re.compile(r"(?:From|To|Cc|Sent|Date|Subject):")
_ERRAND = re.compile(rf"\b(?:[Tt]o|[Ff]rom|[Aa]t) {_AREA}")
_SETTING = re.compile(r"[a-z][\w.-]*\s*:\s+\S")
# Saying these in a greeting does no harm: the file is checked for them anyway.
_HEADING_KEYS = ("game", "turn", "player", "key")
_EVERYDAY = ("to", "from", "at", "if", "do", "then", "with", "when", "name", *_HEADING_KEYS)


class Prose:
    """`keys` are those that the file may have. With none, only `key: value` is suspect."""

    def __init__(self, keys: Collection[str]) -> None:
        self._keys = set(map(fold, keys))

    def may_be_order(self, line: str, wrapped: bool = False) -> bool:
        """`wrapped` says that the line above was full, so this may be just its last word or two."""
        if not self._keys:
            return bool(_SETTING.match(line))
        key, rest = self._leading_key(line[:200])
        if not key or key in _HEADING_KEYS:
            return False
        if _MAIL_HEADER.match(line):
            return bool(re.fullmatch(rf":\s*{_AREA}\s*", rest))
        is_terse = len(rest.split()) < 2 and key not in _EVERYDAY and not wrapped
        return is_terse or bool(_VALUE.search(rest[:30]))

    def may_be_errand(self, line: str) -> bool:
        """Such as "and send the rest to 3A", as an afterthought."""
        return bool(self._keys and _ERRAND.search(line[:200]))

    def is_decoration(self, line: str) -> bool:
        """Such as "[image: logo]" or "Thanks =)", which only look like TOML."""
        if not self._keys or self._leading_key(line.lstrip("[ "))[0]:
            return False
        if line.startswith("["):
            return not re.fullmatch(r"\[+[a-z_.-]+\]*\s*(#.*)?", line)  # a misspelt heading
        return not re.search(r"\w\w|\d", line.partition("=")[2])

    def _leading_key(self, line: str) -> tuple[str, str]:
        """The longest key that the line's first words spell, and what follows it."""
        ends = [word.end() for word in re.finditer(r"[^\W_]+", line)][:4]
        for end in reversed(ends):
            if (key := fold(line[:end])) in self._keys:
                return key, line[end:]
        return "", line
