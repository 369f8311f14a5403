"""The one way in for orders, by whichever door: read, check, store, and say what came of it."""

from collections.abc import Sequence
from datetime import date, datetime
from pathlib import Path
from typing import Literal, NamedTuple

from pbem.campaign import clock
from pbem.campaign.absence.going import set_away
from pbem.campaign.deadlines import deadline_of
from pbem.campaign.inbox.clearing import mark, take_out
from pbem.campaign.inbox.correspondence import Submitted
from pbem.campaign.inbox.held import Held, held_for, hold
from pbem.campaign.inbox.seat import Seat
from pbem.campaign.inbox.waiting import Submission, read_inbox
from pbem.campaign.storage.changes import counted_apart
from pbem.campaign.storage.disk import write_file
from pbem.campaign.storage.record import sha256
from pbem.campaign.talk.carrying import out_of_reach
from pbem.campaign.talk.postbag import Filed
from pbem.campaign.talk.writing import Unsendable, pass_on, write
from pbem.forecast.checking import Verdict, verdict_on
from pbem.forecast.outlook import message_steps
from pbem.orders.asides import is_aside, letter_of
from pbem.orders.intake import Reading
from pbem.orders.model import MessageOrder, Orders
from pbem.orders.replies.reply import Reply
from pbem.reading.problems import Misread, Problem, Refusal, problem
from pbem.rules.position import season_of
from pbem.view.letter import Kind

Outcome = Literal[
    "accepted", "rejected", "stale", "none-found", "overtaken", "only-quoted", "not-needed",
    "too-many", "too-large", "unread", "posted", "not-posted", "held", "away", "not-away",
]  # fmt: skip
Ahead = Literal["allowed", "refused", "asked"]
"""Whether a door takes orders for the turn after this one. If asked to, it takes no others."""


class Absence(NamedTuple):
    """What came of an `away_until`."""

    last_day: date | None
    deadline: str = ""
    fault: Problem | None = None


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
    absence: Absence | None = None
    had_held: bool = False
    """Orders were held for the next turn when these came."""
    held: Orders | None = None
    repeats_card: bool = False
    """These are held, and need the card that this turn's orders play."""
    out_of_reach: Sequence[str] = ()
    """Readers of the letters who must wait for their next report."""

    @property
    def is_taken(self) -> bool:
        return self.outcome in ("accepted", "held", "posted", "away")


def submit(
    seat: Seat, reply: Reply, arrived: datetime, forecasting: bool = True, ahead: Ahead = "allowed"
) -> Receipt:
    """Word of an absence counts even beside orders that do not. The caller holds the lock."""
    reading = seat.read(reply)
    is_own = reading.is_for_this_game and all(e.id != "wrong-player" for e in reading.errors)
    away_until = reading.document.get("away_until") if is_own and reply.origin == "typed" else None
    had_held = bool(held_for(seat.folder, seat.save, seat.player))
    if is_aside(reading.document) and reply.origin == "typed":
        messages = reading.aside.message if reading.aside else []
        receipt = _post(seat, messages, verdict_on(reading, seat.view, seat), arrived)
    elif ahead == "asked" or (ahead == "allowed" and seat.is_ahead(reading, is_asked=False)):
        receipt = _hold(seat, reading, int(arrived.timestamp()))
    else:
        receipt = _put_in_force(seat, reading, int(arrived.timestamp()), forecasting)
    receipt = receipt._replace(reply=reply, had_held=had_held)
    if away_until is None:
        return receipt
    absence = submit_absence(seat, away_until, arrived)
    if receipt.outcome == "posted" and (absence.fault or not receipt.letters):
        receipt = receipt._replace(outcome="not-away" if absence.fault else "away")
    return receipt._replace(absence=absence)


def submit_absence(seat: Seat, typed: object, arrived: datetime) -> Absence:
    try:
        last_day = set_away(seat.folder, seat.save, seat.settings, seat.player, typed, arrived)
    except Misread as misread:
        return Absence(None, fault=misread.problem)
    seat.view.deadline = deadline_of(seat.folder, seat.settings).in_words(seat.settings)
    return Absence(last_day, seat.view.deadline)


def _hold(seat: Seat, as_now: Reading, when: int) -> Receipt:
    """Nothing here touches the inbox, so this turn's orders stay as they are."""
    folder, reply, turn = seat.folder, as_now.reply, seat.view.next_turn + 1
    if seat.player not in seat.save.people or seat.view.setup_step:
        return unread(seat, "not-needed")
    if not reply.raw or reply.origin != "typed":
        return unread(seat, "none-found")
    reading, earlier = seat.read_ahead(reply), held_for(folder, seat.save, seat.player)
    is_barred = as_now.turn == turn and not seat.is_ahead(as_now, is_asked=True)
    orders = None if is_barred else reading.orders
    in_force = read_inbox(folder, seat.save, seat.settings).orders(seat.player)
    errors = (as_now if is_barred else reading).errors
    if as_now.turn != turn:
        not_ahead = problem("not-a-turn-ahead", next=turn, now=turn - 1)
        errors = [not_ahead if error.id == "wrong-turn" else error for error in errors]
    verdict = Verdict(errors, reading.repairs, [], [])
    receipt = Receipt("held", reply, verdict, turn, bool(in_force))
    if not orders:
        return receipt._replace(outcome="rejected")
    if earlier and earlier.raw != reply.raw and when < earlier.arrived <= clock.now().timestamp():
        return receipt._replace(outcome="overtaken")
    with counted_apart():
        seat.correspondence.note(Submitted(sha256(reply.raw), when, link=-1))
    hold(folder, seat.save, seat.player, Held(reply.raw, when))
    seat.keep(reply, turn)
    seat.keep(Reply.of_file(reply.raw), turn, "accepted")
    pass_on(folder.path, seat.save, seat.player, orders)
    is_same_year = season_of(turn) != "spring"
    repeats_card = bool(in_force and in_force.card == orders.card and is_same_year)
    return receipt._replace(held=orders, repeats_card=repeats_card)


def _put_in_force(seat: Seat, reading: Reading, when: int, forecasting: bool) -> Receipt:
    """The latest valid orders win, unless they are only quoted."""
    view, reply = seat.view, reading.reply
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
    readers = (name for each in letters for name in each.letter.to)
    waiting = out_of_reach(seat.folder.path, seat.save, seat.settings, readers)
    waiting = [name for name in waiting if name != seat.player]
    return unread(seat, outcome)._replace(verdict=told, letters=letters, out_of_reach=waiting)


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
