"""A verdict in words, for the terminal and for a receipt."""

from collections.abc import Iterator

from pbem.forecast.checking import Verdict
from pbem.reading.problems import MOST_PROBLEMS, Problem
from pbem.text import verdicts
from pbem.text.grammar import paragraph
from pbem.text.problems import cause_and_fix, worded

_LEFT_OUT = (
    "not-read", "more-not-read", "taken-as-quoted", "file-not-read", "report-withdrawn",
    "talk-limited",
)  # fmt: skip


def unread_lines(verdict: Verdict) -> list[str]:
    """These come first, since they may be what the player meant to order."""
    return [paragraph(*cause_and_fix(p)) for p in verdict.repairs if p.id in _LEFT_OUT]


def has_unread_words(verdict: Verdict) -> bool:
    return any(each.id == "not-read" for each in verdict.repairs)


def mistake_lines(verdict: Verdict, most: int = MOST_PROBLEMS + 1) -> list[str]:
    lines = list(map(worded, verdict.errors[:most]))
    return [*lines, verdicts.MORE()] if verdict.errors[most:] else lines


def mended_lines(verdict: Verdict) -> list[str]:
    mended: list[Problem] = [repair for repair in verdict.repairs if repair.id not in _LEFT_OUT]
    return [verdicts.MENDED(repair=worded(repair)) for repair in mended]


def example_lines(verdict: Verdict) -> list[str]:
    return [verdicts.EXAMPLE(), "", verdict.example.rstrip()] if verdict.example else []


def step_lines(verdict: Verdict) -> Iterator[str]:
    for step in verdict.steps:
        yield from [f"- {step.text}", *(f"    {detail}" for detail in step.details)]


def outlook_lines(verdict: Verdict) -> list[str]:
    """The steps and warnings, each as one line of a list."""
    steps = [paragraph(step.text, *step.details) for step in verdict.steps]
    return steps + [verdicts.WARNING(warning=worded(warning)) for warning in verdict.warnings]


def forecast_lines(verdict: Verdict, whose: str) -> list[str]:
    """`whose` names the orders: "Your orders for turn 3"."""
    valid = verdicts.VALID_CHOICE() if verdict.is_choice else verdicts.VALID(orders=whose)
    lines = [verdicts.LETTER() if verdict.is_aside else valid, ""]
    lines += step_lines(verdict)
    warnings = [verdicts.WARNING(warning=worded(warning)) for warning in verdict.warnings]
    return [*lines, "", *remarks] if (remarks := mended_lines(verdict) + warnings) else lines
