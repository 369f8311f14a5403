"""The map's labels: how long one may be, and which letters the bundled font has."""

import re

from pbem.text.widths import breadth

BEYOND_OUR_FONT = re.compile(r"[^\0-\u017f\u0386-\u0513\u2010-\u2026]")
"""It has Latin, Greek and Cyrillic, which a PNG can so show on a machine with no fonts."""
_WIDEST = 20


def is_in_our_font(text: str) -> bool:
    return not BEYOND_OUR_FONT.search(text)


def fitted(label: str) -> str:
    if breadth(label) <= _WIDEST:
        return label
    longest = max(size for size in range(_WIDEST) if breadth(label[:size]) < _WIDEST)
    return f"{label[:longest]}…"
