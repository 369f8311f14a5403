"""Checks a document against plain dataclasses, and writes dataclasses back as plain data."""

import dataclasses
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import cache, partial
from typing import Any, ClassVar, NamedTuple, TypeVar

from pydantic import ConfigDict, GetCoreSchemaHandler, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails, core_schema
from pydantic_core.core_schema import CoreSchema

from pbem.reading.fields import MOST_KEYS, Lexicon
from pbem.reading.problems import KeyPath, Misread, Problem, Refusal, quoted
from pbem.reading.spelling import meanings, suggestion

T = TypeVar("T")
Locate = Callable[[KeyPath, str, str], Problem]
"""Makes a problem from a key path, a cause and a fix."""

MOST_PROBLEMS = 50
_HYPHENATED = {"rally_support": "rally-support", "acquire_power": "acquire-power"}


def key_of(field: str) -> str:
    """How a field is spelt in a file: `from_` is `from`, and a card's table has the card's name."""
    return _HYPHENATED.get(field, field.removesuffix("_"))


class Stray(NamedTuple):
    """Stands in for the value of a key that its table does not have, and explains why."""

    explain: Callable[[], tuple[str, str]]


class Table:
    """A dataclass that is read from a table. Its keys match in any spelling; no other is let by."""

    __pydantic_config__: ClassVar = ConfigDict(extra="forbid", alias_generator=key_of)

    @classmethod
    def __get_pydantic_core_schema__(cls, kind: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_before_validator_function(cls._respell, handler(kind))

    @classmethod
    def _respell(cls, table: Any) -> Any:
        keys = keys_of(cls)
        if not isinstance(table, dict):
            fix = f"Write a table with keys such as {', '.join(list(keys)[:4])}."
            raise Misread(f"This should be a table, but it is {quoted(table)}.", fix)
        if table.keys() <= keys.keys():
            return table
        if len(table) > MOST_KEYS:
            raise Misread(
                f"There are {len(table):,} keys here.", "Check that it is the right file."
            )
        respelt = {key: value for key, value in table.items() if key in keys}
        for typed in [key for key in table if key not in keys]:
            found = meanings(typed, keys)
            if len(found) == 1 and found[0] not in respelt:
                respelt[found[0]] = table[typed]
            else:
                respelt[typed] = Stray(partial(cls.explain_stray, typed))
        return respelt

    @classmethod
    def explain_stray(cls, typed: str) -> tuple[str, str]:
        """The cause and the fix for a key that does not belong."""
        keys = keys_of(cls)
        if found := meanings(typed, keys):
            return f'"{found[0]}" is here twice, spelt in two ways.', "Keep one of them."
        return f"{quoted(typed)} is not a key that belongs here.", suggestion(typed, keys)


def keys_of(kind: type) -> dict[str, dataclasses.Field[Any]]:
    return _keys_of(kind)


@cache
def _keys_of(kind: Any) -> dict[str, dataclasses.Field[Any]]:
    return {key_of(field.name): field for field in dataclasses.fields(kind)}


@cache
def adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def convert(kind: type[T], data: Mapping[str, Any], locate: Locate, lexicon: Lexicon) -> T:
    """The data as a `kind`, or a refusal that lists everything wrong with it."""
    try:
        converted: T = adapter(kind).validate_python(data, context=lexicon)  # type: ignore[arg-type]
    except ValidationError as failure:
        errors = failure.errors(include_url=False)[: MOST_PROBLEMS + 1]
        raise refusal(locate(_path(error), *_explain(error)) for error in errors) from None
    return converted


def refusal(problems: Iterable[Problem]) -> Refusal:
    """The problems in reading order, and no more of them than anyone would read."""
    found = sorted(dict.fromkeys(problems), key=lambda problem: (problem.file, problem.line))
    if len(found) > MOST_PROBLEMS:
        found[MOST_PROBLEMS:] = [Problem("There are more problems.", "Mend these first.")]
    return Refusal(found)


def _path(error: ErrorDetails) -> KeyPath:
    # pydantic marks a faulty key with "[key]", and the unions here tag their members alike.
    return [step for step in error["loc"] if step not in ("[key]", "[word]", "[table]")]


def _explain(error: ErrorDetails) -> tuple[str, str]:
    if isinstance(error["input"], Stray):
        return error["input"].explain()
    if isinstance(misread := error.get("ctx", {}).get("error"), Misread):
        return misread.cause, misread.fix
    if error["type"] == "missing":
        return "This is missing.", "Add it."
    return f"{quoted(error['input'])} does not fit here.", f"{error['msg']}."


def plain(value: Any) -> Any:
    """Dataclasses as dicts and lists, less the empty and zero values that reading puts back."""
    if isinstance(value, str | int):
        return value
    if isinstance(value, Counter):
        return {key: count for key, count in sorted(value.items()) if count}
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if not isinstance(value, Table):
        return value
    table = {}
    for key, field in keys_of(type(value)).items():
        item = getattr(value, field.name)
        if item is not None and not _goes_without_saying(item := plain(item), field):
            table[key] = item
    return table


def _goes_without_saying(item: Any, field: dataclasses.Field[Any]) -> bool:
    if field.default is dataclasses.MISSING:
        return not item and field.default_factory is not dataclasses.MISSING
    return not item and item == field.default
