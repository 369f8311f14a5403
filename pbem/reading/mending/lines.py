"""Sorts a text's lines. Each is a statement, a comment, an error, or shown back as not read."""

import re
from collections.abc import Iterable
from itertools import accumulate
from typing import Literal, NamedTuple

from pbem.reading.mending.outline import Outline
from pbem.reading.mending.statements import LOOKS_LIKE_TOML, Scanner, plain_text
from pbem.reading.problems import MOST_PROBLEMS, Misread, Problem, printable, problem, shortened
from pbem.reading.spelling import fold

NOT_READ = "not-read"
_LONGEST_SHOWN = 120
_INVISIBLE = re.compile("[\ufeff\u200b\u2060\u00ad\u200e\u200f\u202a-\u202e]")
_MARK = re.compile(r"[ \t\u00a0]*+(?:[A-Z]{0,4}+>|[|\uff1e\u2502])[ \u00a0]?")
_FENCE = re.compile(
    r"(?i)^\s*+(?:```++|~~~++)(?:toml|\w*+$)?|(?<!`)```++\s*+$|^\s*+\[/?code\]\s*+$"
)
_SETTING = re.compile(r"[a-z][\w.-]*\s*:\s+\S")


class Line(NamedTuple):
    """A statement may run on over several lines, and is still one of these."""

    number: int
    text: str
    """Without the marks of a quotation."""
    depth: int
    """How many marks it had."""
    kind: Literal["blank", "comment", "heading", "pair", "prose"]
    table: str = ""
    """Of a pair: the table that its key belongs in."""
    key: str = ""

    @property
    def is_statement(self) -> bool:
        return self.kind in ("heading", "pair")


class Mended(NamedTuple):
    statements: dict[int, str]
    """Strict TOML, by the line on which each starts."""
    repairs: list[Problem]
    problems: list[Problem]


def sorted_lines(text: str, outline: Outline) -> list[Line]:
    return _Sorter(text, outline).lines


def mend(text: str, outline: Outline, body: range = range(0)) -> Mended:
    """Other words are a mistake among the statements or in the `body`, and not read elsewhere."""
    sorter = _Sorter(text, outline)
    ends = [*(line.number for line in sorter.lines if line.is_statement), *body[:1], *body[-1:]]
    among, unread = range(min(ends, default=0), max(ends, default=0)), []
    for number, words, *_ in (line for line in sorter.lines if line.kind == "prose"):
        if number in among or (not outline.keys and _SETTING.match(words.strip())):
            mistake = problem("not-understood", text=shortened(words.strip()))
            sorter.problems.append(mistake.at(line=number))
        else:
            unread.append(not_read(number, words))
    repairs = [
        problem("repaired", kind=kind, lines=len(lines)).at(line=lines[0])
        for kind, lines in sorter.noted.items()
    ]
    return Mended(sorter.strict, unread + sorted(repairs, key=lambda r: r.line), sorter.problems)


def not_read(number: int, line: str) -> Problem:
    text = printable(" ".join(line.split()))
    shown = text if len(text) <= _LONGEST_SHOWN else text[: _LONGEST_SHOWN - 3] + "..."
    return problem("not-read", text=shown).at(line=number)


def unmarked(line: str, most: int = 99) -> tuple[int, str]:
    """How many marks of a quotation the line has, and what follows them."""
    depth = end = 0
    while depth < most and (mark := _MARK.match(line, end)):
        depth, end = depth + 1, mark.end()
    return depth, line[end:]


class _Sorter:
    def __init__(self, text: str, outline: Outline) -> None:
        self.outline = outline
        self.noted: dict[str, list[int]] = {}
        self.strict: dict[int, str] = {}
        self.problems: list[Problem] = []
        self.number, self.table, self.given = 0, "", set[str]()
        self.named = ""
        self.depths, self.texts = zip(*self._unwrapped(["", *text.split("\n")]), strict=True)
        self.starts = [0, *accumulate(len(line) + 1 for line in self.texts)]
        self.scanner = Scanner("\n".join(self.texts), self._note, outline.is_statement)
        self.lines: list[Line] = []
        self.number = 1
        while self.number < len(self.texts):
            self.lines.append(self._line())
            self.number += 1

    def _note(self, kind: str) -> None:
        lines = self.noted.setdefault(kind, [])
        if self.number not in lines[-1:]:
            lines.append(self.number)

    def _unwrapped(self, raws: list[str]) -> Iterable[tuple[int, str]]:
        """Takes off quoting and fences, but not within a text of several lines."""
        depth, in_text = 0, False
        for self.number, raw in enumerate(raws):
            if (line := _INVISIBLE.sub("", raw)) != raw:
                self._note("invisible")
            marks, line = unmarked(line, depth if in_text else 99)
            if marks:
                self._note("quoting")
            if not in_text:
                depth = marks
                if _FENCE.search(line):
                    self._note("fence")
                    line = _FENCE.sub("", line)
            plain = plain_text(line)
            if in_text or LOOKS_LIKE_TOML.match(plain) or self.outline.is_statement(plain):
                in_text ^= (plain.count('"""') + plain.count("'''")) % 2 == 1
            yield marks, line

    def _line(self) -> Line:
        first, plain = self.number, plain_text(self.texts[self.number]).strip()
        line = Line(first, self.texts[first], self.depths[first], "prose")
        if not plain or plain.startswith("#"):
            return line._replace(kind="comment" if plain else "blank")
        open_keys = frozenset(self.outline.tables.get(self.table, ())) - self.given
        if len(self.problems) > MOST_PROBLEMS or not self.outline.is_statement(plain, open_keys):
            return line
        self._read_statement()
        line = line._replace(text="\n".join(self.texts[first : self.number + 1]))
        if plain.startswith("["):
            self._open_table(first, self.outline.table_named(plain) or plain)
            return line._replace(kind="heading", table=self.table)
        name, dot, rest = re.split("[=:]", plain, maxsplit=1)[0].partition(".")
        key = self.outline.key_named(name.strip(" \"'"))
        if key not in open_keys and key in self.outline.tables.get("", ()) and not dot:
            self.table, self.given = "", set()  # other orders begin here
        self.given.add(key)
        table = self.table or self._implied_table(first, key, plain)
        return line._replace(kind="pair", table=table, key=key + dot + fold(rest))

    def _implied_table(self, number: int, key: str, plain: str) -> str:
        """Below `card = recruit`, a key of [recruit] can do without that heading."""
        tables = self.outline.tables
        if key in tables.get("", [key]):
            value = re.split("[=:#]", plain)[1:2]
            named = self.outline.key_named("".join(value).strip(" \"'"))
            if named in tables.keys() - self.outline.lists - {""}:
                self.named = named
        elif self.named and key in tables[self.named] and number in self.strict:
            self.strict[number] = f"{self.named}.{self.strict[number]}"
            self._note("no-heading")
            return self.named
        return ""

    def _open_table(self, number: int, table: str) -> None:
        """[march] can only mean [[march]], which lets it be given twice."""
        self.table, self.given = table, set()
        strict = self.strict.get(number, "[[")
        if table in self.outline.lists and not strict.startswith("[["):
            self.strict[number] = f"[{strict}]"

    def _read_statement(self) -> None:
        try:
            self.strict[self.number] = self.scanner.statement(self.starts[self.number])
        except Misread as misread:
            self.problems.append(misread.problem.at(line=self.number))
            # The lines up to where it went wrong are part of it, unless one starts afresh.
            while self._reached() and not self.outline.is_statement(
                plain_text(self.texts[self.number + 1]).strip()
            ):
                self.number += 1
        else:
            while self._reached():
                self.number += 1

    def _reached(self) -> bool:
        """Whether the scanner has gone on into the next line."""
        return self.number + 1 < len(self.texts) and self.starts[self.number + 1] <= self.scanner.at
