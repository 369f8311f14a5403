"""The one way in for orders, by whichever door: read, check, store, and say what came of it."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple

from pbem.campaign import clock
from pbem.campaign.inbox.clearing import mark, take_out
from pbem.campaign.inbox.correspondence import Submitted
from pbem.campaign.inbox.seat import Seat
from pbem.campaign.inbox.waiting import Submission, read_inbox
from pbem.campaign.storage.changes import counted_apart
from pbem.campaign.storage.disk import write_file
from pbem.campaign.storage.record import sha256
from pbem.campaign.talk.postbag import Filed
from pbem.campaign.talk.writing import Unsendable, pass_on, write
from pbem.forecast.checking import Verdict, verdict_on
from pbem.forecast.outlook import message_steps
from pbem.orders.asides import is_aside, letter_of
from pbem.orders.model import MessageOrder
from pbem.orders.replies.reply import Reply
from pbem.reading.problems import Refusal
from pbem.view.letter import Kind

Outcome = Literal[
    "accepted", "rejected", "stale", "none-found", "overtaken", "only-quoted", "not-needed",
    "too-many", "too-large", "unread", "posted", "not-posted",
]  # fmt: skip


class Receipt(NamedTuple):
    outcome: Outcome
    reply: Reply
    verdict: Verdict
    turn: int
    """That the orders are for."""
    had_orders: bool
    """Other valid orders were in force when these came."""
    letters: Sequence[Filed] = ()
    instead_of: "Receipt | None" = None
    """What came of looking for orders in the words that were then passed on."""


def submit(seat: Seat, reply: Reply, arrived: datetime, forecasting: bool = True) -> Receipt:
    """The latest valid orders win, unless they are only quoted. The caller holds the lock."""
    view, when = seat.view, int(arrived.timestamp())
    reading = seat.read(reply)
    if is_aside(reading.document) and reply.origin == "typed":
        messages = reading.aside.message if reading.aside else []
        return _post(seat, messages, verdict_on(reading, view, seat), arrived)._replace(reply=reply)
    if not view.owes_orders:
        return unread(seat, "not-needed")
    waiting = read_inbox(seat.folder, seat.save, seat.settings).submissions
    held = [sent for sent in waiting if sent.player == seat.player and sent.orders]
    outcome: Outcome = "accepted"
    is_stale = reading.is_for_this_game and 0 <= reading.turn < view.next_turn
    if not reply.raw or reading.aside or (is_stale and reply.origin != "typed"):
        outcome = "none-found"
    elif is_stale:
        outcome = "stale"
    elif held and reply.origin != "typed":
        outcome = "only-quoted"
    elif reading.errors:
        outcome = "rejected"
    elif any(when < _arrival(seat, sent) for sent in held if sent.raw != reply.raw):
        outcome = "overtaken"
    else:
        held = [sent for sent in held if sent.raw != reply.raw]
        _store(seat, reply.raw, when, waiting)
        seat.keep(reply, reading.turn)  # only now, or after a kill they would seem a repeat
        for raw in [*(sent.as_read for sent in held), reply.raw]:
            seat.keep(Reply.of_file(raw), reading.turn, "accepted")
        if reading.orders:
            pass_on(seat.folder.path, seat.save, seat.player, reading.orders)
    verdict = verdict_on(reading, seat.view, seat, forecasting and outcome == "accepted")
    return Receipt(outcome, reply, verdict, reading.turn, bool(held))


def submit_words(
    seat: Seat, to: Sequence[str], text: str, arrived: datetime, kind: Kind = "words"
) -> Receipt:
    """A letter that needed no TOML: from the page, or the words of a mail."""
    try:
        messages = [letter_of(to, text, seat.view, seat.secrets)]
    except Refusal as refused:
        return _post(seat, [], Verdict(refused.problems, [], [], [], is_aside=True), arrived)
    verdict = Verdict([], [], [], message_steps(messages, at_once=True), is_aside=True)
    return _post(seat, messages, verdict, arrived, kind)


def _post(
    seat: Seat, messages: list[MessageOrder], told: Verdict, arrived: datetime, kind: Kind = "words"
) -> Receipt:
    try:
        letters = write(seat.folder.path, seat.save, seat.player, messages, arrived, kind)
    except Unsendable as refused:
        letters, told = [], told._replace(errors=refused.problems, steps=[])
    outcome: Outcome = "not-posted" if told.errors else "posted"
    return unread(seat, outcome)._replace(verdict=told, letters=letters)


def unread(seat: Seat, why: Outcome) -> Receipt:
    """For what was not looked into."""
    has_orders = bool(read_inbox(seat.folder, seat.save, seat.settings).orders(seat.player))
    return Receipt(why, Reply(b"", "none"), Verdict([], [], [], []), 0, has_orders)


def _arrival(seat: Seat, sent: Submission) -> int:
    """A time to come was taken from a wrong clock, and must not hold back later orders."""
    digest, folder = sha256(sent.raw), seat.folder
    returned = [path for c in folder.corrections for path in c.path.glob("returned/*")]
    if noted := [each for each in seat.correspondence.submitted if each.digest == digest]:
        arrived = noted[0].arrived
    elif any(path.read_bytes() == sent.raw for path in returned):
        arrived = 0  # a rollback has put it back, so it is older than whatever came too late
    else:
        arrived = int(sent.path.stat().st_mtime)
    return arrived if arrived <= clock.now().timestamp() else 0


def _store(seat: Seat, raw: bytes, arrived: int, waiting: list[Submission]) -> None:
    """The player always has a file in the inbox, and one that the moderator put there is kept."""
    folder, player, record = seat.folder, seat.player, seat.correspondence
    earlier = [sent for sent in waiting if sent.player == player]
    ours = {sha256(raw), *(each.digest for each in record.submitted)}
    with counted_apart():
        for sent in earlier:
            if (digest := sha256(sent.raw)) not in ours:
                write_file(record.path / f"replaced-{digest[:12]}.toml", sent.raw)
        record.note(Submitted(sha256(raw), arrived, folder.record(folder.present).link.number))
    others = {sent.path.name for sent in waiting if sent.player != player}
    name = f"{player}.toml" if f"{player}.toml" not in others else f"{player}.submitted.toml"
    write_file(folder.inbox / name, raw)
    take_out(folder, {mark(sent.path, sent.raw) for sent in earlier} - {mark(Path(name), raw)})
