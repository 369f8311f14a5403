"""Puts mended statements together, leaving out those that contradict an earlier one."""

import re
import tomllib
from typing import Any

from pbem.reading.problems import MOST_PROBLEMS, Problem, in_english
from pbem.reading.tokens import MOST_DEPTH, line_too_deep

# Each clash costs a reading of the whole text, so a large file is told of fewer.
_MOST_LETTERS_READ = 2_000_000


def assembled(statements: dict[int, str], problems: list[Problem]) -> tuple[dict[str, Any], str]:
    """The data and its text. What is left out is added to `problems`."""
    kept = {}
    for line, statement in statements.items():
        if line_too_deep(statement):
            cause = f"Brackets or dots go more than {MOST_DEPTH} deep here."
            problems.append(in_english(cause, "Check the punctuation.", line=line))
        else:
            kept[line] = statement
    for _ in range(min(MOST_PROBLEMS, 1 + _MOST_LETTERS_READ // (1 + len(_text(kept))))):
        try:
            return tomllib.loads(text := _text(kept)), text
        except tomllib.TOMLDecodeError as error:
            found = re.search(r"at line (\d+)", str(error))
            line = max(start for start in kept if not found or start <= int(found[1]))
            problems.append(_clash(line, kept[line]))
            _drop(kept, line)
    return {}, ""


def _text(statements: dict[int, str]) -> str:
    parts, line = [], 1
    for start, statement in statements.items():
        parts += ["\n" * (start - line), statement]
        line = start + statement.count("\n")
    return "".join(parts) + "\n"


def _clash(line: int, statement: str) -> Problem:
    if not statement.startswith("["):
        fix = "Keep one. If it starts another march or hero, it needs a [[heading]] of its own."
        return in_english("This gives a key that has been given already.", fix, line=line)
    fix = "Put its keys under the first one. A list like [[march]] needs two brackets each time."
    return in_english(f"{statement[:60]} has been given already.", fix, line=line)


def _drop(statements: dict[int, str], line: int) -> None:
    """A heading takes its keys with it, or they would seem to clash with the table above."""
    if statements.pop(line).startswith("["):
        for later in [start for start in statements if start > line]:
            if statements[later].startswith("["):
                break
            del statements[later]
