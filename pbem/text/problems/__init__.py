"""What is wrong with something that was typed, and how to mend it.

Most modules here have `WORDINGS`: for each id, a function that takes the problem's arguments.
"""

from pbem.reading.problems import Problem
from pbem.text.catalogue import say
from pbem.text.grammar import noted, paragraph
from pbem.text.problems.wording import Wording

__all__ = ["Wording", "cause_and_fix", "worded"]


def cause_and_fix(problem: Problem) -> Wording:
    """A problem is stored for good, so it may be one that only another release knew."""
    from pbem.text.problems.by_id import WORDINGS  # most commands meet no problem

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
