"""The standard library's header parser, without its repeated work."""

from email.headerregistry import BaseHeader, HeaderRegistry
from functools import lru_cache


class _Registry(HeaderRegistry):
    """The library makes a new class at each look-up, and parses a header each time it is read."""

    def __init__(self) -> None:
        super().__init__()
        self._kind = lru_cache(maxsize=64)(super().__getitem__)
        self._parsed = lru_cache(maxsize=256)(super().__call__)

    def __getitem__(self, name: str) -> type[BaseHeader]:
        return self._kind(name)

    def __call__(self, name: str, value: object) -> BaseHeader:
        return self._parsed(name, value) if type(value) is str else super().__call__(name, value)


HEADERS = _Registry()
