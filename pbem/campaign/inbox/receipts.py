"""A receipt in words: what was not read, what came of the orders, and which now stand."""

from pbem.campaign.inbox.submit import Outcome, Receipt
from pbem.campaign.storage.record import sha256
from pbem.forecast.telling import example_lines, forecast_lines, mistake_lines, unread_lines
from pbem.text import receipts
from pbem.text.grammar import paragraph
from pbem.text.letters import Note
from pbem.view.view import View

MOST_ERRORS = 5
"""One slip often makes several, and a long list is not read."""

OUTCOMES: dict[Outcome, str] = {
    "accepted": "orders accepted for turn {turn}",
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


def receipt_note(receipt: Receipt, view: View, is_late: bool = False) -> Note:
    outcome, reply, verdict, turn, had_orders = receipt
    parts = ["\n".join(unread_lines(verdict))]
    if outcome == "accepted":
        remarks = [
            receipts.LATE() if is_late else "",
            receipts.REPLACING() if had_orders else "",
            receipts.UNCHANGED() if reply.origin == "form" else "",
            receipts.FROM_A_QUOTATION() if reply.origin == "quoted" else "",
        ]
        parts.append("\n".join(forecast_lines(verdict, receipts.YOURS(turn=turn))))
        parts += [paragraph(*remarks), receipts.PROOF(digest=sha256(reply.raw))]
    else:
        parts.append(receipts.why_not(outcome, turn, view))
        if outcome == "rejected":
            parts.append("\n".join(mistake_lines(verdict, MOST_ERRORS)))
        if outcome == "rejected" or (outcome == "none-found" and not had_orders):
            parts.append("\n".join(example_lines(verdict)))
        parts.append(receipts.standing(view, had_orders) if view.owes_orders else "")
    return Note(receipts.subject(outcome, turn), "\n\n".join(filter(None, parts)))
