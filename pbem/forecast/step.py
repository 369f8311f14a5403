"""One item of a forecast."""

from dataclasses import dataclass, field
from typing import Any


@dataclass
class Step:
    text: str
    details: list[str] = field(default_factory=list)
    figures: dict[str, Any] = field(default_factory=dict)
    """For programs: of a march, its `march` number, `to`, `happens`, `units`, and any odds."""
    stakes: list[str] = field(default_factory=list)
    """The details that even a summary must give: what a parley costs, and who is fought."""
