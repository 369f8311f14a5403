"""Turns mail into order files in the inbox, and answers each with a receipt."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from pbem.campaign import clock
from pbem.campaign.inbox.waiting import as_issued
from pbem.campaign.storage.record import sha256
from pbem.campaign.tick.mending import allow_mending
from pbem.forecast.checking import check_orders
from pbem.forecast.telling import verdict_lines
from pbem.mail import outbox
from pbem.mail.accepting import accept, held_since
from pbem.mail.composing import note_mail, view_for
from pbem.mail.finding import echo_name, find_orders
from pbem.mail.incoming import Mail
from pbem.mail.open_game import OpenGame
from pbem.mail.state import Accepted
from pbem.orders.reader import parse_orders
from pbem.reading.problems import Refusal
from pbem.text import letters, receipts
from pbem.view.view import View

MOST_RECEIPTS = 10
"""To one player in a day, so that two programs cannot answer each other for ever."""


class Answer(NamedTuple):
    outcome: str
    paragraphs: list[str]
    used: bytes = b""
    late_for: int = 0


def receive(game: OpenGame, mail: Mail, player: str, arrived: datetime, is_cut: bool) -> int:
    """Returns the turn that the orders came too late for, if they did."""
    if player in game.save.ledger.bots:
        game.news.done.append(f"Mail for a general's seat ({player}) was not answered.")
        return 0
    view = view_for(game, player)
    try:
        answer = _judge(game, view, None if is_cut else mail, arrived)
    except (OSError, Refusal):
        raise
    except Exception:  # or this one mail would stop every later fetch
        game.news.troubles.append(f"A fault in pbem kept it from reading {mail.name}.eml.")
        standing = receipts.standing(view, held_since(game, player) is not None)
        answer = Answer("orders not read", [receipts.UNREAD, standing])
    game.news.done.append(f"{player}: {answer.outcome}.")
    _send_receipt(game, view, mail, arrived, answer)
    return answer.late_for


def _send_receipt(
    game: OpenGame, view: View, mail: Mail, arrived: datetime, answer: Answer
) -> None:
    player = view.viewer
    day_ago = (clock.now() - timedelta(days=1)).timestamp()
    earlier = game.state.receipts.get(player, {})
    recent = {name: at for name, at in earlier.items() if at > day_ago and name != mail.name}
    if len(recent) < MOST_RECEIPTS:
        game.state.receipts[player] = recent | {mail.name: int(clock.now().timestamp())}
        if len(recent) == MOST_RECEIPTS - 1:
            answer.paragraphs.append(receipts.LAST)
        note = letters.receipt(view, answer.outcome.capitalize(), answer.paragraphs)
        files = {echo_name(answer.used): answer.used} if answer.used else {}
        name = f"receipt-{int(arrived.timestamp())}-{mail.name[:6]}"
        outbox.post(game, name, player, note_mail(game, note, files, answering=mail))
    game.remember()


def _judge(game: OpenGame, view: View, mail: Mail | None, arrived: datetime) -> Answer:
    """There is no `mail` if it was too large to read."""
    player, turn = view.viewer, view.next_turn
    if not view.owes_orders:
        return Answer("no orders are needed", [receipts.not_needed(view)])
    since = held_since(game, player)
    standing = receipts.standing(view, since is not None)

    def unusable(outcome: str, *why: str, is_rejected: bool = True) -> Answer:
        allow_mending(game, view, arrived, is_rejected)
        return Answer(outcome, [*why, receipts.standing(view, since is not None)])

    if not mail:
        return unusable("orders not read", receipts.TOO_LARGE)
    found = find_orders(mail, turn, view.key, lambda raw: _is_blank_form(game, player, raw))
    if not found:
        return unusable("no orders found", receipts.NONE_FOUND, is_rejected=False)
    if found.rivals:
        return unusable("orders rejected", receipts.TOO_MANY)
    if (meant := _turn_of(found.raw)) is not None and meant < turn:
        stale = unusable("stale orders", receipts.stale(meant), is_rejected=False)
        return stale._replace(late_for=meant)
    verdict = check_orders(found.raw, "", as_issued(game.folder, view, found.raw))
    said = "\n".join(verdict_lines(verdict, f"Your orders for turn {turn}"))
    if verdict.errors:
        return unusable("orders rejected", receipts.FAULTY, said)
    digest, when = sha256(found.raw), int(arrived.timestamp())
    is_repeat = digest == getattr(game.state.accepted.get(player), "digest", "")
    if since is not None and not is_repeat and (when < since or not found.is_deliberate):
        why = receipts.OVERTAKEN if found.is_deliberate else receipts.ONLY_QUOTED
        return Answer("orders not used", [why, standing])
    accept(game, player, found.raw, Accepted(digest, when, game.link.number))
    is_late = game.deadline.due and arrived > game.deadline.due and not game.deadline.paused
    remarks = [
        receipts.LATE * bool(is_late),
        receipts.REPLACING * (since is not None and not is_repeat),
        receipts.UNCHANGED * (found.where == "form"),
        receipts.ALSO_TYPED * found.is_also_typed,
    ]
    paragraphs = [said, " ".join(filter(None, remarks)), receipts.proof(digest)]
    return Answer(f"orders accepted for turn {turn}", paragraphs, found.raw)


def _turn_of(raw: bytes) -> int | None:
    with suppress(Refusal):
        if type(turn := parse_orders(raw, "").get("turn")) is int:
            return turn
    return None


def _is_blank_form(game: OpenGame, player: str, raw: bytes) -> bool:
    """The present one or an older one, however a mailer has wrapped it."""
    turn = _turn_of(raw)
    issued = [entry for entry in game.folder.lineage if turn and entry.turn in (0, turn - 1)]
    forms = [entry.reports(player) / "orders.toml" for entry in issued]
    return any(
        parse_orders(form.read_bytes(), "").data == parse_orders(raw, "").data
        for form in forms
        if form.is_file()
    )
