"""`outbox/`: what is owed. A mail is for a *reader*, whose address is looked up as it leaves.

So an address can be mended, or a seat change hands, while mail is waiting.
"""

import re
from collections import Counter
from email.message import EmailMessage
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote

from pbem.campaign.inbox.correspondence import Correspondence
from pbem.campaign.storage.disk import write_file
from pbem.campaign.storage.record import sha256
from pbem.mail.incoming import bodies_of
from pbem.mail.open_game import OpenGame
from pbem.reading.addresses import ascii_address
from pbem.view.view import MODERATOR

_ENVELOPE = re.compile(rb"(?:(?:From|Reply-To|To|X-Unsent): .*\n)*X-Pbem-For: (\S+)\r?\n")


class Owed(NamedTuple):
    path: Path
    reader: str
    """A player, the moderator, or the address of a spectator or a leaver."""
    address: str
    raw: bytes


def post(game: OpenGame, name: str, reader: str, message: EmailMessage, mark: str = "") -> None:
    """The same name makes the same file and Message-ID, so a step can safely be done again.

    A letter's `mark` goes into the id, where a reply will repeat it.
    """
    if reader in game.save.ledger.bots:
        name = f"unseated-{name}"
    label = f"spectator-{sha256(reader)[:8]}" if "@" in reader else reader
    file = f"{game.link.number:03}-{name}-{label}.eml"
    domain = sender(game).partition("@")[2]
    if not (domain and domain.isascii()):
        domain = "pbem.invalid"
    unique = mark or sha256(game.link.head + file + str(game.latest.question or ""))[:16]
    message.set_raw("Message-ID", f"<{unique}.{game_mark(game)}{domain}>")
    if reader in game.save.position.players or (reader == MODERATOR and mark):
        for text in bodies_of(message):
            Correspondence(game.folder.path, reader).keep(
                "sent", game.save.position.next_turn, text
            )
    write_file(game.outbox / file, _addressed(game, reader, message.as_bytes()))


def owed(game: OpenGame) -> list[Owed]:
    """Oldest first. Mail for one who has left is dropped; a file that is not ours is ignored."""
    found = []
    for path in sorted(game.outbox.glob("*.eml")):
        if not (envelope := _ENVELOPE.match(raw := path.read_bytes())):
            continue
        reader = unquote(envelope[1].decode())
        has_left = reader in game.save.ledger.bots and "-unseated-" not in path.name
        is_stranger = "@" in reader and reader not in game.settings.mail.spectators
        if has_left or (is_stranger and "-farewell-" not in path.name):
            path.unlink()
            continue
        if (ready := _addressed(game, reader, raw[envelope.end() :])) != raw:
            write_file(path, ready)
        found.append(Owed(path, reader, _address(game, reader), ready))
    return found


def game_mark(game: OpenGame) -> str:
    """It is in every id of this game's mail, and so in most bounces and replies."""
    return f"{game.link.seed_hash[:24]}@"


def addresses(game: OpenGame) -> dict[str, str]:
    """Of everyone who may have been sent mail, by reader, in the form in which they compare."""
    post = game.settings.mail
    typed = {name: game.settings.email(name) for name in game.save.position.players}
    typed |= {address: address for address in post.spectators} | {MODERATOR: post.moderator}
    return {reader: ascii_address(address).lower() for reader, address in typed.items() if address}


def sender(game: OpenGame) -> str:
    return ascii_address(game.settings.sender)


def sharing(game: OpenGame) -> list[str]:
    """One address for two players is most likely a slip, which would leak a player's secrets."""
    if game.settings.mail.shared_addresses:
        return []
    held = {name: at for name, at in addresses(game).items() if name in game.save.readers}
    counts = Counter(held.values())
    return [name for name, address in held.items() if counts[address] > 1]


def _address(game: OpenGame, reader: str) -> str:
    if reader == MODERATOR:
        return ascii_address(game.settings.mail.moderator)
    if reader in sharing(game):
        return ""
    return ascii_address(reader if "@" in reader else game.settings.email(reader))


def _addressed(game: OpenGame, reader: str, message: bytes) -> bytes:
    lines = {
        "From": sender(game),
        "Reply-To": sender(game),  # a provider or a mail program may put its own in From
        "To": _address(game, reader),
        "X-Unsent": "" if game.settings.mail.smtp else "1",  # so that it opens as a draft
        "X-Pbem-For": quote(reader),
    }
    return (
        "".join(f"{name}: {value}\r\n" for name, value in lines.items() if value).encode() + message
    )
