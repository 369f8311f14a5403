"""What a player may be called, and the ids under which classes are stored."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

from pbem.reading.problems import quoted
from pbem.reading.spelling import fold

RESERVED = ("me", "all", "wild", "nobody", "public", "moderator")
LONGEST_NAME = 24
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def fault_in_name(name: str, others: Iterable[str]) -> tuple[str, str] | None:
    """The cause and the fix, if the name will not do. It is also a folder's, on any system."""
    letters = [unicodedata.category(letter)[0] in "LMN" or letter in " -_'" for letter in name]
    if not (all(letters) and name[:1].isalnum() and name == name.strip()):
        fix = "Start with a letter, and use letters, digits, spaces, hyphens and apostrophes."
        return f"{quoted(name)} cannot be a player's name.", fix
    if len(name) > LONGEST_NAME:
        return f"{quoted(name)} is too long for a name.", f"Use {LONGEST_NAME} letters at most."
    if fold(name) in RESERVED or _WINDOWS_DEVICE.fullmatch(fold(name)):
        return f"{quoted(name)} is a reserved word.", "Pick another name."
    if fold(name) in map(fold, others):
        return f"Two players are called {quoted(name)}, or nearly.", "Rename one."
    return None


@cache
def hyphenated(name: str) -> str:
    """`BattleBegan` is stored as "battle-began"."""
    return re.sub(r"(?<!^)(?=[A-Z])", "-", name).lower()
