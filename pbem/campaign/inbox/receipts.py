"""A receipt in words: what was not read, what came of the orders, and which now stand."""

from pbem.campaign.inbox.submit import Absence, Outcome, Receipt
from pbem.campaign.storage.record import sha256
from pbem.forecast.telling import (
    example_lines,
    forecast_lines,
    has_unread_words,
    mended_lines,
    mistake_lines,
    step_lines,
    unread_lines,
)
from pbem.text import absence, receipts, talk
from pbem.text.grammar import paragraph
from pbem.text.letters import Note
from pbem.text.problems import worded
from pbem.view.view import View

MOST_ERRORS = 5
"""One slip often makes several, and a long list is not read."""

OUTCOMES: dict[Outcome, str] = {
    "accepted": "orders accepted for {turn}",
    "held": "orders held for {turn}",
    "away": "word of an absence",
    "rejected": "orders rejected",
    "too-many": "orders rejected",
    "stale": "stale orders",
    "none-found": "no orders found",
    "overtaken": "orders not used",
    "only-quoted": "orders not used",
    "too-large": "orders not read",
    "unread": "orders not read",
    "not-needed": "no orders are needed",
}
"""For the moderator, who may be playing, and so is told no more."""


def turn_of(receipt: Receipt, view: View) -> str:
    """For the slot in `OUTCOMES`."""
    return "the set-up" if view.setup_step else f"turn {receipt.turn}"


def receipt_note(receipt: Receipt, view: View, is_late: bool = False) -> Note:
    outcome, reply, verdict, turn, had_orders, _, instead_of, *_ = receipt
    parts = [absence_words(receipt.absence), "\n".join(unread_lines(verdict))]
    if outcome == "accepted":
        remarks = [
            receipts.LATE() if is_late else "",
            receipts.REPLACING() if had_orders else "",
            receipts.UNCHANGED() if reply.origin == "form" else "",
            receipts.FROM_A_QUOTATION() if reply.origin == "quoted" else "",
        ]
        parts.append("\n".join(forecast_lines(verdict, receipts.YOURS(turn=turn))))
        parts += [paragraph(*remarks), receipts.PROOF(digest=sha256(reply.raw))]
    elif outcome == "held":
        parts.insert(0, held_words(receipt, view))
        parts += ["\n".join(mended_lines(verdict)), receipts.PROOF(digest=sha256(reply.raw))]
    else:
        parts += _unaccepted(receipt, view)
        parts.append(talk.ONLY_WORDS() if instead_of and view.owes_orders else "")
        if instead_of and instead_of.outcome != "none-found":  # or it was just a question
            parts += _unaccepted(instead_of, view)
        if _needs_example(instead_of or receipt):
            parts.append("\n".join(example_lines((instead_of or receipt).verdict)))
        parts.append(receipts.standing(view, had_orders) if view.owes_orders else "")
    if receipt.had_held and outcome != "held":
        parts.append(absence.ALSO_HELD(turn=view.next_turn + 1, now=view.next_turn))
    if has_unread_words(verdict) and not verdict.is_aside:
        parts.append(talk.HOW_TO_ASK())
    subject = talk.PASSED_ON() if instead_of and outcome == "posted" else ""
    subject = receipts.CHOICE_ACCEPTED() if verdict.is_choice else subject
    return Note(subject or receipts.subject(outcome, turn), "\n\n".join(filter(None, parts)))


def held_words(receipt: Receipt, view: View) -> str:
    """They may be this turn's with a mistyped number, so it says what stands for this turn."""
    now = view.next_turn
    return paragraph(
        absence.HELD(turn=receipt.turn, now=now),
        absence.REPLACING_HELD() if receipt.had_held else "",
        absence.SAME_CARD(now=now) if receipt.repeats_card else "",
        receipts.standing(view, receipt.had_orders),
        absence.IF_MISTYPED(now=now),
    )


def absence_words(told: Absence | None, is_on_form: bool = False) -> str:
    if told and told.fault:
        return paragraph(absence.NOT_NOTED(), worded(told.fault))
    return absence.noted(told.last_day, told.deadline, is_on_form) if told else ""


def _unaccepted(receipt: Receipt, view: View) -> list[str]:
    outcome, verdict = receipt.outcome, receipt.verdict
    if outcome in ("posted", "away", "not-away"):
        delay = talk.with_next_report(receipt.out_of_reach)
        return ["\n".join(step_lines(verdict)), delay, "\n".join(mended_lines(verdict))]
    mistakes = mistake_lines(verdict, MOST_ERRORS) if outcome in ("rejected", "not-posted") else []
    return [receipts.why_not(outcome, receipt.turn, view), "\n".join(mistakes)]


def _needs_example(receipt: Receipt) -> bool:
    is_lost = receipt.outcome == "none-found" and not receipt.had_orders
    return is_lost or receipt.outcome == "rejected"
