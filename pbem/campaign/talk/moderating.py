"""The moderator's side: the questions that wait, and answers and announcements."""

from collections.abc import Sequence
from pathlib import Path

from pbem.campaign import clock
from pbem.campaign.storage.link_file import secrets_of
from pbem.campaign.storage.save import Save
from pbem.campaign.talk.postbag import file_letter, filed_in
from pbem.orders.model import LONGEST_MESSAGE
from pbem.orders.replies.known import holder_of
from pbem.reading.fields import Prose
from pbem.reading.problems import Refusal, refusing
from pbem.reading.spelling import fold, resolve
from pbem.rules.events import EVERYONE
from pbem.view.letter import Kind, Letter
from pbem.view.view import MODERATOR


def waiting_questions(game: Path, save: Save) -> list[Letter]:
    """Until they are answered or dismissed, or the seat changes hands. No announcement answers."""
    waiting: list[Letter] = []
    for letter in (each.letter for each in filed_in(game) if not each.is_a_leavers(save)):
        if letter.kind == "dismissal" and EVERYONE in letter.to:
            waiting = []
        elif letter.sender == MODERATOR:
            waiting = [question for question in waiting if question.sender not in letter.to]
        elif letter.is_with_moderator:
            waiting.append(letter)
    return waiting


def speak(game: Path, save: Save, to: Sequence[str], typed: str, kind: Kind = "words") -> list[str]:
    """To each in private, or else to all. Returns who they are. The caller holds the lock."""
    with refusing():
        seats = [*save.position.players, EVERYONE]
        own = {fold(name): seat for seat, name in save.ledger.names.items()}
        named = (own.get(fold(n)) or resolve(n, seats, "player", plurals=False) for n in to)
        readers = list(dict.fromkeys(named))
        text = Prose(LONGEST_MESSAGE, lines=True).read(typed, {})
    if kind == "words" and not text:
        raise Refusal.because("There is nothing to say.", "Give the words, in quotation marks.")
    if holder_of(text, {secret: secret for secret in secrets_of(game, save)}):
        fix = "Take it out. `pbem mail send --again WHO` sends a player theirs."
        raise Refusal.because("This has a player's key or link in it.", fix)
    readers = [EVERYONE] if EVERYONE in readers or not readers else readers
    at, turn = int(clock.now().timestamp()), save.position.next_turn
    for reader in readers:
        file_letter(game, Letter(MODERATOR, (reader,), text, at, turn, kind), save)
    return readers
