"""Finds whose mail has bounced or been answered by a program, and tells the moderator."""

import re
from collections.abc import Collection
from urllib.parse import unquote

from pbem.campaign.storage.record import sha256
from pbem.mail import outbox
from pbem.mail.open_game import OpenGame
from pbem.mail.robots import Robot
from pbem.mail.sending import say_once
from pbem.text.letters import Note
from pbem.view.view import MODERATOR

_SOMEONE = "someone"
_NOTES = {
    "bounce": Note(
        "Mail to {reader} has bounced",
        "Check their address in game.toml, and then use `pbem mail send --again`.",
    ),
    "delay": Note("Mail to {reader} is delayed", "The server is still trying."),
    "complaint": Note(
        "Mail to {reader} was reported as spam", "Ask them to mark the game's address as safe."
    ),
    "automatic": Note(
        "Mail to {reader} got an automatic reply", "Read it, in case the mail did not reach them."
    ),
}


def readers_of(game: OpenGame, bounce: Robot, seats: Collection[str]) -> list[str]:
    """Empty if it is not about this game. `seats` are those whose keys it holds, if any."""
    text, addresses = bounce.text, outbox.addresses(game)
    labels = [unquote(label) for label in re.findall(r"(?i)X-Pbem-For: *([\w%.~-]+)", text)]
    has_our_id = outbox.game_mark(game) in text
    if not (seats or has_our_id) and (labels or "@pbem.invalid>" in text):
        return []  # another game's, in a mailbox that they share
    is_about_ours = has_our_id or f"[{game.settings.name}]" in text
    if bounce.kind == "automatic" and not (seats or is_about_ours):
        return []  # a player's address alone says nothing, as it does in a bounce
    own = outbox.sender(game).lower()
    words = {word.strip(".'") for word in re.split(r"[^\w@.+'%~#-]+", text.lower())} - {own}
    named = [reader for reader, address in addresses.items() if address in words]
    known = {*addresses, *game.save.position.players}
    readers = [label for label in labels[:1] if label in known] or [*seats] or named
    if not readers and is_about_ours:
        return [_SOMEONE]
    return readers


def report(game: OpenGame, bounce: Robot, reader: str, kept_as: str) -> None:
    """By mail once a turn for each address, since that mail may itself bounce."""
    subject, advice = _NOTES[bounce.kind]
    subject = subject.format(reader="the moderator" if reader == MODERATOR else reader)
    news = game.news.done if bounce.kind == "automatic" else game.news.troubles
    news.append(text := f"{subject}. {advice} The notice is {kept_as}.")
    if reader != MODERATOR:
        whom = sha256(f"{reader} {outbox.addresses(game).get(reader)}")[:8]
        say_once(game, f"{bounce.kind}-{whom}", MODERATOR, Note(subject, text))
