"""Tells the lines of a mail that its author typed from those that they quoted."""

import re
import unicodedata
from typing import NamedTuple

STATEMENT = re.compile(r"\s*+(?:\[\[?[\w. -]{1,40}\]|([\w.\"-]{1,80}+)\s*+=)")
"""A table's header, or else a key, which is the first group."""

_MARKS = re.compile(r"(?:[ \t]*+>){1,99}+ ?")
# Outlook, Yahoo and others quote a mail with no marks, below a divider, headers or an attribution.
_DIVIDER = re.compile(
    r"(?i)\s*+(?:-{2,}+ ?(?:original|forwarded|ursprüngliche|message d|原始)"
    r"|\*?(?:from|von|de|寄件者|发件人|差出人) ?:\*? .*(?:@|<))"
)
_HEADER = re.compile(r"\s*+\*?\w{1,15}+ ?:\*? ?\S")
_RULE = re.compile(r"\s*+_{20,}+\s*+$")
_ATTRIBUTION = re.compile(r"(?=.*@)(?=.*(?:\d|wrote)).*:\s*+$")


class Line(NamedTuple):
    depth: int
    """How often it has been quoted."""
    text: str

    def is_like(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(unicodedata.normalize("NFKC", self.text[:200]))


def lines_of(body: str) -> list[Line]:
    texts = body.split("\n")
    lines, floor, in_text = [], 0, False
    for number, text in enumerate(texts):
        if marks := None if in_text else _MARKS.match(text):
            lines.append(Line(floor + marks[0].count(">"), text[marks.end() :]))
            continue
        if in_text or Line(0, text).is_like(STATEMENT):
            in_text ^= (text.count('"""') + text.count("'''")) % 2 == 1  # a > there is the player's
        elif text:
            following = next(filter(str.strip, texts[number + 1 : number + 6]), "")
            floor += _begins_a_quotation(Line(0, text), Line(0, following))
        lines.append(Line(floor, text))
    return lines


def _begins_a_quotation(line: Line, following: Line) -> bool:
    if line.is_like(_DIVIDER):
        return True
    if line.is_like(_RULE) or ("@" in line.text and line.is_like(_HEADER)):
        return bool(following.is_like(_HEADER))
    is_comment = line.text.lstrip().startswith("#")
    return bool(line.is_like(_ATTRIBUTION)) and not (
        is_comment or following.is_like(_MARKS) or following.is_like(STATEMENT)
    )
