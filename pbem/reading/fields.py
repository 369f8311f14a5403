"""Annotations that say what a key may hold, and read it as leniently as is safe."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Annotated, Any, Protocol, TypeVar, get_args

from pydantic_core import core_schema
from pydantic_core.core_schema import CoreSchema, ValidationInfo

from pbem.reading.problems import Misread, glimpse, printable
from pbem.reading.spelling import fold, meanings, resolve

T = TypeVar("T")
K = TypeVar("K")

Lexicon = Mapping[str, Collection[str]]
"""The names that exist, by the noun for their kind: {"area": ["1A", "1B"], ...}."""
OTHER_NAMES = "other names"


class OtherNames(Collection[str]):
    """In a lexicon: words of other languages. They are loaded only if a word is not known."""

    @property
    def by_spelling(self) -> Mapping[str, list[str]]:
        """Folded, with all that each may stand for."""
        raise NotImplementedError

    def __contains__(self, word: object) -> bool:
        return word in self.by_spelling

    def __iter__(self) -> Iterator[str]:
        return iter(self.by_spelling)

    def __len__(self) -> int:
        return len(self.by_spelling)


def translated(typed: T, known: Collection[str], lexicon: Lexicon) -> T | str:
    """The known word that this is another name for, if it is one; or else as it was typed."""
    others = lexicon.get(OTHER_NAMES)
    if not (isinstance(typed, str) and isinstance(others, OtherNames)) or meanings(typed, known):
        return typed
    originals = others.by_spelling.get(fold(typed), [])
    meant = list(dict.fromkeys(w for each in originals for w in meanings(each, known, False)))
    if len(meant) > 1:
        raise Misread("ambiguous-name", found=glimpse(typed), names=meant)
    return meant[0] if meant else typed


class Handler(Protocol):
    """What pydantic, or `schemas.py` in its place, gives to an annotation's hook."""

    def __call__(self, kind: Any, /) -> CoreSchema: ...

    def generate_schema(self, kind: Any, /) -> CoreSchema: ...


class Reader:
    """Tidies a typed value before pydantic checks its type."""

    def read(self, value: Any, lexicon: Lexicon) -> Any:
        raise NotImplementedError

    def __get_pydantic_core_schema__(self, kind: Any, handler: Handler) -> CoreSchema:
        def read(value: Any, info: ValidationInfo) -> Any:
            return self.read(value, info.context or {})

        return core_schema.with_info_before_validator_function(read, self.schema(kind, handler))

    def schema(self, kind: Any, handler: Handler) -> CoreSchema:
        return handler(kind)


class Between(Reader):
    """A whole number, which may be in quotes."""

    def __init__(self, least: int, most: int, unit: str = "") -> None:
        self.least, self.most, self.unit = least, most, unit

    def read(self, value: Any, lexicon: Lexicon) -> int:
        figures = value.strip().removesuffix(self.unit) if isinstance(value, str) else ""
        if figures and re.fullmatch(r"[+-]?\d{1,9} ?", figures):
            value = int(figures)
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if isinstance(value, bool) or not isinstance(value, int):
            raise Misread("not-a-number", found=glimpse(value), least=self.least, most=self.most)
        if value < self.least:
            raise Misread("too-low", least=self.least, most=self.most)
        if value > self.most:
            raise Misread("too-high", least=self.least, most=self.most)
        return value

    def schema(self, kind: Any, handler: Handler) -> CoreSchema:
        return core_schema.int_schema(ge=self.least, le=self.most)


class YesOrNo(Reader):
    def read(self, value: Any, lexicon: Lexicon) -> bool:
        words, typed = ("true", "yes", "false", "no"), str(value)
        word = fold(translated(typed, words, lexicon)) if isinstance(value, bool | str) else ""
        if word not in words:
            raise Misread("not-yes-or-no", found=glimpse(value))
        return word in ("true", "yes")


class Word(Reader):
    """One of the words of a Literal, or another word for one of them."""

    def __init__(self, noun: str, also: Mapping[str, str] | None = None) -> None:
        self.noun, self.also = noun, also or {}
        self.words: tuple[str, ...] = ()

    def read(self, value: Any, lexicon: Lexicon) -> str:
        if isinstance(value, str | int) and value not in self.words:
            value = translated(value, [*self.words, *self.also], lexicon)
            value = self.also.get(fold(str(value)[:60]), value)
        return resolve(value, self.words, self.noun)

    def schema(self, kind: Any, handler: Handler) -> CoreSchema:
        self.words = get_args(kind)
        return core_schema.literal_schema(list(self.words))

    def __get_pydantic_json_schema__(self, schema: CoreSchema, handler: Any) -> dict[str, Any]:
        numbers = [int(word) for word in self.also if word.isdecimal()]
        return {"enum": [*self.words, *numbers, *([True, False] if "true" in self.also else [])]}


class Aliases(dict[str, str]):
    """In a lexicon, every name that may be typed, with the one that it stands for."""


class Name(Reader):
    """The name of something in the lexicon, or one of a few extra words."""

    def __init__(self, noun: str, *extra: str, plurals: bool = False) -> None:
        self.noun, self.extra, self.plurals = noun, extra, plurals

    def read(self, value: Any, lexicon: Lexicon) -> str:
        name, names = value, lexicon[self.noun]
        if not (isinstance(value, str) and value in names):
            known = [*names, *self.extra]
            name = resolve(translated(value, known, lexicon), known, self.noun, self.plurals)
        return names.get(name, name) if isinstance(names, Aliases) else name


class Prose(Reader):
    """Free text. Unless it may have several lines, it is made one."""

    def __init__(self, most: int, lines: bool = False) -> None:
        self.most, self.lines = most, lines

    def read(self, value: Any, lexicon: Lexicon) -> str:
        if isinstance(value, bool) or not isinstance(value, str | int):
            raise Misread("not-text", found=glimpse(value))
        text = str(value).replace("\r\n", "\n").strip()
        if len(text) > self.most:
            raise Misread("text-too-long", length=len(text), most=self.most)
        return printable(text if self.lines else " ".join(text.split()))

    def schema(self, kind: Any, handler: Handler) -> CoreSchema:
        return core_schema.str_schema(max_length=self.most)


class Listed(Reader):
    """A list, for which one value may stand; or, if they are single words, "one and two"."""

    def __init__(self, most: int, of_words: bool = False) -> None:
        self.most, self.of_words = most, of_words

    def read(self, value: Any, lexicon: Lexicon) -> list[Any]:
        items = value if isinstance(value, list) else [value]
        if self.of_words:
            items = [w for i in items for w in (_AND.split(i) if isinstance(i, str) else [i])]
        if len(items) > self.most:
            raise Misread("too-many-items", count=len(items), most=self.most)
        return items

    def __get_pydantic_json_schema__(self, schema: CoreSchema, handler: Any) -> dict[str, Any]:
        several = handler(schema) | {"maxItems": self.most}
        return {"anyOf": [several, several["items"]]}


class Given:
    """A value that the caller has read already, and puts in whole."""

    def __get_pydantic_core_schema__(self, kind: Any, handler: Handler) -> CoreSchema:
        return core_schema.any_schema()


class Parsed(Reader):
    """Whatever a function makes of the value."""

    def __init__(self, parse: Callable[[Any], Any]) -> None:
        self.parse = parse

    def read(self, value: Any, lexicon: Lexicon) -> Any:
        return self.parse(value)

    def schema(self, kind: Any, handler: Handler) -> CoreSchema:
        return core_schema.any_schema()


class TableOrWord:
    """A union of the two, in which an error speaks only of the one that was typed."""

    def __get_pydantic_core_schema__(self, kind: Any, handler: Handler) -> CoreSchema:
        table, word = map(handler.generate_schema, get_args(kind))
        return core_schema.tagged_union_schema(
            {"[table]": table, "[word]": word},
            lambda value: "[word]" if isinstance(value, str) and not _counts(value) else "[table]",
        )


class Distinct:
    """A table whose keys are names: two spellings of one name must not replace each other."""

    def __init__(
        self, build: Callable[[Any], Any] = dict, example: str = "{ name = value }"
    ) -> None:
        self.build, self.example = build, example

    def __get_pydantic_core_schema__(self, kind: Any, handler: Handler) -> CoreSchema:
        keys, values = (*get_args(kind), Count)[:2]
        table = core_schema.dict_schema(*map(handler.generate_schema, (keys, values)))
        return core_schema.no_info_wrap_validator_function(self._read, table)

    def _read(self, value: Any, check: Callable[[Any], Any]) -> Any:
        if self.build is _tally:
            value = _counts(value) or value
        if not isinstance(value, dict):
            raise Misread("not-a-table-of-names", found=glimpse(value), example=self.example)
        if len(value) > MOST_KEYS:
            raise Misread("too-many-names", count=len(value), most=MOST_KEYS)
        table = check(value)
        if len(table) < len(value):
            raise Misread("name-twice")
        return self.build(table)


def _counts(value: Any) -> dict[str, str]:
    """From "2 footmen and 1 knight" or "步兵兩名", or a list of such. Empty for anything else."""
    items = value if isinstance(value, list) else [value]
    if not all(isinstance(item, str) and len(item) < 200 for item in items):
        return {}
    parts = [part.strip() for item in items for part in _AND.split(item)]
    found = [re.fullmatch(_COUNT_FIRST, p) or re.fullmatch(_COUNT_LAST, p) for p in parts if p]
    counts = {each["name"]: each["count"].translate(_NUMERALS) for each in found if each}
    return counts if len(counts) == len(found) else {}


def _tally(table: dict[str, int]) -> Counter[str]:
    """Sorted, as it is when written, so that it plays the same when it is read back."""
    return Counter({name: count for name, count in sorted(table.items()) if count})


MOST_KEYS = 1000
LARGEST_COUNT = 999
_AND = re.compile(r"(?i),? and |[,+&\uff0c、和與]")
_NUMERALS = str.maketrans("一二兩三四五六七八九", "1223456789")
_MEASURE = "[個位名隻具條座]"
_COUNT = rf"(?P<count>\d{{1,4}}|[一二兩三四五六七八九](?={_MEASURE}))"
# A unit's own measure word is one of its spellings. These two go with any unit.
_COUNT_FIRST = rf"{_COUNT} ?(?:x |[個位] ?)?(?P<name>[^\W\d].*)"
_COUNT_LAST = rf"(?P<name>[\u3400-\u9fff]+?) ?[x*\u00d7]? ?{_COUNT} ?{_MEASURE}?"

Count = Annotated[int, Between(0, LARGEST_COUNT)]
Flag = Annotated[bool, YesOrNo()]
Label = Annotated[str, Prose(80)]
Many = Annotated[list[T], Listed(500)]
Words = Annotated[list[T], Listed(500, of_words=True)]
Keyed = Annotated[dict[K, T], Distinct()]
Tally = Annotated[Counter[T], Distinct(_tally, "{ name = 2 }")]
