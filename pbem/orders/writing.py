"""Writes orders as a player would type them."""

import textwrap
from collections.abc import Container, Iterator
from typing import Any

from pbem.orders.model import OF_THE_CARD, SECOND_CARD
from pbem.reading.problems import printable
from pbem.reading.writing import inline, toml_key

Table = dict[str, Any]
WHY = ""
"""In any table, the key of the reason for it. It becomes a comment. No name can be empty."""


def bare(value: Any) -> Any:
    """Without the reasons."""
    if isinstance(value, dict):
        return {key: bare(item) for key, item in value.items() if key != WHY}
    return list(map(bare, value)) if isinstance(value, list) else value


def reasoned(value: Any, key: str = "") -> Iterator[tuple[str, Table]]:
    """Each table that has a reason, with the key that it stands under."""
    if isinstance(value, dict):
        if value.get(WHY):
            yield key, value
        for inner, item in value.items():
            yield from reasoned(item, inner)
    for item in value if isinstance(value, list) else ():
        yield from reasoned(item, key)


def order_file(orders: Table) -> str:
    headed = [key for key, value in orders.items() if isinstance(value, dict | list)]
    return "\n".join(_with_headings(orders, headed, "")) + "\n"


def _with_headings(outer: Table, headed: Container[str], under: str) -> list[str]:
    lines = _lines({key: value for key, value in outer.items() if key not in headed})
    for key, value in ((key, value) for key, value in outer.items() if key in headed):
        heading = f"[[{under}{key}]]" if isinstance(value, list) else f"[{under}{key}]"
        for table in value if isinstance(value, list) else filter(None, [value]):
            inner = OF_THE_CARD if key == SECOND_CARD else ()
            lines += ["", heading, *_with_headings(table, inner, f"{key}.")]
    return lines


def _lines(table: Table) -> list[str]:
    lines = [f"# {line}" for line in textwrap.wrap(printable(table.get(WHY, "")), 66)]
    for key, value in table.items():
        if key in ("from", "leave", "if", "take", "place", "collect", "parley_per"):
            lines += [f"{key}.{toml_key(inner)} = {inline(item)}" for inner, item in value.items()]
        elif key != WHY:
            lines.append(f"{toml_key(key)} = {inline(bare(value))}")
    return lines
