"""What is wrong with something that was typed, and how to mend it."""

from typing import NamedTuple

from pbem.reading.problems import Problem


class Wording(NamedTuple):
    cause: str
    fix: str = ""


def cause_and_fix(problem: Problem) -> Wording:
    return Wording(**problem.arguments)


def worded(problem: Problem) -> str:
    """With its file, line and key."""
    where = ", ".join(filter(None, [problem.file, f"line {problem.line}" if problem.line else ""]))
    if problem.key:
        where = f"{where} ({problem.key})" if where else problem.key
    return ": ".join(filter(None, [where, " ".join(cause_and_fix(problem)).strip()]))
