"""Puts each new letter in the outbox, for each of its readers."""

from datetime import timedelta

from pbem.campaign import clock
from pbem.campaign.talk.postbag import Filed, filed_in
from pbem.campaign.talk.writing import pass_on
from pbem.mail import outbox
from pbem.mail.composing import note_mail, view_for
from pbem.mail.open_game import OpenGame
from pbem.rules.events import EVERYONE
from pbem.text import letters, talk
from pbem.text.letters import Note
from pbem.view.view import MODERATOR

STALE = timedelta(days=14)
"""Older letters are not sent again when `mail/state.json` has been lost."""


def queue_letters(game: OpenGame) -> None:
    path, state = game.folder.path, game.state
    for name, orders in game.inbox().in_force.items():  # a file may have been put there by hand
        pass_on(path, game.save, name, orders)
    filed = filed_in(path)
    last = min(state.letters, filed[-1].number if filed else 0)  # a damaged one has been deleted
    for each in filed:
        is_fresh = last or each.letter.at > (clock.now() - STALE).timestamp()
        if each.number > last and is_fresh:
            _queue(game, each)
            state.letters = each.number
            game.remember()
    state.letters = filed[-1].number if filed else 0


def footer(game: OpenGame, filed: Filed, reader: str) -> str:
    """How to answer, with the mark by which an answer is known if its headers are lost."""
    way = talk.how_to_answer(filed.letter.answer_goes_to(reader))
    return f"{way}\n{talk.CODE(code=filed.mark_for(reader, game.save))}"


def _queue(game: OpenGame, filed: Filed) -> None:
    letter, save = filed.letter, game.save
    if MODERATOR in letter.to:
        game.news.done.append(f"{letter.sender} has written to you. `pbem status` shows it.")
    is_by_mail = any(map(game.settings.email, save.position.players))
    for reader in save.readers if EVERYONE in letter.to else letter.to:
        is_for_them = reader != letter.sender and filed.is_open_to(reader, save)
        if is_for_them and game.takes_mail(reader) and (is_by_mail or reader == MODERATOR):
            mark = filed.mark_for(reader, save)
            with game.spoken_to(reader):
                message = note_mail(game, reader, _note(game, filed, reader))
            outbox.post(game, f"note-{letter.at}-{mark[:4]}", reader, message, mark)


def _note(game: OpenGame, filed: Filed, reader: str) -> Note:
    letter, names = filed.letter, game.save.ledger.names
    said = "\n".join(f"> {line}".rstrip() for line in letter.text.splitlines())
    parts = [talk.lead(letter, reader, names), said, footer(game, filed, reader)]
    if reader == MODERATOR:
        parts.append(f'Or use `pbem say GAME --to "{letter.sender}" TEXT`.')
    elif reader in game.save.people:
        parts.append(letters.key_lines(view_for(game, reader)))
    return Note(talk.subject(letter, names), "\n\n".join(filter(None, parts)))
