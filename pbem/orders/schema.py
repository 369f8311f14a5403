"""A JSON Schema of the order file, for editors. It describes the plain spelling only."""

from typing import Any

from pydantic import TypeAdapter

from pbem.orders.model import Orders


def order_schema() -> dict[str, Any]:
    heading = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "pbem orders",
        "description": "One player's orders for one season.",
    }
    schema: dict[str, Any] = _for_toml(TypeAdapter(Orders).json_schema())
    return heading | schema


def _for_toml(schema: Any) -> Any:
    """TOML has no null; and pydantic's titles and descriptions are about the code."""
    if isinstance(schema, list):
        return [_for_toml(item) for item in schema if item != {"type": "null"}]
    if not isinstance(schema, dict):
        return schema
    # A property may itself be called "title", but then its value is a schema.
    noise = [k for k in ("title", "description", "default") if not isinstance(schema.get(k), dict)]
    return {key: _for_toml(value) for key, value in schema.items() if key not in noise}
