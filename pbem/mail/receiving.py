"""The mail's door: hands each mail's orders to `submit`, and answers with the receipt."""

from datetime import datetime, timedelta

from pbem.campaign import clock
from pbem.campaign.inbox.receipts import OUTCOMES, receipt_note
from pbem.campaign.inbox.seat import Seat
from pbem.campaign.inbox.submit import Receipt, submit, unread
from pbem.campaign.tick.mending import allow_mending
from pbem.mail import outbox
from pbem.mail.composing import note_mail, view_for
from pbem.mail.finding import echo_name, find_orders
from pbem.mail.incoming import Mail
from pbem.mail.open_game import OpenGame
from pbem.reading.problems import Refusal
from pbem.text import letters, receipts

MOST_RECEIPTS = 10
"""To one player in a day, so that two programs cannot answer each other for ever."""


def receive(game: OpenGame, mail: Mail, player: str, arrived: datetime, is_cut: bool) -> int:
    """Returns the turn that the orders came too late for, if they did."""
    seat = Seat(game.folder, game.save, game.settings, player)
    try:
        receipt = unread(seat, "too-large") if is_cut else _submit(game, seat, mail, arrived)
    except (OSError, Refusal):
        raise
    except Exception:  # or this one mail would stop every later fetch
        game.news.troubles.append(f"A fault in pbem kept it from reading {mail.name}.eml.")
        receipt = unread(seat, "unread")
    game.news.done.append(f"{player}: {OUTCOMES[receipt.outcome].format(turn=receipt.turn)}.")
    if receipt.outcome not in ("accepted", "overtaken"):
        is_rejected = receipt.outcome not in ("none-found", "only-quoted", "stale")
        allow_mending(game, player, arrived, is_rejected)
    _answer(game, player, mail, arrived, receipt)
    return receipt.turn if receipt.outcome == "stale" else 0


def _submit(game: OpenGame, seat: Seat, mail: Mail, arrived: datetime) -> Receipt:
    reply, is_one_of_several = find_orders(mail, seat, outbox.game_mark(game))
    if is_one_of_several:
        return unread(seat, "too-many")
    receipt = submit(seat, reply, arrived)
    # A later mail may quote bad orders too.
    seat.keep(reply, receipt.turn, "late" if receipt.outcome == "stale" else "typed")
    return receipt


def _answer(game: OpenGame, player: str, mail: Mail, arrived: datetime, receipt: Receipt) -> None:
    day_ago = (clock.now() - timedelta(days=1)).timestamp()
    earlier = game.state.receipts.get(player, {})
    recent = {name: at for name, at in earlier.items() if at > day_ago and name != mail.name}
    if len(recent) < MOST_RECEIPTS:
        game.state.receipts[player] = recent | {mail.name: int(clock.now().timestamp())}
        view, deadline, raw = view_for(game, player), game.deadline, receipt.reply.raw
        is_late = bool(deadline.due and arrived > deadline.due and not deadline.paused)
        subject, text = receipt_note(receipt, view, is_late)
        files = {echo_name(player, raw): raw} if receipt.outcome == "accepted" else {}
        paragraphs = [text, receipts.ATTACHED() if files else ""]
        if len(recent) == MOST_RECEIPTS - 1:
            paragraphs.append(receipts.LAST())
        note = letters.receipt(view, subject, paragraphs)
        name = f"receipt-{int(arrived.timestamp())}-{mail.name[:6]}"
        outbox.post(game, name, player, note_mail(game, player, note, files, answering=mail))
    game.remember()
