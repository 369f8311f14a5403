r"""Reads "C:\tools\bw.exe" as it was typed. TOML would find a tab and a backspace in it."""

import re
from collections.abc import Collection

from pbem.reading.spelling import meanings
from pbem.reading.tokens import tokens

_MEANT_AS_ESCAPE = re.compile(r'\\(?:[\\"]|u[0-9A-Fa-f]{4}|U[0-9A-Fa-f]{8}|[ \t]*\n)')
_DRIVE = re.compile(r'\b[A-Za-z]:\\(?![\\"])')
_OPEN_AT_A_BACKSLASH = re.compile(r'("(?:\\.|[^"\\])*\\)("[ \t]*(?:#[^"]*)?)')
_CURLY = re.compile(r'(?m)^([^\n=#]+=[ \t]*)[“”„](?=.*\\)([^\n“”"]*)[“”]')
_ALL_BUT_QUOTE_AND_FOLD = re.compile(r'\\(?!"|[ \t]*\n)')


def with_paths_as_typed(text: str, keys: Collection[str]) -> str:
    """The text with backslashes doubled, in those of these keys' values that are not escaped."""
    text = _CURLY.sub(r'\1"\2"', text)
    pieces, key, end = [], "", 0
    for kind, piece, _ in tokens(text):
        start = text.index(piece, end)
        is_value = key.endswith(("=", ":")) and piece.startswith('"')
        is_path = is_value and meanings(key[:-1].strip("\"'"), keys)
        pieces += [text[end:start], _doubled(piece) if is_path else piece]
        key = key + piece if kind in ("word", "string") or piece == "=" else ""
        end = start + len(piece)
    return "".join(pieces) + text[end:]


def _doubled(string: str) -> str:
    if folder := _OPEN_AT_A_BACKSLASH.fullmatch(string):
        return folder[1].replace("\\", "\\\\") + folder[2]
    if _DRIVE.search(string) or "\\" in _MEANT_AS_ESCAPE.sub("", string):
        return _ALL_BUT_QUOTE_AND_FOLD.sub(r"\\\\", string)
    return string
