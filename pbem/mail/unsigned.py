"""Mail with no seat's key: an answer to a letter, a player's own question, or a stranger's."""

import re
from contextlib import suppress
from datetime import datetime, timedelta

from pbem.campaign import clock
from pbem.campaign.inbox.seat import Seat
from pbem.campaign.inbox.submit import submit_words, unread
from pbem.campaign.talk.moderating import speak
from pbem.campaign.talk.writing import Unsendable, write
from pbem.mail import outbox
from pbem.mail.answering import FOR_QUESTIONS, Received, answer
from pbem.mail.composing import note_mail, report_files
from pbem.mail.finding import find_orders
from pbem.mail.incoming import Mail
from pbem.mail.letters_in import Answer, KnownToModerator, as_answer, words_in
from pbem.mail.open_game import OpenGame
from pbem.mail.receiving import answer_with
from pbem.orders.model import MessageOrder
from pbem.reading.problems import Refusal
from pbem.text import receipts, talk
from pbem.text.grammar import paragraph
from pbem.text.letters import Note
from pbem.text.problems import worded
from pbem.view.view import MODERATOR

_RECENT = timedelta(days=7)
"""A first fetch meets old mail, which is past answering."""
_A_KEY = re.compile(r"\bkey\W{1,9}[a-z2-7]{4}(-[a-z2-7]{4}){3}\b", re.IGNORECASE)
_A_GAMES_ID = re.compile(r"<(?:[0-9a-f]{16}\.)?[0-9a-f]{24}@")


def writer_of(game: OpenGame, mail: Mail, arrived: datetime) -> Answer | None:
    """Proved by a letter's mark; or else, with nobody in `to`, only claimed by the From line."""
    if answered := as_answer(game, mail):
        return answered
    addresses = outbox.addresses(game)
    seats = [name for name in game.save.position.players if addresses.get(name) == mail.sender]
    is_recent = clock.now() - arrived < _RECENT
    return Answer(seats[0], ()) if len(seats) == 1 and is_recent and _is_ours(game, mail) else None


def receive_unsigned(game: OpenGame, mail: Mail, sent: Answer, arrived: datetime) -> None:
    if sent.writer == MODERATOR:
        _pass_the_answer_on(game, mail, sent)
        return
    with game.spoken_to(sent.writer):
        _from_a_player(game, mail, sent, arrived)


def _from_a_player(game: OpenGame, mail: Mail, sent: Answer, arrived: datetime) -> None:
    received = Received(mail, sent.writer, arrived)
    seat = Seat(game.folder, game.save, game.settings, sent.writer)
    is_unseated = sent.writer in game.save.ledger.bots
    reply, to = find_orders(mail, seat, outbox.game_mark(game)).reply, sent.to or (MODERATOR,)
    if reply.raw and reply.origin == "typed":
        _refuse_orders(game, received, is_unseated)
    elif is_unseated or not sent.to:
        with game.spoken_to(MODERATOR):
            words = words_in(game, mail, seat, [MODERATOR]) or talk.NO_WORDS()
        receipt = submit_words(
            seat, [MODERATOR], words, arrived, "words" if sent.to else "unsigned"
        )
        lead = talk.SEAT_IS_A_BOTS() if is_unseated else talk.NO_KEY()
        answer_with(game, received, receipt._replace(instead_of=unread(seat, "none-found")), lead)
    else:
        answer_with(game, received, submit_words(seat, to, words_in(game, mail, seat, to), arrived))


def _is_ours(game: OpenGame, mail: Mail) -> bool:
    """Games may share a mailbox, with each other and with the moderator's own mail."""
    if ids := [each for each in mail.references if _A_GAMES_ID.match(each)]:
        return outbox.game_mark(game) in ids[0]
    if f"[{game.settings.name}]" in mail.subject:
        return True
    texts = [*mail.bodies, *(file.text for file in mail.attachments)]
    is_anothers = re.search(r"\[.+]", mail.subject) or any(map(_A_KEY.search, texts))
    return not is_anothers and outbox.sender(game).lower() in ("", *mail.recipients)


def _refuse_orders(game: OpenGame, received: Received, is_unseated: bool) -> None:
    """The moderator may be playing, and so hears only that there were some."""
    _, player, arrived = received
    with suppress(Unsendable):
        notice = [MessageOrder([MODERATOR], "")]
        write(game.folder.path, game.save, player, notice, arrived, "unsigned-orders")
    text = paragraph(talk.NO_KEY(), talk.ORDERS_NEED_KEY())
    note = Note(receipts.subject("overtaken", 0), talk.SEAT_IS_A_BOTS() if is_unseated else text)
    answer(game, received, note, FOR_QUESTIONS, report_files(game, game.latest, player))


def _pass_the_answer_on(game: OpenGame, mail: Mail, sent: Answer) -> None:
    to = sent.to
    try:
        if sent.is_to_a_leaver:
            cause = f"{to[0]}'s seat has changed hands since, and its new holder would read this."
            raise Refusal.because(cause, "Write to the old one yourself, or use `pbem say`.")
        speak(game.folder.path, game.save, to, words_in(game, mail, KnownToModerator.in_(game), to))
        game.news.done.append(f"Your answer goes to {to[0]}.")
    except Refusal as refused:
        note = Note(
            f"Your answer to {to[0]} has not gone", "\n".join(map(worded, refused.problems))
        )
        outbox.post(game, f"unsent-{mail.name[:6]}", MODERATOR, note_mail(game, MODERATOR, note))
