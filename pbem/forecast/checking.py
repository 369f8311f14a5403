"""`pbem check`: an order file's errors, repairs, warnings and forecast."""

from typing import Any, NamedTuple

from pbem.forecast.outlook import forecast
from pbem.forecast.step import Step
from pbem.orders.reader import parse_orders, read_orders, require_due
from pbem.reading.problems import Problem, Refusal
from pbem.text import verdicts
from pbem.text.problems import cause_and_fix
from pbem.view.view import View


class Verdict(NamedTuple):
    errors: list[Problem]
    repairs: list[Problem]
    warnings: list[Problem]
    steps: list[Step]

    def as_json(self) -> dict[str, Any]:
        def listed(problems: list[Problem]) -> list[dict[str, Any]]:
            return [
                {
                    "id": p.id,
                    **cause_and_fix(p)._asdict(),
                    "file": p.file,
                    "line": p.line,
                    "key": p.key,
                }
                for p in problems
            ]

        return {
            "ok": not self.errors,
            "errors": listed(self.errors),
            "repairs": listed(self.repairs),
            "warnings": listed(self.warnings),
            "steps": [{"text": s.text, "details": s.details, **s.figures} for s in self.steps],
        }


def check_orders(raw: bytes, name: str, view: View) -> Verdict:
    """It reads the file just as `pbem run` does, so the two agree on what is rejected."""
    require_due(view)
    repairs: list[Problem] = []
    try:
        document = parse_orders(raw, name)
        repairs = document.repairs
        orders = read_orders(document, view)
    except Refusal as refused:
        return Verdict(refused.problems, repairs, [], [])
    if orders.resign:
        return Verdict([], repairs, [], [Step(verdicts.RESIGNING())])
    steps, warnings = forecast(orders, view, document)
    return Verdict([], repairs, warnings, steps)
