"""The one way from a message to the reader's language.

A message is a whole sentence with named slots: "{Who} lost {units}." A slot that is written with
a capital gets one, unless it holds a `Name`. `make catalogue` collects the messages that are given
to `say`, `counted`, `Phrase`, `Plural` and `Term`, so each must be a literal.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, wraps
from gettext import NullTranslations
from string import Formatter
from typing import Any, NamedTuple, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class Language(NamedTuple):
    tag: str
    """For a page's `lang`."""
    locale: str
    """Babel's name for its ways with lists and dates."""
    translations: NullTranslations


ENGLISH = Language("en", "en_GB", NullTranslations())
_spoken = ContextVar("language", default=ENGLISH)


def language() -> Language:
    return _spoken.get()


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

    @lru_cache(maxsize=4096)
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


def say(message: str, /, **slots: object) -> str:
    return language().translations.gettext(message).format_map(_Slots(slots))


def counted(one: str, many: str, number: int, /, **slots: object) -> str:
    """The message that suits the number, which fills the slot `number`."""
    message = language().translations.ngettext(one, many, number)
    return message.format_map(_Slots(slots, number=number))


class Phrase(NamedTuple):
    """A message that is declared now, and said when it is called."""

    message: str

    def __call__(self, /, **slots: object) -> str:
        return say(self.message, **slots)

    def pieces(self, /, **slots: object) -> Iterator[object]:
        """The wording and the slots' values in turn, so that a page can escape each by itself."""
        values = _Slots(slots)
        for wording, slot, _, _ in Formatter().parse(language().translations.gettext(self.message)):
            yield wording
            if slot:
                yield values[slot]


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
        message = language().translations.pgettext(self.context, self.message)
        return message.format_map(_Slots(slots))
