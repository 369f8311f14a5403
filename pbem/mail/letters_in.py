"""Finds the words of a mail that has no orders, and whom they are for."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pbem.campaign.inbox.correspondence import Correspondence
from pbem.campaign.storage.link_file import secrets_of
from pbem.campaign.talk.postbag import filed_in
from pbem.mail import outbox
from pbem.mail.incoming import Mail
from pbem.mail.open_game import OpenGame
from pbem.orders.replies.known import Known, holder_of
from pbem.orders.replies.own_words import own_words
from pbem.reading.decoding import WESTERN
from pbem.text import talk
from pbem.view.view import MODERATOR, PUBLIC

_MOST_ANSWERABLE = 1000


class Answer(NamedTuple):
    writer: str
    to: tuple[str, ...]
    is_to_a_leaver: bool = False


class KnownToModerator(NamedTuple):
    """The moderator's replies can quote nothing but the letters that they were sent."""

    address: str
    sent: Sequence[str]
    key: str = ""
    slip: str = ""
    code_page: str = WESTERN
    forms: Sequence[str] = ()
    examples: Sequence[str] = ()
    typed: Sequence[str] = ()
    accepted: Sequence[str] = ()
    typed_before: Sequence[str] = ()

    @classmethod
    def in_(cls, game: OpenGame) -> "KnownToModerator":
        sent = Correspondence(game.folder.path, MODERATOR).texts("sent")
        return cls(game.settings.sender, [text for _, text in sent])


def as_answer(game: OpenGame, mail: Mail) -> Answer | None:
    """If it replies to a letter. A reply to another mail of ours never does, whatever it quotes."""
    save = game.save
    answers = {
        each.mark_for(reader, save): Answer(
            reader, each.letter.answer_goes_to(reader), each.is_a_leavers(save)
        )
        for each in filed_in(game.folder.path)[-_MOST_ANSWERABLE:]
        for reader in [*save.position.players, MODERATOR]
        if each.is_open_to(reader, save)
    }
    if outbox.game_mark(game) in (last := "".join(mail.references[-1:])):
        return answers.get(last.strip("<").partition(".")[0])
    return answers.get(holder_of(" ".join(mail.bodies), {mark: mark for mark in answers}))


def words_in(game: OpenGame, mail: Mail, known: Known, to: Sequence[str]) -> str:
    """A signature would give an address away, so none that we know of goes to a player."""
    secrets = secrets_of(game.folder.path, game.save)
    bodies = mail.bodies[-1:] if mail.struck else mail.bodies
    words = next(filter(None, (own_words(body, known, secrets) for body in bodies)), "")
    is_bare = not (mail.references or mail.attachments or "".join(bodies).strip())
    if is_bare and f"[{game.settings.name}]" not in mail.subject:
        words = own_words(mail.subject, known, secrets)
    if list(to) != [MODERATOR]:
        with game.spoken_to(PUBLIC):  # one text goes to all its readers
            blank = talk.NO_ADDRESS()
        for address in filter(None, [mail.sender, *outbox.addresses(game).values()]):
            words = re.sub(re.escape(address), lambda _: blank, words, flags=re.I)
    return words
