"""A verdict in words, for the terminal and for a receipt."""

from pbem.forecast.checking import Verdict


def verdict_lines(verdict: Verdict, whose: str) -> list[str]:
    mended = [f"Mended: {repair}" for repair in verdict.repairs]
    if verdict.errors:
        return [*mended, *map(str, verdict.errors)]
    lines = [f"{whose} are valid. If nobody interferes:", ""]
    for step in verdict.steps:
        lines += [f"- {step.text}", *(f"    {detail}" for detail in step.details)]
    remarks = mended + [f"Warning: {warning}" for warning in verdict.warnings]
    return [*lines, "", *remarks] if remarks else lines
