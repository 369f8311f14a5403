"""What is wrong with something that was typed, and how to mend it.

Most modules here have `WORDINGS`: for each id, a function that takes the problem's arguments.
"""

from collections.abc import Callable

from pbem.reading.problems import IN_ENGLISH, Hint, Problem
from pbem.text.catalogue import say
from pbem.text.grammar import noted, paragraph
from pbem.text.problems import (
    absences,
    files,
    laying,
    mistakes,
    near_toml,
    senders,
    values,
    warnings,
)
from pbem.text.problems.wording import Wording, advice

__all__ = ["WORDINGS", "Wording", "cause_and_fix", "worded"]


def _in_english(cause: str, fix: str | Hint = "") -> Wording:
    return Wording(str(cause), fix if isinstance(fix, str) else advice(fix))


WORDINGS: dict[str, Callable[..., Wording]] = {
    IN_ENGLISH: _in_english,
    **absences.WORDINGS,
    **files.WORDINGS,
    **laying.WORDINGS,
    **near_toml.WORDINGS,
    **values.WORDINGS,
    **senders.WORDINGS,
    **mistakes.WORDINGS,
    **warnings.WORDINGS,
}


def cause_and_fix(problem: Problem) -> Wording:
    """A problem is stored for good, so it may be one that only another release knew."""
    # What is missing has no line to be found by.
    arguments = {"key": problem.key} if problem.id == "missing" else problem.arguments
    try:
        return WORDINGS[problem.id](**arguments)
    except (LookupError, TypeError, ValueError, AttributeError):
        return Wording(say("Something here needs a second look."), say("Check what was typed."))


def worded(problem: Problem) -> str:
    """With its file, line and key."""
    line = say("line {number}", number=problem.line) if problem.line else ""
    where = problem.file or line
    if problem.file and line:
        where = say("{file}, {line}", file=problem.file, line=line)
    where = noted(where, problem.key) if where else problem.key
    told = paragraph(*cause_and_fix(problem))
    return say("{where}: {problem}", where=where, problem=told) if where else told
