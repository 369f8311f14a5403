"""Sorts a file's lines into statements, wrapping from the mail, and what cannot be read."""

import re
from collections.abc import Collection
from itertools import accumulate
from typing import NamedTuple

from pbem.reading.mending.prose import Prose
from pbem.reading.mending.statements import LOOKS_LIKE_TOML, Scanner, plain_text
from pbem.reading.problems import MOST_PROBLEMS, Misread, Problem, problem, shortened

_INVISIBLE = re.compile("[\ufeff\u200b\u2060\u00ad\u200e\u200f\u202a-\u202e]")
_QUOTE_MARK = r"[ \t\u00a0]*[>\uff1e][ \u00a0]?"
_FENCE = re.compile(
    r"(?i)^\s*+(?:```++|~~~++)(?:toml|\w*+$)?|(?<!`)```++\s*+$|^\s*+\[/?code\]\s*+$"
)
_FULL_LINE = 60


class Mended(NamedTuple):
    statements: dict[int, str]
    """Strict TOML, by the line on which each starts."""
    repairs: list[Problem]
    problems: list[Problem]


def mend(text: str, keys: Collection[str] = (), body: range = range(0)) -> Mended:
    """`keys` helps to tell a mistyped order from a signature. Lines in `body` are never either."""
    return _Mender(text, keys, body).mended()


class _Mender:
    def __init__(self, text: str, keys: Collection[str], body: range) -> None:
        self.judge, self.body = Prose(keys), body
        self.tails: list[Problem] = []
        self.noted: dict[str, list[int]] = {}
        self.statements: dict[int, str] = {}
        self.problems: list[Problem] = []
        self.prose: list[int] = []
        self.number = 1
        self.raw = ["", *text.split("\n")]  # lines count from 1
        self.lines = self._unwrapped()
        self.starts = [0, *accumulate(len(line) + 1 for line in self.lines)]
        self.scanner = Scanner("\n".join(self.lines), self._note)

    def _note(self, kind: str) -> None:
        lines = self.noted.setdefault(kind, [])
        if self.number not in lines[-1:]:
            lines.append(self.number)

    def _unwrapped(self) -> list[str]:
        """Takes off quoting and fences, but not within a text of several lines."""
        lines, depth, in_text = [], 0, False
        for number, raw in enumerate(self.raw):
            self.number = number
            if (line := _INVISIBLE.sub("", raw)) != raw:
                self._note("invisible")
            marks = re.match(f"(?:{_QUOTE_MARK}){{0,{depth if in_text else 99}}}+", line)
            assert marks
            if marks[0]:
                self._note("quoting")
            line = line[marks.end() :]
            if not in_text:
                depth = len(re.findall(_QUOTE_MARK, marks[0]))
                if _FENCE.search(line):
                    self._note("fence")
                    line = _FENCE.sub("", line)
            plain = plain_text(line)
            if in_text or LOOKS_LIKE_TOML.match(plain):
                in_text ^= (plain.count('"""') + plain.count("'''")) % 2 == 1
            lines.append(line)
        return lines

    def mended(self) -> Mended:
        self.number, comment = 1, ""
        while self.number < len(self.lines) and len(self.problems) <= MOST_PROBLEMS:
            line = plain_text(self.lines[self.number]).strip()
            if comment and self._continues(comment, line):
                tail = problem("comment-tail", text=shortened(line))
                self.tails.append(tail.at(line=self.number))
                comment += f" {line}"
            elif LOOKS_LIKE_TOML.match(line) and not self._is_trimming(line):
                self._read_statement()
                comment = "".join(self.lines[self.number].partition("#")[1:])
            else:
                comment = line if line.startswith("#") else ""
                self.prose += [self.number] if line and not comment else []
            self.number += 1
        repairs = [_repair(kind, lines) for kind, lines in self.noted.items()] + self._sort_prose()
        repairs += self.tails[:MOST_PROBLEMS]
        return Mended(
            self.statements, sorted(repairs, key=lambda repair: repair.line), self.problems
        )

    def _read_statement(self) -> None:
        try:
            self.statements[self.number] = self.scanner.statement(self.starts[self.number])
        except Misread as misread:
            self.problems.append(misread.problem.at(line=self.number))
            # The lines up to where it went wrong are part of it, unless one starts afresh.
            while self._reached() and not LOOKS_LIKE_TOML.match(
                plain_text(self.lines[self.number + 1])
            ):
                self.number += 1
        else:
            while self._reached():
                self.number += 1

    def _reached(self) -> bool:
        """Whether the scanner has gone on into the next line."""
        return self.number + 1 < len(self.lines) and self.starts[self.number + 1] <= self.scanner.at

    def _continues(self, comment: str, line: str) -> bool:
        """Whether the line is the end of the comment above it, pushed down by a mailer."""
        if not line or line.startswith("#"):
            return False
        was_full = len(self.raw[self.number - 1]) + len(line.split()[0]) >= _FULL_LINE
        if LOOKS_LIKE_TOML.match(line):
            unclosed = sum(map(comment.count, "[{")) - sum(map(comment.count, "]}"))
            closes = sum(map(line.count, "]}")) - sum(map(line.count, "[{"))
            return was_full and 0 < closes <= unclosed
        if self.judge.may_be_order(line, wrapped=was_full):
            return False
        return was_full or not re.search(r"[\d=:\[\]{}\"]|\b[A-Z]{2}\b", line)

    def _is_trimming(self, line: str) -> bool:
        """Whether it belongs to the mail. Anything with an order on each side is refused later."""
        return self.number not in self.body and self.judge.is_decoration(line)

    def _sort_prose(self) -> list[Problem]:
        """Around the statements it is a greeting or a signature; among them, a mistake."""
        used = [*self.statements, *(p.line for p in self.problems), *self.body[:1], *self.body[-1:]]
        first, last = min(used, default=0), max(used, default=len(self.lines))
        passed: dict[str, list[int]] = {}
        for number in self.prose:
            line = plain_text(self.lines[number]).strip()
            afterthought = number > last and self.judge.may_be_errand(line)
            if first < number < last or afterthought or self.judge.may_be_order(line):
                self.problems.append(
                    problem("not-understood", text=shortened(line)).at(line=number)
                )
            else:
                passed.setdefault("greeting" if number <= first else "signature", []).append(number)
        return [self._passed_over(what, numbers) for what, numbers in passed.items()]

    def _passed_over(self, what: str, numbers: list[int]) -> Problem:
        text = shortened(" ".join(self.lines[number].strip() for number in numbers[:9]))
        down_to = numbers[-1] if len(numbers) > 1 else 0
        return problem("passed-over", what=what, text=text, down_to=down_to).at(line=numbers[0])


def _repair(kind: str, lines: list[int]) -> Problem:
    return problem("repaired", kind=kind, lines=len(lines)).at(line=lines[0])
