"""Writes TOML that people will read."""

import re
from collections.abc import Mapping
from typing import Any

import tomli_w

_SIMPLE = re.compile(r"[A-Za-z0-9_-]+").fullmatch


def toml_key(key: str) -> str:
    return key if _SIMPLE(key) else inline(key)


def inline(value: Any) -> str:
    """One value on one line."""
    if type(value) is int:
        return str(value)
    if type(value) is str and _SIMPLE(value):
        return f'"{value}"'
    if isinstance(value, Mapping):
        pairs = ", ".join(f"{toml_key(key)} = {inline(item)}" for key, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(inline, value))}]"
    return tomli_w.dumps({"k": value}).removeprefix("k = ").rstrip("\n")


def toml_text(data: Mapping[str, Any], _under: str = "") -> str:
    """The shape of the documented examples: a header for each area or player, a line to a key.

    tomli_w alone would give each list item a line, and each small table a header.
    """
    tables = {key: value for key, value in data.items() if _has_header(value, _under)}
    lines = [f"{toml_key(key)} = {inline(data[key])}\n" for key in data if key not in tables]
    if _under and (lines or not tables):
        lines.insert(0, f"\n[{_under[:-1]}]\n")
    lines += [toml_text(table, f"{_under}{toml_key(key)}.") for key, table in tables.items()]
    return "".join(lines)


def _has_header(value: Any, under: str) -> bool:
    return isinstance(value, Mapping) and under.count(".") < 2
