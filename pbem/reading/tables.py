"""Checks a document against plain dataclasses, and writes dataclasses back as plain data."""

import dataclasses
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache
from typing import (
    Any,
    ClassVar,
    NamedTuple,
    TypeVar,
    cast,
    dataclass_transform,
    get_args,
    get_origin,
)

from pydantic_core import ErrorDetails, ValidationError, core_schema
from pydantic_core.core_schema import CoreSchema

from pbem.reading.fields import MOST_KEYS, Lexicon
from pbem.reading.problems import (
    MOST_PROBLEMS,
    KeyPath,
    Misread,
    Problem,
    Refusal,
    glimpse,
    in_order,
    problem,
    shortened,
)
from pbem.reading.schemas import schema_of, validator
from pbem.reading.spelling import meanings, suggestion

T = TypeVar("T")
Locate = Callable[[KeyPath, Problem], Problem]
"""Gives a problem the file, line and key of a path."""

_ATOMS = frozenset({str, int, bool, type(None)})
"""Most values are these, and to pass them by saves a call for each."""
_HYPHENATED = {
    name: name.replace("_", "-")
    for name in ("rally_support", "acquire_power", "this_season", "second_card")
}
_UNCHANGING = frozenset({str, int, bool, tuple, type(None)})
_new: Callable[[type], Any] = dict.__new__
_fill: Callable[[Any, Any], None] = dict.update


def key_of(field: str) -> str:
    """How a field is spelt in a file: `from_` is `from`, and a card's table has the card's name."""
    return _HYPHENATED.get(field, field.removesuffix("_"))


class Stray(NamedTuple):
    """Stands in for the value of a key that its table does not have."""

    table: type
    typed: str


@dataclass_transform(field_specifiers=(dataclasses.field,))
class Table:
    """A dataclass that is read from a table. Its keys match in any spelling; no other is let by."""

    __pydantic_config__: ClassVar = {"extra": "forbid", "alias_generator": key_of}
    is_frozen: ClassVar[bool]

    def __init_subclass__(cls, kw_only: bool = False, frozen: bool = False) -> None:
        """Each method that `dataclass` writes slows every start-up, so the tables share theirs.

        For the same reason `frozen` is enforced by mypy alone.
        """
        cls.is_frozen = frozen
        cls.__doc__ = cls.__doc__ or cls.__name__  # or `dataclass` would work one out
        dataclasses.dataclass(cls, eq=False, repr=False, kw_only=kw_only)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and _values(other) == _values(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({plain(self)})"

    @classmethod
    def core_schema(cls) -> CoreSchema:
        fields = {
            field.name: core_schema.typed_dict_field(
                schema_of(cast(Any, field.type)),
                required=field.default is field.default_factory,  # both are MISSING
                validation_alias=key,
            )
            for key, field in keys_of(cls).items()
        }
        table = core_schema.typed_dict_schema(fields, extra_behavior="forbid")
        built = core_schema.no_info_after_validator_function(lambda read: cls(**read), table)
        return core_schema.no_info_before_validator_function(cls._respell, built)

    @classmethod
    def _respell(cls, table: Any) -> Any:
        keys = keys_of(cls)
        if not isinstance(table, dict):
            raise Misread("not-a-table", found=glimpse(table), keys=list(keys)[:4])
        if table.keys() <= keys.keys():
            return table
        if len(table) > MOST_KEYS:
            raise Misread("too-many-keys", count=len(table))
        respelt = {key: value for key, value in table.items() if key in keys}
        for typed in [key for key in table if key not in keys]:
            found = meanings(typed, keys)
            if len(found) == 1 and found[0] not in respelt:
                respelt[found[0]] = table[typed]
            elif len(found) == 1 and _are_apart(respelt[found[0]], table[typed]):
                respelt[found[0]] = respelt[found[0]] | table[typed]
            else:
                respelt[typed] = Stray(cls, typed)
        return respelt


def _values(table: object) -> list[Any]:
    return [getattr(table, field.name) for field in keys_of(type(table)).values()]


def _are_apart(one: Any, other: Any) -> bool:
    """As `from.HA` and `From.HB` are, which a phone's capital has made two tables."""
    return isinstance(one, dict) and isinstance(other, dict) and one.keys().isdisjoint(other)


def keys_of(kind: type) -> dict[str, dataclasses.Field[Any]]:
    return _keys_of(kind)


@cache
def _keys_of(kind: Any) -> dict[str, dataclasses.Field[Any]]:
    return {key_of(field.name): field for field in dataclasses.fields(kind)}


def convert(kind: type[T], data: Mapping[str, Any], locate: Locate, lexicon: Lexicon) -> T:
    """The data as a `kind`, or a refusal that lists everything wrong with it."""
    try:
        converted: T = validator(kind).validate_python(data, context=lexicon)  # type: ignore[arg-type]
    except ValidationError as failure:
        errors = failure.errors(include_url=False)[: MOST_PROBLEMS + 1]
        raise refusal(locate(_path(error), _explain(error, kind)) for error in errors) from None
    return converted


def refusal(problems: Iterable[Problem]) -> Refusal:
    return Refusal(in_order(problems))


def _path(error: ErrorDetails) -> KeyPath:
    # pydantic marks a faulty key with "[key]", and the unions here tag their members alike.
    return [step for step in error["loc"] if step not in ("[key]", "[word]", "[table]")]


def _explain(error: ErrorDetails, root: type) -> Problem:
    value, context = error["input"], error.get("ctx", {})
    if isinstance(value, Stray):
        return _explain_stray(*value, root)
    if isinstance(misread := context.get("error"), Misread):
        return misread.problem
    match error["type"]:
        case "missing":
            return problem("missing")
        case "string_type":
            return problem("not-text", found=glimpse(value))
        case "bool_type" | "bool_parsing":
            return problem("not-yes-or-no", found=glimpse(value))
        case "list_type" | "tuple_type":
            return problem("not-a-list", found=glimpse(value))
        case "too_long":
            return problem("too-many-items", count=len(value), most=context["max_length"])
    return problem("does-not-fit", found=glimpse(value))


def _explain_stray(table: type, typed: str, root: type) -> Problem:
    """In TOML a key belongs to the last heading above it, which is what most often goes wrong."""
    if found := meanings(typed, keys_of(table)):
        return problem("key-twice", key=found[0])
    key, tables = shortened(typed), tables_in(root)
    first, _, rest = typed.partition(" ")
    if rest and meanings(first, keys_of(table)):
        return problem("key-needs-dot", key=key, joined=f"{shortened(first)}.{shortened(rest)}")
    if found := meanings(typed, keys_of(root)):
        if found[0] in tables:
            return problem("key-is-heading", key=key, heading=tables[found[0]][0])
        return problem("key-belongs-at-top", key=key)
    if homes := [heading for heading, kind in tables.values() if meanings(typed, keys_of(kind))]:
        return problem("key-belongs-under", key=key, headings=homes)
    return problem("no-such-key", key=key, hint=suggestion(typed, keys_of(table)))


@cache
def tables_in(root: type) -> dict[str, tuple[str, type]]:
    """For each key that holds tables: its heading as it is typed, and the kind of table."""
    found: dict[str, tuple[str, type]] = {}
    for key, field in keys_of(root).items():
        kind, heading = field.type, f"[{key}]"
        while arguments := get_args(kind):
            origin = get_origin(kind)
            keyed = origin in (dict, Mapping)
            heading = f"[{key}.NAME]" if keyed else f"[[{key}]]" if origin is list else heading
            kind = arguments[-1 if keyed else 0]
        if isinstance(kind, type) and issubclass(kind, Table):
            found[key] = heading, kind
    return found


def plain(value: Any, omit: Collection[str] = ()) -> Any:
    """Dataclasses as dicts and lists, less the empty and zero values that reading puts back."""
    kind: Any = type(value)
    if kind in _ATOMS:
        return value
    if kind is Counter:
        return {key: count for key, count in sorted(value.items()) if count}
    if isinstance(value, dict):
        return {key: item if type(item) in _ATOMS else plain(item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return [item if type(item) in _ATOMS else plain(item) for item in value]
    if not isinstance(value, Table):
        return value
    table = {}
    for key, name, may_be_empty in _layout(kind):
        item = None if key in omit else getattr(value, name)
        if item and type(item) not in _ATOMS:
            item = plain(item)
        if item or not (item is None or may_be_empty):
            table[key] = item or plain(item)
    return table


@cache
def _layout(kind: type) -> list[tuple[str, str, bool]]:
    """Each key, its field, and whether an empty value there goes without saying."""

    def is_empty_by_default(field: dataclasses.Field[Any]) -> bool:
        has_factory = field.default_factory is not dataclasses.MISSING
        return has_factory or not (field.default or field.default is None)

    return [(key, field.name, is_empty_by_default(field)) for key, field in keys_of(kind).items()]


def narrowed(kind: type[T], value: object) -> T:
    """A `kind` with the same fields as a value of its subclass, and without the others."""
    return kind(**{field.name: getattr(value, field.name) for field in keys_of(kind).values()})


def counter(counts: Mapping[T, int] | Iterable[tuple[T, int]] = ()) -> Counter[T]:
    """As `Counter(dict(counts))`, without the constructor that takes most of its time."""
    made: Counter[T] = _new(Counter)
    if counts:
        _fill(made, counts)
    return made


def copied(value: T) -> T:
    """As `deepcopy`, for what a position is made of, in a small part of the time."""
    item: Any = value
    kind: Any = type(item)
    if kind is Counter:
        item = counter(item)
    elif kind is list:
        item = [i if type(i) in _UNCHANGING else copied(i) for i in item] if item else []
    elif kind is dict:
        item = {key: i if type(i) in _UNCHANGING else copied(i) for key, i in item.items()}
    elif isinstance(item, Table) and not item.is_frozen:
        item = object.__new__(kind)
        for _, name, _ in _layout(kind):
            inner = getattr(value, name)
            setattr(item, name, inner if type(inner) in _UNCHANGING else copied(inner))
    copy: T = item
    return copy
