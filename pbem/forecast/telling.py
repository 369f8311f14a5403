"""A verdict in words, for the terminal and for a receipt."""

from pbem.forecast.checking import Verdict
from pbem.text import verdicts
from pbem.text.problems import worded


def verdict_lines(verdict: Verdict, whose: str) -> list[str]:
    """`whose` names the orders: "Your orders for turn 3"."""
    mended = [verdicts.MENDED(repair=worded(repair)) for repair in verdict.repairs]
    if verdict.errors:
        return [*mended, *map(worded, verdict.errors)]
    lines = [verdicts.VALID(orders=whose), ""]
    for step in verdict.steps:
        lines += [f"- {step.text}", *(f"    {detail}" for detail in step.details)]
    remarks = mended + [verdicts.WARNING(warning=worded(warning)) for warning in verdict.warnings]
    return [*lines, "", *remarks] if remarks else lines
