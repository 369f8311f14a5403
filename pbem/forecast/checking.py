"""`pbem check`: an order file's errors, repairs, warnings and forecast."""

from typing import Any, NamedTuple

from pbem.forecast.known_from_view import KnownFromView
from pbem.forecast.outlook import forecast, message_steps
from pbem.forecast.step import Step
from pbem.orders.asides import is_aside
from pbem.orders.intake import Reading, is_plain, read_reply
from pbem.orders.model import Orders
from pbem.orders.replies.known import Known
from pbem.orders.replies.reply import Reply, as_file
from pbem.orders.revising import not_at_issue, orders_standing, revised
from pbem.orders.setup_answers import ANSWERING, choice_in
from pbem.reading.document import Document
from pbem.reading.problems import Problem, problem
from pbem.reading.tables import plain
from pbem.rules.questions import Question, kinds_in
from pbem.text import setup, verdicts
from pbem.text.problems import cause_and_fix
from pbem.view.planning import as_planned
from pbem.view.view import View


class Verdict(NamedTuple):
    errors: list[Problem]
    repairs: list[Problem]
    warnings: list[Problem]
    steps: list[Step]
    example: str = ""
    """Orders that would work, if these do not."""
    is_aside: bool = False
    is_choice: bool = False
    """It is of the set-up, and so of no turn."""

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
            "example": self.example,
            "is_letter": self.is_aside,
        }


def check_orders(raw: bytes, name: str, view: View) -> Verdict:
    """From a view alone, as a player has it."""
    known = KnownFromView(view)
    reply = Reply(raw) if is_plain(raw) else as_file(raw, known)
    return verdict_on(read_reply(reply, name, view), view, known)


def verdict_on(reading: Reading, view: View, known: Known, forecasting: bool = True) -> Verdict:
    reply, document, orders, errors, repairs, aside = reading
    if aside or is_aside(document):
        steps = message_steps(aside.message, at_once=True) if aside else []
        return Verdict(errors, repairs, [], steps, is_aside=True)
    if not orders:
        from pbem.forecast.example import working_example  # it needs much that a forecast does not

        return Verdict(errors, repairs, [], [], working_example(reading, view))
    if not forecasting:
        return Verdict([], repairs, [], [])
    if view.question and view.setup_step:
        steps, warnings = _choice_foreseen(orders, view, view.question, document)
        return Verdict([], repairs, reply.located(warnings), steps, is_choice=True)
    if view.question:
        steps, warnings = _answer_foreseen(orders, view, view.question, document, known)
        return Verdict([], repairs, reply.located(warnings), steps)
    if orders.resign:
        steps = [Step(verdicts.RESIGNING()), *message_steps(orders.message)]
        return Verdict([], repairs, [], steps)
    steps, warnings = forecast(orders, view, document, known)
    return Verdict([], repairs, reply.located(warnings), steps)


def _choice_foreseen(
    answer: Orders, view: View, question: Question, document: Document
) -> tuple[list[Step], list[Problem]]:
    choice = choice_in(answer)
    steps = [Step(setup.chosen(view, choice))]
    if "setup" in kinds_in(choice.waive or ()):
        steps.append(Step(setup.LEFT()))
    counted = {"setup": ANSWERING, "standing": ["waive"], "this-season": ["waive"]}
    idle = [[key] for key in not_at_issue(document, question)]
    for table, keys in counted.items():
        idle += [[table, key] for key in plain(answer).get(table, {}) if key not in keys]
    return steps, [document.locate(path, problem("not-at-issue", key=path[-1])) for path in idle]


def _answer_foreseen(
    answer: Orders, view: View, question: Question, document: Document, known: Known
) -> tuple[list[Step], list[Problem]]:
    """From that moment on. A part that cannot change is worth a word only if it has."""
    from pbem.forecast.at_a_question import foreseen

    orders = revised(orders_standing(view), answer, question, view.pack)
    orders.tactic, orders.wait = [o for o in orders.tactic if o.card in view.me.tactics], False
    if question.is_about_the_card:
        steps, warnings = forecast(orders, as_planned(view, with_fresh=True), document, known)
    else:
        steps, warnings = foreseen(orders, answer, view, question, document)
        steps += message_steps(answer.message)
    changed = [
        k for k in not_at_issue(document, question) if plain(answer).get(k) != view.orders.get(k)
    ]
    return steps, [
        *(document.locate([k], problem("not-at-issue", key=k)) for k in changed),
        *warnings,
    ]
