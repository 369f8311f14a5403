"""Checks and takes the orders and letters that come by a link, which stands for the key."""

from typing import Any

from pbem.campaign import clock
from pbem.campaign.inbox.seat import Seat
from pbem.campaign.inbox.submit import Receipt, submit, submit_words
from pbem.campaign.storage.locking import locked
from pbem.forecast.checking import Verdict, verdict_on
from pbem.orders.reader import require_due
from pbem.orders.replies.reply import Reply
from pbem.reading.problems import Refusal
from pbem.reading.tables import plain
from pbem.text import desk, receipts, talk
from pbem.text.grammar import paragraph
from pbem.text.problems import cause_and_fix
from pbem.web.visits import Visit

PATIENCE = 45
"""Seconds that orders wait for the game's lock: less than a proxy waits for an answer."""


def check(visit: Visit, raw: bytes) -> dict[str, Any]:
    seat = visit.seat()
    return _verdict(seat, seat.file(raw))


def send(visit: Visit, raw: bytes) -> dict[str, Any]:
    """`ok` says that the orders are on the disk, and in force."""
    arrived = clock.now()
    with locked(visit.game.folder, PATIENCE):
        seat = visit.afresh().seat()  # the season may have run, or the seat changed hands
        receipt = submit(seat, reply := seat.handed(raw), arrived, forecasting=False)
    if receipt.verdict.is_aside:
        return _about_a_letter(receipt)
    # The forecast is the slow part, so nobody waits on the lock for it.
    answer, view = _verdict(seat, reply), seat.view
    if receipt.outcome == "accepted":
        return answer | {"message": desk.STORED(turn=receipt.turn)}
    why_not = desk.REJECTED()
    if receipt.outcome != "rejected":
        why_not = receipts.why_not(receipt.outcome, receipt.turn, view)
    held = receipts.standing(view, receipt.had_orders) if view.owes_orders else ""
    return answer | {"ok": False, "message": paragraph(why_not, held)}


def write(visit: Visit, to: list[str], text: str) -> dict[str, Any]:
    with locked(visit.game.folder, PATIENCE):
        return _about_a_letter(submit_words(visit.afresh().seat(), to, text, clock.now()))


def _about_a_letter(receipt: Receipt) -> dict[str, Any]:
    faults = [paragraph(*cause_and_fix(error)) for error in receipt.verdict.errors[:1]]
    return receipt.verdict.as_json() | {"message": paragraph(*faults) or talk.SENT()}


def _verdict(seat: Seat, reply: Reply) -> dict[str, Any]:
    try:
        require_due(seat.view)
    except Refusal as refused:
        return Verdict(refused.problems, [], [], []).as_json()
    reading = seat.read(reply)
    as_read = {"orders": plain(reading.orders, omit=["key"])} if reading.orders else {}
    return verdict_on(reading, seat.view, seat).as_json() | as_read
