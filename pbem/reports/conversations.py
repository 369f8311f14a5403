"""One reader's letters, sorted by whom they are with."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pbem.rules.events import EVERYONE
from pbem.view.letter import Letter
from pbem.view.view import MODERATOR


class Conversation(NamedTuple):
    partners: tuple[str, ...]
    letters: list[Letter]


def conversations(
    letters: Iterable[Letter], reader: str, also: Sequence[str] = ()
) -> list[Conversation]:
    """`also` are those who get one though nothing has been said."""
    found: dict[tuple[str, ...], list[Letter]] = {(name,): [] for name in also}
    for letter in letters:
        if letter.text:
            found.setdefault(letter.partners(reader), []).append(letter)
    last = [(EVERYONE,), (MODERATOR,)]
    order = sorted(found, key=lambda partners: partners in last and 1 + last.index(partners))
    return [Conversation(partners, found[partners]) for partners in order]
