"""The mail's door: hands each mail's orders or words to `submit`, and answers with the receipt."""

from pbem.campaign.deadlines import started
from pbem.campaign.inbox.receipts import OUTCOMES, receipt_note, turn_of
from pbem.campaign.inbox.seat import Seat
from pbem.campaign.inbox.submit import Receipt, submit, submit_words, unread
from pbem.campaign.tick.mending import allow_mending
from pbem.mail import outbox
from pbem.mail.answering import FOR_LETTERS, FOR_ORDERS, FOR_QUESTIONS, Received, answer
from pbem.mail.composing import report_files, view_for
from pbem.mail.finding import echo_name, find_orders
from pbem.mail.letters_in import as_answer, words_in
from pbem.mail.open_game import OpenGame
from pbem.orders.replies.short_answers import short_answer
from pbem.reading.problems import Refusal
from pbem.text import receipts, talk
from pbem.text.letters import Note
from pbem.view.view import MODERATOR

_WITHOUT_ORDERS = ("none-found", "only-quoted", "not-needed")


def receive(game: OpenGame, received: Received, is_cut: bool) -> int:
    """A mail with the player's key. Returns the turn that its orders came too late for, if any."""
    mail, player, arrived = received
    seat = Seat(game.folder, game.save, game.settings, player)
    try:
        with game.spoken_to(player):
            receipt = unread(seat, "too-large") if is_cut else _submit(game, seat, received)
    except (OSError, Refusal):
        raise
    except Exception:  # or this one mail would stop every later fetch
        game.news.troubles.append(f"A fault in pbem kept it from reading {mail.name}.eml.")
        receipt = unread(seat, "unread")
    if receipt.absence and not receipt.absence.fault:
        game.deadline = started(game.folder, game.settings)
    if told := OUTCOMES.get((receipt.instead_of or receipt).outcome):
        game.news.done.append(f"{player}: {told.format(turn=turn_of(receipt, seat.view))}.")
    if receipt.outcome not in ("accepted", "overtaken") and not _is_between_players(receipt):
        is_rejected = receipt.outcome not in (
            "none-found",
            "only-quoted",
            "stale",
            "posted",
            "held",
        )
        allow_mending(game, player, arrived, is_rejected)
    with game.spoken_to(player):
        answer_with(game, received, receipt)
    return receipt.turn if receipt.outcome == "stale" else 0


def answer_with(game: OpenGame, received: Received, receipt: Receipt, lead: str = "") -> None:
    player, deadline, raw = received.player, game.deadline, receipt.reply.raw
    is_late = bool(deadline.due and received.arrived > deadline.due and not deadline.paused)
    subject, text = receipt_note(receipt, view_for(game, player), is_late)
    paragraphs, files, allowance = [lead, text], {}, FOR_ORDERS
    if _is_between_players(receipt):
        allowance = FOR_LETTERS
        game.news.done.append("A mail was answered.")  # the moderator may be playing
    elif receipt.verdict.is_aside:  # it may say that the report was lost
        files, allowance = report_files(game, game.latest, player), FOR_QUESTIONS
        paragraphs.append(talk.REPORT_ATTACHED() if files else "")
    elif receipt.outcome in ("accepted", "held"):
        files = {echo_name(player, raw): raw}
        paragraphs.append(receipts.ATTACHED())
    note = Note(subject, "\n\n".join(filter(None, paragraphs)))
    answer(game, received, note, allowance, files, receipt.letters)


def _submit(game: OpenGame, seat: Seat, received: Received) -> Receipt:
    mail, player, arrived = received
    reply, is_one_of_several = find_orders(mail, seat, outbox.game_mark(game))
    if is_one_of_several:
        return unread(seat, "too-many")
    receipt = submit(seat, reply, arrived)
    # A later mail may quote bad orders too.
    seat.keep(reply, receipt.turn or -1, "late" if receipt.outcome == "stale" else "typed")
    if receipt.outcome not in _WITHOUT_ORDERS or (reply.raw and reply.origin == "typed"):
        return receipt
    answered = as_answer(game, mail)
    to = answered.to if answered and answered.writer == player else (MODERATOR,)
    if not (words := words_in(game, mail, seat, to)):
        return receipt
    quoting = "\n".join(mail.bodies)
    if not answered and (short := short_answer(words, quoting, seat.view, receipt.had_orders)):
        return submit(seat, short, arrived)
    posted = submit_words(seat, to, words, arrived)
    return posted if answered else posted._replace(instead_of=receipt)


def _is_between_players(receipt: Receipt) -> bool:
    is_question = receipt.letters and all(f.letter.is_with_moderator for f in receipt.letters)
    return receipt.verdict.is_aside and not (is_question or receipt.instead_of)
