"""What is wrong with something that was typed, and how to mend it.

Each module here has `WORDINGS`: for each id, a function that takes the problem's arguments.
"""

from collections.abc import Callable

from pbem.reading.problems import IN_ENGLISH, Problem
from pbem.text.catalogue import say
from pbem.text.problems import files
from pbem.text.problems.wording import Wording

__all__ = ["WORDINGS", "Wording", "cause_and_fix", "worded"]

WORDINGS: dict[str, Callable[..., Wording]] = {
    IN_ENGLISH: Wording,
    **files.WORDINGS,
}


def cause_and_fix(problem: Problem) -> Wording:
    """A problem is stored for good, so it may be one that only another release knew."""
    try:
        return WORDINGS[problem.id](**problem.arguments)
    except (LookupError, TypeError, ValueError, AttributeError):
        return Wording(say("Something here needs a second look."), say("Check what was typed."))


def worded(problem: Problem) -> str:
    """With its file, line and key."""
    where = ", ".join(filter(None, [problem.file, f"line {problem.line}" if problem.line else ""]))
    if problem.key:
        where = f"{where} ({problem.key})" if where else problem.key
    return ": ".join(filter(None, [where, " ".join(cause_and_fix(problem)).strip()]))
