"""Answers a player's mail, at the address on record, and only so often."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from pbem.campaign import clock
from pbem.campaign.talk.postbag import Filed
from pbem.campaign.talk.writing import MOST_TO_PLAYERS
from pbem.mail import outbox
from pbem.mail.composing import note_mail, view_for
from pbem.mail.incoming import Mail
from pbem.mail.letters_out import footer
from pbem.mail.open_game import OpenGame
from pbem.text import letters, receipts
from pbem.text.letters import Note


class Allowance(NamedTuple):
    """Of answers to one player in a day, so that two programs cannot answer each other for ever."""

    name: str
    most: int


# Apart, so that neither much talk nor a forger can cost a player the receipt for their orders.
FOR_ORDERS = Allowance("", 10)
FOR_QUESTIONS = Allowance(":words", 10)
FOR_LETTERS = Allowance(":letters", MOST_TO_PLAYERS + 1)


class Received(NamedTuple):
    mail: Mail
    player: str
    arrived: datetime


def answer(
    game: OpenGame,
    received: Received,
    note: Note,
    allowance: Allowance,
    files: Mapping[str, bytes] = {},
    posted: Sequence[Filed] = (),
) -> None:
    """A reply to the receipt for one letter goes where that letter went."""
    mail, player, arrived = received
    day_ago, account = (clock.now() - timedelta(days=1)).timestamp(), player + allowance.name
    earlier = game.state.receipts.get(account, {})
    recent = {name: at for name, at in earlier.items() if at > day_ago and name != mail.name}
    if len(recent) < allowance.most and game.takes_mail(player):
        game.state.receipts[account] = recent | {mail.name: int(clock.now().timestamp())}
        paragraphs, mark = [note.text], ""
        if len(posted) == 1:
            paragraphs.append(footer(game, posted[0], player))
            mark = posted[0].mark_for(player, game.save)
        if len(recent) == allowance.most - 1:
            paragraphs.append(receipts.LAST())
        if player in game.save.ledger.bots:  # so it has no key
            note = Note(note.subject, "\n\n".join(paragraphs))
        else:
            note = letters.receipt(view_for(game, player), note.subject, paragraphs)
        name = f"receipt-{int(arrived.timestamp())}-{mail.name[:6]}"
        outbox.post(game, name, player, note_mail(game, player, note, files, mail), mark)
    game.remember()
