"""Notes the moment that a command takes effect, so that its exit status can tell the truth."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_has_changed = ContextVar("has_changed", default=False)


def note_change() -> None:
    _has_changed.set(True)


def has_changed() -> bool:
    return _has_changed.get()


@contextmanager
def counted_apart() -> Iterator[None]:
    """What is written inside is no change to the code outside: a draft, a note, or tidying up."""
    outer = _has_changed.set(False)
    try:
        yield
    finally:
        _has_changed.reset(outer)
