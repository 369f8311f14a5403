"""The group's channels. Their addresses are secrets, and are held only here."""

import logging
from pathlib import Path
from typing import NamedTuple

from apprise import Apprise, AppriseAsset, NotifyBase

from pbem.campaign.settings.chat_table import Chat

MOST_CHANNELS = 10

# Apprise and the libraries under it log addresses, and whatever a service answers.
for _library in ("apprise", "urllib3"):
    logging.getLogger(_library).propagate = False


class Channel(NamedTuple):
    line: int
    service: NotifyBase

    def __repr__(self) -> str:
        """All that may be shown of it."""
        return f"{self.service.service_name} (line {self.line})"


def service_at(url: str) -> NotifyBase | None:
    return Apprise.instantiate(url, AppriseAsset(app_id="pbem"))


def channels_of(chat: Chat, game: Path) -> list[Channel]:
    """Reads the addresses and checks their form. It sends nothing."""
    secret = chat.secret
    lines = enumerate(map(str.strip, secret.read(game).splitlines()), 1)
    urls = {url: line for line, url in lines if url and not url.startswith("#")}
    if not 0 < len(urls) <= MOST_CHANNELS:
        cause = f"gave more than {MOST_CHANNELS} addresses" if urls else "gave no address"
        raise secret.refusal(game, cause, "It must give each channel's address, one to a line.")
    channels = []
    for url, line in urls.items():
        if (service := service_at(url)) is None:
            fix = "The manual's page on chat shows each service's form."
            raise secret.refusal(game, f"gave no address that Apprise knows, on line {line}", fix)
        channels.append(Channel(line, service))
    return channels
