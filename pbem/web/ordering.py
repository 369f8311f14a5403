"""Checks and takes the orders and letters that come by a link, which stands for the key."""

from typing import Any

from pbem.campaign import clock
from pbem.campaign.inbox.receipts import absence_words
from pbem.campaign.inbox.seat import Seat
from pbem.campaign.inbox.submit import Receipt, submit, submit_absence, submit_words
from pbem.campaign.storage.locking import locked
from pbem.forecast.checking import Verdict, verdict_on
from pbem.forecast.telling import mistake_lines, unread_lines
from pbem.orders.model import Orders
from pbem.orders.reader import require_due
from pbem.orders.replies.reply import Reply
from pbem.reading.problems import Refusal
from pbem.reading.tables import plain
from pbem.rules.order_cards import MARCHING_CARDS
from pbem.text import absence, desk, receipts, talk
from pbem.text.grammar import paragraph
from pbem.text.problems import cause_and_fix
from pbem.text.terms import term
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
        receipt = submit(
            seat, reply := seat.handed(raw), arrived, forecasting=False, ahead="refused"
        )
    if receipt.verdict.is_aside:
        return _about_a_letter(receipt)
    # The forecast is the slow part, so nobody waits on the lock for it.
    answer, view = _verdict(seat, reply), seat.view
    away = absence_words(receipt.absence)
    if receipt.outcome == "accepted":
        stored = receipts.CHOICE_ACCEPTED() if view.setup_step else desk.STORED(turn=receipt.turn)
        return answer | {"message": paragraph(stored, away)}
    why_not = desk.REJECTED()
    if receipt.outcome != "rejected":
        why_not = receipts.why_not(receipt.outcome, receipt.turn, view)
    held = receipts.standing(view, receipt.had_orders) if view.owes_orders else ""
    return answer | {"ok": False, "message": paragraph(why_not, held, away)}


def send_ahead(visit: Visit, raw: bytes) -> dict[str, Any]:
    """`ok` says that the orders are on the disk, and held for the turn after this one."""
    arrived = clock.now()
    with locked(visit.game.folder, PATIENCE):
        seat = visit.afresh().seat()
        receipt = submit(seat, seat.handed(raw), arrived, ahead="asked")
    verdict = receipt.verdict
    if verdict.is_aside:
        return _about_a_letter(receipt)
    if receipt.held:
        told = [_held_words(receipt, receipt.held), *unread_lines(verdict)]
    else:
        told = [receipts.why_not(receipt.outcome, receipt.turn, seat.view), *mistake_lines(verdict)]
    message = paragraph(*told, absence_words(receipt.absence))
    return verdict.as_json() | {"ok": bool(receipt.held), "message": message}


def go_away(visit: Visit, until: str) -> dict[str, Any]:
    with locked(visit.game.folder, PATIENCE):
        told = submit_absence(visit.afresh().seat(), until, clock.now())
    return {"ok": not told.fault, "message": absence_words(told, is_on_form=True)}


def write(visit: Visit, to: list[str], text: str) -> dict[str, Any]:
    with locked(visit.game.folder, PATIENCE):
        return _about_a_letter(submit_words(visit.afresh().seat(), to, text, clock.now()))


def _held_words(receipt: Receipt, orders: Orders) -> str:
    """Unlike a mail's, this turn's number cannot be a slip."""
    can_march = orders.card in MARCHING_CARDS
    return paragraph(
        absence.SAME_CARD(now=receipt.turn - 1) if receipt.repeats_card else "",
        absence.HELD_AS_ASKED(turn=receipt.turn, card=term("order card", orders.card)),
        absence.NO_MARCH_AHEAD() if can_march and not orders.march else "",
        absence.IDLE_MARCH_AHEAD() if orders.march and not can_march else "",
        absence.REPLACING_HELD() if receipt.had_held else "",
    )


def _about_a_letter(receipt: Receipt) -> dict[str, Any]:
    faults = [paragraph(*cause_and_fix(error)) for error in receipt.verdict.errors[:1]]
    sent = talk.SENT() if receipt.letters else ""
    message = paragraph(*faults, sent, absence_words(receipt.absence))
    return receipt.verdict.as_json() | {"ok": receipt.is_taken, "message": message}


def _verdict(seat: Seat, reply: Reply) -> dict[str, Any]:
    try:
        require_due(seat.view)
    except Refusal as refused:
        return Verdict(refused.problems, [], [], []).as_json()
    reading = seat.read(reply)
    as_read = {"orders": plain(reading.orders, omit=["key"])} if reading.orders else {}
    return verdict_on(reading, seat.view, seat).as_json() | as_read
