"""The group's channels. Their addresses are secrets, and are held only here."""

import logging
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from apprise import Apprise, AppriseAsset, NotifyBase

from pbem.campaign.settings.chat_table import Chat

MOST_CHANNELS = 10

# Apprise and the libraries under it log addresses, and whatever a service answers.
for _library in ("apprise", "urllib3"):
    logging.getLogger(_library).propagate = False


@dataclass
class Address:
    line: int
    url: str = field(repr=False)


class Channel(NamedTuple):
    line: int
    service: NotifyBase

    def __repr__(self) -> str:
        """All that may be shown of it."""
        return f"{self.service.service_name} (line {self.line})"

    def send(self, part: str) -> bool:
        return bool(self.service.notify(body=part))


def channel_at(address: Address, chat: Chat, game: Path) -> Channel:
    if (service := Apprise.instantiate(address.url, AppriseAsset(app_id="pbem"))) is None:
        cause = f"gave no address that Apprise knows, on line {address.line}"
        raise chat.secret.refusal(game, cause, "The manual's page on chat has each service's form.")
    return Channel(address.line, service)


def channels_of(chat: Chat, game: Path) -> list[Channel]:
    """Reads the addresses and checks their form. It sends nothing."""
    secret = chat.secret
    lines = enumerate(map(str.strip, secret.read(game).splitlines()), 1)
    urls = {url: line for line, url in lines if url and not url.startswith("#")}
    if not 0 < len(urls) <= MOST_CHANNELS:
        cause = f"gave more than {MOST_CHANNELS} addresses" if urls else "gave no address"
        raise secret.refusal(game, cause, "It must give each channel's address, one to a line.")
    return [channel_at(Address(line, url), chat, game) for url, line in urls.items()]
