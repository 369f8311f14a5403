"""Splits TOML, or something near it, into tokens. tomllib keeps no line numbers; these do."""

import re
from collections.abc import Iterator
from typing import NamedTuple

MOST_DEPTH = 12

# Every alternative that opens a string also ends at the end of its line or of the file, so that
# no stretch of text is scanned twice.
_STRINGS_AND_COMMENTS = r"""
      (?P<block>  \"\"\" (?:\\.?|[^\\])*? (?:"{3,5}|\Z) | '{3} .*? (?:'{3,5}|\Z) )
    | (?P<string> " (?:\\[^\n]?|[^"\\\n])* "? | ' [^'\n]* '? )
    | (?P<comment> \# [^\n]* )
"""
_THE_REST = r"""
    | (?P<newline> \n )
    | (?P<space>  [ \t]+ )
    | (?P<mark>   [\[\]{}=,.] )
    | (?P<word>   [^ \t\n\[\]{}=,.\#"']+ )
"""
_FLAGS = re.VERBOSE | re.DOTALL


class Token(NamedTuple):
    kind: str
    text: str
    line: int


def tokens(text: str) -> Iterator[Token]:
    """Every token but spaces and comments."""
    line = 1
    for found in re.finditer(_STRINGS_AND_COMMENTS + _THE_REST, text, _FLAGS):
        kind, piece = str(found.lastgroup), found.group()
        if kind not in ("space", "comment"):
            yield Token(kind, piece, line)
        line += piece.count("\n")


def has_huge_number(text: str) -> bool:
    """Python reads a hexadecimal number of any length, and then refuses to print it."""
    return bool(re.search(r"0[xob]\w{199}", text)) and any(
        kind == "word" and len(word) > 200 and word[0] == "0" for kind, word, _ in tokens(text)
    )


def line_too_deep(text: str) -> int:
    """The first line on which brackets or dotted keys nest too deep, or 0."""
    if _is_plainly_shallow(text):
        return 0
    depth = dots = 0
    for kind, piece, line in tokens(text):
        if piece == ".":
            dots += 1
        elif kind in ("mark", "newline"):
            dots = 0
            depth = max(0, depth + (piece in "[{") - (piece in "]}"))
        if max(depth, dots) > MOST_DEPTH:
            return line
    return 0


def _is_plainly_shallow(text: str) -> bool:
    """Settles an ordinary file without a loop over its tokens."""
    code = re.sub(rf"""(?=["'\#])(?:{_STRINGS_AND_COMMENTS})""", "", text, flags=_FLAGS)
    if re.search(rf"(?:\.[^\n\[\]{{}}=,.]*+){{{MOST_DEPTH + 1}}}", code):
        return False
    brackets = re.sub(r"[^][{}]+", "", code).translate(str.maketrans("{}", "[]"))
    for _ in range(MOST_DEPTH):
        brackets = brackets.replace("[]", "")
    return not brackets
