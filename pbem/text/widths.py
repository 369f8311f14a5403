"""How much room a text takes. A Chinese character is as wide as two Latin letters."""

import re
import textwrap
from unicodedata import east_asian_width

_MAY_BREAK, _MAY_NOT = "\v", "\0"
"""One follows each wide character, to count for its second column."""
_KEPT_TOGETHER = re.compile(f"{_MAY_BREAK}(?=[、。」』》\uff01\uff09\uff0c\uff1a\uff1b\uff1f])")
_OPENING = "「『《\uff08"


def breadth(text: str) -> int:
    return len(text) if text.isascii() else len(text) + sum(map(is_wide, text))


def wrapped(line: str, width: int, indent: str) -> list[str]:
    """Chinese has no spaces, and may break anywhere but beside its punctuation."""
    marked = "".join(
        letter + (_MAY_NOT if letter in _OPENING else _MAY_BREAK) if is_wide(letter) else letter
        for letter in line
    )
    wrapper = textwrap.TextWrapper(
        width, indent, indent, replace_whitespace=False, break_on_hyphens=False
    )
    parts = wrapper.wrap(_KEPT_TOGETHER.sub(_MAY_NOT, marked))
    return [part.replace(_MAY_BREAK, "").replace(_MAY_NOT, "") for part in parts]


def is_wide(letter: str) -> bool:
    return east_asian_width(letter) in "WF"
