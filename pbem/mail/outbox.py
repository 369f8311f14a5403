"""`outbox/`: what is owed. A mail is for a *reader*, whose address is looked up as it leaves.

So an address can be mended, or a seat change hands, while mail is waiting.
"""

import re
from collections import Counter
from contextlib import suppress
from email.message import EmailMessage
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote

from pbem.campaign.inbox.correspondence import Correspondence
from pbem.campaign.storage.disk import write_file
from pbem.campaign.storage.record import sha256
from pbem.mail.incoming import bodies_of
from pbem.mail.open_game import OpenGame
from pbem.view.view import MODERATOR

_ENVELOPE = re.compile(rb"(?:(?:From|To|X-Unsent): .*\n)*X-Pbem-For: (\S+)\r?\n")


class Owed(NamedTuple):
    path: Path
    reader: str
    """A player, the moderator, or a spectator's address."""
    address: str
    raw: bytes


def post(game: OpenGame, name: str, reader: str, message: EmailMessage) -> None:
    """The same name makes the same file and Message-ID, so a step can safely be done again."""
    label = f"spectator-{sha256(reader)[:8]}" if "@" in reader else reader
    file = f"{game.link.number:03}-{name}-{label}.eml"
    domain = _ascii(game.settings.sender).partition("@")[2] or "pbem.invalid"
    message["Message-ID"] = f"<{sha256(game.link.head + file)[:24]}@{domain}>"
    if reader in game.save.position.players:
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
        if has_left or ("@" in reader and reader not in game.settings.mail.spectators):
            path.unlink()
            continue
        if (ready := _addressed(game, reader, raw[envelope.end() :])) != raw:
            write_file(path, ready)
        found.append(Owed(path, reader, _address(game, reader), ready))
    return found


def sender(game: OpenGame) -> str:
    return _ascii(game.settings.sender)


def sharing(game: OpenGame) -> list[str]:
    """One address for two players is most likely a slip, which would leak a player's secrets."""
    if game.settings.mail.shared_addresses:
        return []
    addresses = {name: game.settings.email(name).casefold() for name in game.save.people}
    counts = Counter(addresses.values())
    return [name for name, address in addresses.items() if address and counts[address] > 1]


def _address(game: OpenGame, reader: str) -> str:
    if reader == MODERATOR:
        return _ascii(game.settings.mail.moderator)
    if reader in sharing(game):
        return ""
    return _ascii(reader if "@" in reader else game.settings.email(reader))


def _addressed(game: OpenGame, reader: str, message: bytes) -> bytes:
    lines = {
        "From": sender(game),
        "To": _address(game, reader),
        "X-Unsent": "" if game.settings.mail.smtp else "1",  # so that it opens as a draft
        "X-Pbem-For": quote(reader),
    }
    return (
        "".join(f"{name}: {value}\r\n" for name, value in lines.items() if value).encode() + message
    )


def _ascii(address: str) -> str:
    user, at, domain = address.rpartition("@")
    with suppress(UnicodeError):
        domain = domain.encode("idna").decode()
    return user + at + domain
