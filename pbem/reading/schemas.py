"""Builds pydantic's validators from annotations.

`TypeAdapter` would do this too, but its generality costs a third of a command's time. This knows
only the few kinds of annotation that files are made of, and calls the same hooks.
"""

from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic_core import SchemaValidator, core_schema
from pydantic_core.core_schema import CoreSchema


@cache
def validator(kind: Any) -> SchemaValidator:
    return SchemaValidator(schema_of(kind))


@cache
def schema_of(kind: Any) -> CoreSchema:
    origin, parts = get_origin(kind), get_args(kind)
    schema: CoreSchema
    if origin is Annotated:
        schema = _annotated(parts[0], parts[1:])
    elif origin in (Union, UnionType) and parts[1:] == (NoneType,):
        schema = core_schema.nullable_schema(schema_of(parts[0]))
    elif origin is Literal:
        schema = core_schema.literal_schema(list(parts))
    elif origin is list:
        schema = core_schema.list_schema(schema_of(parts[0]))
    elif origin is tuple:
        schema = core_schema.tuple_schema([schema_of(part) for part in parts])
    elif kind in (str, bool):
        schema = core_schema.str_schema() if kind is str else core_schema.bool_schema()
    else:
        schema = kind.core_schema()
    return schema


def _annotated(kind: Any, notes: tuple[Any, ...]) -> CoreSchema:
    """A value must satisfy every note. The last is the most particular, so it speaks first."""
    handler = _Handler(notes[:-1])
    schema: CoreSchema = notes[-1].__get_pydantic_core_schema__(kind, handler)
    if handler.notes:  # the last made a schema of its own, and so left the others out
        return core_schema.chain_schema([schema, handler(kind)])
    return schema


class _Handler:
    def __init__(self, notes: tuple[Any, ...]) -> None:
        self.notes = notes
        """Those that have yet to be applied."""

    def __call__(self, kind: Any, /) -> CoreSchema:
        notes, self.notes = self.notes, ()
        return _annotated(kind, notes) if notes else schema_of(kind)

    def generate_schema(self, kind: Any, /) -> CoreSchema:
        return schema_of(kind)
