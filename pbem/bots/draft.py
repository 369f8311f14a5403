"""Orders that a bot has drawn up, with its reasons."""

from dataclasses import dataclass, field

from pbem.orders.writing import Table
from pbem.text.bot_reasons import NOTHING_BETTER


@dataclass
class Scheme:
    """What one order card would be worth if it were played now, in hundredths of a plain unit."""

    value: float = 0
    why: str = field(default_factory=lambda: NOTHING_BETTER())
    tables: Table = field(default_factory=dict)
