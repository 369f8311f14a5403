"""Puts mended statements together, leaving out those that contradict an earlier one."""

import re
from typing import Any

import tomli

from pbem.reading.problems import MOST_PROBLEMS, Problem, printable, problem
from pbem.reading.tokens import MOST_DEPTH, line_too_deep

# Each clash costs a reading of the whole text, so a large file is told of fewer.
_MOST_LETTERS_READ = 2_000_000


def assembled(statements: dict[int, str], problems: list[Problem]) -> tuple[dict[str, Any], str]:
    """The data and its text. What is left out is added to `problems`."""
    kept = {}
    for line, statement in statements.items():
        if line_too_deep(statement):
            problems.append(problem("too-deep", most=MOST_DEPTH).at(line=line))
        else:
            kept[line] = statement
    for _ in range(min(MOST_PROBLEMS, 1 + _MOST_LETTERS_READ // (1 + len(_text(kept))))):
        try:
            return tomli.loads(text := _text(kept)), text
        except tomli.TOMLDecodeError as error:
            found = re.search(r"at line (\d+)", str(error))
            line = max(start for start in kept if not found or start <= int(found[1]))
            problems.append(_clash(kept[line]).at(line=line))
            _drop(kept, line)
    return {}, ""


def _text(statements: dict[int, str]) -> str:
    parts, line = [], 1
    for start, statement in statements.items():
        parts += ["\n" * (start - line), statement]
        line = start + statement.count("\n")
    return "".join(parts) + "\n"


def _clash(statement: str) -> Problem:
    if statement.startswith("["):
        return problem("heading-repeated", heading=printable(statement[:60]))
    return problem("key-repeated")


def _drop(statements: dict[int, str], line: int) -> None:
    """A heading takes its keys with it, or they would seem to clash with the table above."""
    if statements.pop(line).startswith("["):
        for later in [start for start in statements if start > line]:
            if statements[later].startswith("["):
                break
            del statements[later]
