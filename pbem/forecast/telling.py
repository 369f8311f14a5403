"""A verdict in words, for the terminal and for a receipt."""

from pbem.forecast.checking import Verdict
from pbem.text.problems import worded


def verdict_lines(verdict: Verdict, whose: str) -> list[str]:
    mended = [f"Mended: {worded(repair)}" for repair in verdict.repairs]
    if verdict.errors:
        return [*mended, *map(worded, verdict.errors)]
    lines = [f"{whose} are valid. If nobody interferes:", ""]
    for step in verdict.steps:
        lines += [f"- {step.text}", *(f"    {detail}" for detail in step.details)]
    remarks = mended + [f"Warning: {worded(warning)}" for warning in verdict.warnings]
    return [*lines, "", *remarks] if remarks else lines
