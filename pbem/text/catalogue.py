"""The one way from a message to the reader's language.

A message is a whole sentence with named slots: "{Who} lost {units}." A slot that is written with
a capital gets one, unless it holds a `Name`. `make catalogue` collects the messages that are given
to `say`, `counted`, `Phrase`, `Plural` and `Term`, so each must be a literal.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, wraps
from gettext import NullTranslations
from string import Formatter, ascii_letters, digits
from typing import Any, NamedTuple, ParamSpec, TypeVar

from pbem.pack.naming import Names

P = ParamSpec("P")
T = TypeVar("T")

_LATIN = frozenset(ascii_letters + digits + "`")
_MARKUP = re.compile(r"</?(?:a|b|code)\b[^<>]*>|\*\*")


class Language(NamedTuple):
    tag: str
    """For a page's `lang`."""
    locale: str
    """Babel's name for its ways with dates."""
    translations: NullTranslations
    names: Names
    """Of a pack's things."""


ENGLISH = Language("en", "en_GB", NullTranslations(), Names())
_spoken = ContextVar("language", default=ENGLISH)
language: Callable[[], Language] = _spoken.get


@contextmanager
def speaking(chosen: Language) -> Iterator[None]:
    """Holds for this thread alone."""
    token = _spoken.set(chosen)
    try:
        yield
    finally:
        _spoken.reset(token)


def per_language(function: Callable[P, T]) -> Callable[P, T]:
    """A cache for whatever holds text, which `lru_cache` would serve in the wrong language."""

    @lru_cache(maxsize=4096, typed=True)  # a `Name` is equal to its plain text
    def kept(_: Language, /, *arguments: Any, **options: Any) -> T:
        return function(*arguments, **options)

    @wraps(function)
    def cached(*arguments: Any, **options: Any) -> T:
        return kept(language(), *arguments, **options)

    return cached


class Name(str):
    """A player's name or an area's code, which stays as its owner spells it."""


def capital(text: str) -> str:
    return text if isinstance(text, Name) else text[:1].upper() + text[1:]


class _Slots(dict[str, Any]):
    def __missing__(self, slot: str) -> str:
        if slot.islower():
            raise KeyError(slot)
        return capital(self[slot.lower()])


def _pieces(message: str, slots: _Slots) -> Iterator[object]:
    for wording, slot, format_, _ in Formatter().parse(message):
        yield wording
        if slot:
            yield format(slots[slot], format_) if format_ else slots[slot]


def set_apart(pieces: Iterable[object]) -> Iterator[object]:
    """With a space where Chinese meets a Latin word or a figure. Nobody's own text is touched."""
    last = ""
    for piece in pieces:
        if text := _MARKUP.sub("", str(piece)):
            if _scripts_meet(last, text[0]):
                yield " "
            last = text[-1]
        yield piece


def _scripts_meet(before: str, after: str) -> bool:
    if "\u3400" <= before <= "\u9fff":
        return after in _LATIN
    return "\u3400" <= after <= "\u9fff" and (before in _LATIN or before == "%")


def _filled(message: str, slots: dict[str, object]) -> str:
    if "{" not in message:
        return message
    if language().tag == ENGLISH.tag:
        return message.format_map(_Slots(slots))
    return "".join(map(str, set_apart(_pieces(message, _Slots(slots)))))


def say(message: str, /, **slots: object) -> str:
    return _filled(language().translations.gettext(message), slots)


def counted(one: str, many: str, number: int, /, **slots: object) -> str:
    """The message that suits the number, which fills the slot `number`."""
    message = language().translations.ngettext(one, many, number)
    return _filled(message, slots | {"number": number})


class Phrase(NamedTuple):
    """A message that is declared now, and said when it is called."""

    message: str

    def __call__(self, /, **slots: object) -> str:
        return _filled(language().translations.gettext(self.message), slots)

    def pieces(self, /, **slots: object) -> Iterator[object]:
        """The wording and the slots' values in turn, so that a page can escape each by itself."""
        return set_apart(_pieces(language().translations.gettext(self.message), _Slots(slots)))


class Plural(NamedTuple):
    """The same, for `counted`."""

    one: str
    many: str

    def __call__(self, number: int, /, **slots: object) -> str:
        return counted(self.one, self.many, number, **slots)


class Term(NamedTuple):
    """A word or two that a translator could mistake without the context."""

    context: str
    message: str

    def __call__(self, /, **slots: object) -> str:
        return _filled(language().translations.pgettext(self.context, self.message), slots)
