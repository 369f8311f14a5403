"""Writes orders as a player would type them."""

import textwrap
from typing import Any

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


def order_file(orders: Table) -> str:
    tables = {key: value for key, value in orders.items() if isinstance(value, dict | list)}
    lines = _lines({key: value for key, value in orders.items() if key not in tables})
    for key, value in tables.items():
        for table in value if isinstance(value, list) else filter(None, [value]):
            lines += ["", f"[[{key}]]" if isinstance(value, list) else f"[{key}]", *_lines(table)]
    return "\n".join(lines) + "\n"


def _lines(table: Table) -> list[str]:
    lines = [f"# {line}" for line in textwrap.wrap(printable(table.get(WHY, "")), 66)]
    for key, value in table.items():
        if key in ("from", "leave", "if", "take", "place", "collect"):
            lines += [f"{key}.{toml_key(inner)} = {inline(item)}" for inner, item in value.items()]
        elif key != WHY:
            lines.append(f"{toml_key(key)} = {inline(bare(value))}")
    return lines
