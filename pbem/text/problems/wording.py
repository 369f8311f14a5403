"""The two halves in which every problem is told."""

from typing import NamedTuple


class Wording(NamedTuple):
    cause: str
    fix: str = ""
