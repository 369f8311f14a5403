"""Takes out the lines of a reply that repeat a mail of ours.

It follows each mail from its first words, or from two whole lines of it, so a line that the player
has copied from one, or typed into the middle of one, is never mistaken for it.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from pbem.orders.model import Orders
from pbem.orders.replies.known import Known, cut_at, letters
from pbem.reading.mending.lines import unmarked
from pbem.reading.mending.outline import outline_of
from pbem.reading.mending.statements import plain_text

_SHORTEST_HEAD, _LONGEST_HEAD = 10, 20
_LONG_ENOUGH = 12
"""So many letters of prose, found further on in a mail, show that the quotation skips to there."""
_MOST_SEARCHED = 3
_LONG_ENOUGH_TO_JOIN = 40


class Unquoted(NamedTuple):
    lines: dict[int, str]
    """What is left, by line number."""
    doubtful: dict[int, str]
    """What stands in the place of words of ours. A program may have changed those."""


class _Mail:
    def __init__(self, text: str) -> None:
        lines = list(filter(None, map(letters, text.split("\n"))))
        self.letters, self.starts = "".join(lines), {0, *accumulate(map(len, lines))}
        self.head = self.letters[: max(_SHORTEST_HEAD, len("".join(lines[:1])))][:_LONGEST_HEAD]
        self.entries = {self.letters[at : at + _LONG_ENOUGH_TO_JOIN]: at for at in self.starts}
        """Where a quotation may begin that has lost its top."""


_mail = lru_cache(maxsize=256)(_Mail)


def without_our_mail(text: str, known: Known) -> Unquoted:
    return _Follower(text.split("\n"), known).follow()


class _Follower:
    def __init__(self, lines: list[str], known: Known) -> None:
        self.lines, self.known = dict(enumerate(lines, 1)), known
        self.letters = {n: letters(unmarked(line)[1]) for n, line in self.lines.items()}
        self.mails = [mail for mail in map(_mail, [*known.sent, known.slip]) if mail.head]
        self.heads = self._heads()
        self.left = Unquoted({}, {})
        self.places: dict[_Mail, int] = {}
        """How far the quotation has come, in each mail that it may be of."""
        self.is_marked, self.last, self.in_text = False, 0, False

    def _heads(self) -> dict[int, int]:
        """The lines in which one of the mails begins, each with the letters before that."""
        ends = [0, *accumulate(map(len, self.letters.values()))]
        pattern = "|".join(sorted({mail.head for mail in self.mails})) or "(?!)"
        found = [hit.start() for hit in re.finditer(pattern, "".join(self.letters.values()))]
        return {(n := bisect_right(ends, at)): at - ends[n - 1] for at in reversed(found)}

    def follow(self) -> Unquoted:
        for number, line in self.lines.items():
            if self._is_ours(number, line):
                self.last = number
            else:
                self.left.lines[number] = line
                self.in_text ^= len(re.findall("\"{3}|'{3}", plain_text(line))) % 2 == 1
        return self.left

    def _is_ours(self, number: int, line: str) -> bool:
        (depth, text), said = unmarked(line), self.letters[number]
        if not said:  # blank, or a part of a link, whose "body=" may look like an order
            is_link = self._is_order(text) and not self.in_text
            return bool(self.places) and (self.last == number - 1 or is_link)
        is_order, is_alike = self._is_order(text), bool(depth) or not self.is_marked
        places = {
            mail: at + len(said)
            for mail, at in self.places.items()
            if mail.letters.startswith(said, at)
            and (is_alike or not is_order or at not in mail.starts)
        }
        if places:
            self._unmark_what_was_put_in(number)
        elif not is_order:
            places = (is_alike and self._skipped_to(number)) or self._begun(number)
            places = places or self._joined(number)
        if places:
            self.places = {mail: at for mail, at in places.items() if at < len(mail.letters)}
        return bool(places)

    def _unmark_what_was_put_in(self, number: int) -> None:
        """Orders between two lines that follow each other in our mail can only be the player's."""
        between = {n: unmarked(self.lines[n])[1] for n in range(self.last + 1, number)}
        if any(map(self._is_order, between.values())):
            self.left.lines.update(between)

    def _joined(self, number: int) -> dict[_Mail, int]:
        """Not within a message, where the player may mean to pass our words on."""
        said = self.letters[number]
        ahead = list(filter(None, (self.letters.get(number + n) for n in range(1, 4))))
        if self.in_text or self.places or not ahead:
            return {}
        entry = "".join([said, *ahead])[:_LONG_ENOUGH_TO_JOIN]
        places = {
            mail: at + len(said)
            for mail in self.mails
            if (at := mail.entries.get(entry, -1)) >= 0
            and mail.letters.startswith(said + ahead[0], at)
        }
        if places:
            self.is_marked = bool(unmarked(self.lines[number])[0])
        return places

    def _skipped_to(self, number: int) -> dict[_Mail, int]:
        if len(said := self.letters[number]) < _LONG_ENOUGH:
            return {}
        for mail, at in list(self.places.items())[:_MOST_SEARCHED]:
            if (found := mail.letters.find(said, at)) >= 0:
                self._account_for(mail.letters[at:found], number)
                return {mail: found + len(said)}
        return {}

    def _account_for(self, skipped: str, number: int) -> None:
        """Settles the lines that stand where the quotation has left something out."""
        for between in range(self.last + 1, number):
            depth, text = unmarked(self.lines[between])
            if self.is_marked and not depth:
                continue
            if not self._is_order(text) or self.letters[between] in skipped:
                self._doubt([between])

    def _begun(self, number: int) -> dict[_Mail, int]:
        if (before := self.heads.get(number)) is None:
            return {}
        said = self.letters[number][before:]
        places = {mail: len(said) for mail in self.mails if mail.letters.startswith(said)}
        if places:
            depth, text = unmarked(self.lines[number])
            self.is_marked = bool(depth)
            if before:
                self.left.lines[number] = "> " * depth + cut_at(text, before)[0]
            elif not depth and list(places) == [_mail(self.known.slip)]:
                self._doubt_the_rest_of_its_mail(number)
        return places

    def _doubt_the_rest_of_its_mail(self, slip: int) -> None:
        """A mail that we no longer have, or whose top is gone, begins where our address stands."""
        above, address = range(self.last + 1, slip), self.known.address.casefold()
        words = [n for n in above if self.letters[n] and not self._is_order(self.lines[n])]
        if named := [n for n in words if address and address in self.lines[n].casefold()]:
            self._doubt(range(named[0], words[-1] + 1))  # no mail of ours has orders just there

    def _doubt(self, numbers: Iterable[int]) -> None:
        for number in numbers:
            self.left.doubtful[number] = self.left.lines.pop(number)

    def _is_order(self, text: str) -> bool:
        return outline_of(Orders).is_statement(text.strip())
