"""Finds where a reply repeats a form, or orders that the seat has sent before."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from pbem.orders.model import Orders
from pbem.orders.replies.known import cut_at, letters
from pbem.reading.mending.lines import Line, sorted_lines, unmarked
from pbem.reading.mending.outline import outline_of

Numbered = tuple[int, str]
"""A line, with its number in the reply."""


class Repeat(NamedTuple):
    lines: range
    """By their places in the list."""
    text: str
    """As it was first sent."""


class _Earlier(NamedTuple):
    """The letters of a text: its orders, and whatever stood around them."""

    above: str
    orders: str
    below: str
    text: str


def repeats_in(lines: list[Numbered], texts: Iterable[str]) -> list[Repeat]:
    """Only whole orders count, since new ones often begin as the old did.

    If they begin on the line of an "Ann wrote:", that line is cut in two.
    """
    earlier = sorted(filter(None, map(_earlier, texts)), key=lambda each: -len(each.orders))
    for each in earlier:
        _cut_before(lines, each)
    said, found = [letters(unmarked(line)[1]) for _, line in lines], list[Repeat]()
    taken: set[int] = set()
    for each in earlier:
        for span in _spans(said, each):
            if taken.isdisjoint(span):
                found.append(Repeat(span, each.text))
                taken.update(span)
    return found


def orders_of(lines: Iterable[Line]) -> str:
    """The letters of the statements alone."""
    return "".join(letters(line.text.partition("#")[0]) for line in lines if line.is_statement)


def rejoined(lines: Iterable[Numbered], forms: Sequence[str]) -> list[Numbered]:
    """A mail program may have wrapped the notes of a form, so that their ends are no comments."""
    notes = "\n".join(letters(line) for form in forms for line in form.split("\n") if "#" in line)
    joined: list[Numbered] = []
    for number, line in lines:
        note = letters("".join(joined[-1][1].partition("#")[1:])) if joined else ""
        tail = unmarked(line)[1].strip()
        if note.strip("#") and tail and not tail.startswith("#") and note + letters(tail) in notes:
            joined[-1] = joined[-1][0], f"{joined[-1][1]} {tail}"
        else:
            joined.append((number, line))
    return joined


@lru_cache(maxsize=128)
def _earlier(text: str) -> _Earlier | None:
    lines = sorted_lines(text, outline_of(Orders))
    if not (stated := [place for place, line in enumerate(lines) if line.is_statement]):
        return None
    parts = lines[: stated[0]], lines[stated[0] : stated[-1] + 1], lines[stated[-1] + 1 :]
    above, orders, below = (letters("".join(line.text for line in part)) for part in parts)
    return _Earlier(above, orders, below, text) if orders else None


def _places(said: list[str], wanted: str) -> Iterator[tuple[int, int, int]]:
    """Where the letters stand, up to the end of a line: first line, letters before, last line."""
    stream, ends = "".join(said), list(accumulate(map(len, said)))
    at = stream.find(wanted)
    while at >= 0:
        first, last = bisect_right(ends, at), bisect_left(ends, at + len(wanted))
        if ends[last] == at + len(wanted):
            yield first, at - ends[first] + len(said[first]), last
        at = stream.find(wanted, at + len(wanted))


def _cut_before(lines: list[Numbered], earlier: _Earlier) -> None:
    said = [letters(unmarked(line)[1]) for _, line in lines]
    for first, before, _ in reversed(list(_places(said, earlier.orders))):
        number, line = lines[first]
        depth, text = unmarked(line)
        if before and not depth and "#" not in said[first][:before]:
            start, rest = cut_at(text, before)
            if not outline_of(Orders).is_statement(start.strip()):
                lines[first : first + 1] = [(number, start), (number, rest)]


def _spans(said: list[str], earlier: _Earlier) -> Iterator[range]:
    """With as much of the greeting and the signature as has come back too."""
    for first, before, last in _places(said, earlier.orders):
        if before:
            continue
        above, below = earlier.above, earlier.below
        while above and first and above.endswith(said[first - 1]):
            first -= 1
            above = above.removesuffix(said[first])
        while last + 1 < len(said) and below.startswith(said[last + 1]):
            last += 1
            below = below.removeprefix(said[last])
        yield range(first, last + 1)
