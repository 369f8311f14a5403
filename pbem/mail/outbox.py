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

from pbem.campaign.disk import write_file
from pbem.campaign.record import sha256
from pbem.mail.office import Office
from pbem.view.view import MODERATOR

_ENVELOPE = re.compile(rb"(?:(?:From|To|X-Unsent): .*\n)*X-Pbem-For: (\S+)\r?\n")


class Owed(NamedTuple):
    path: Path
    reader: str
    """A player, the moderator, or a spectator's address."""
    address: str
    raw: bytes


def post(office: Office, name: str, reader: str, message: EmailMessage) -> None:
    """The same name makes the same file and Message-ID, so a step can safely be done again."""
    label = f"spectator-{sha256(reader)[:8]}" if "@" in reader else reader
    file = f"{office.link.number:03}-{name}-{label}.eml"
    domain = _ascii(office.settings.sender).partition("@")[2] or "pbem.invalid"
    message["Message-ID"] = f"<{sha256(office.link.head + file)[:24]}@{domain}>"
    write_file(office.outbox / file, _addressed(office, reader, message.as_bytes()))


def owed(office: Office) -> list[Owed]:
    """Oldest first. Mail for one who has left is dropped; a file that is not ours is ignored."""
    found = []
    for path in sorted(office.outbox.glob("*.eml")):
        if not (envelope := _ENVELOPE.match(raw := path.read_bytes())):
            continue
        reader = unquote(envelope[1].decode())
        has_left = reader in office.save.ledger.bots and "-unseated-" not in path.name
        if has_left or ("@" in reader and reader not in office.settings.mail.spectators):
            path.unlink()
            continue
        if (ready := _addressed(office, reader, raw[envelope.end() :])) != raw:
            write_file(path, ready)
        found.append(Owed(path, reader, _address(office, reader), ready))
    return found


def sender(office: Office) -> str:
    return _ascii(office.settings.sender)


def sharing(office: Office) -> list[str]:
    """One address for two players is most likely a slip, which would leak a player's secrets."""
    if office.settings.mail.shared_addresses:
        return []
    addresses = {name: office.settings.email(name).casefold() for name in office.save.people}
    counts = Counter(addresses.values())
    return [name for name, address in addresses.items() if address and counts[address] > 1]


def _address(office: Office, reader: str) -> str:
    if reader == MODERATOR:
        return _ascii(office.settings.mail.moderator)
    if reader in sharing(office):
        return ""
    return _ascii(reader if "@" in reader else office.settings.email(reader))


def _addressed(office: Office, reader: str, message: bytes) -> bytes:
    lines = {
        "From": sender(office),
        "To": _address(office, reader),
        "X-Unsent": "" if office.settings.mail.smtp else "1",  # so that it opens as a draft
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
