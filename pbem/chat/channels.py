"""The group's channels, through Apprise. Their addresses are secrets, and are never shown."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from apprise import Apprise, AppriseAsset, NotifyBase, NotifyFormat, OverflowMode
from apprise.attachment.memory import AttachMemory

from pbem.campaign.settings.chat_table import Chat
from pbem.reports.post_markup import MARKDOWN, PLAIN, Section, messages

MOST_CHANNELS = 10
_LEAST_LENGTH = 100
_READ_AS_MARKDOWN = ("Discord", "Fluxer", "Guilded", "Mattermost", "Revolt", "Zulip")
"""Apprise hands these plain text as it is. For the rest it escapes whatever needs it."""

# Apprise and the libraries under it log addresses, and whatever a service answers.
for _library in ("apprise", "urllib3"):
    logging.getLogger(_library).setLevel(logging.CRITICAL + 1)


@dataclass
class Address:
    line: int
    url: str = field(repr=False)


class Channel:
    def __init__(self, line: int, service: NotifyBase, timeout: int) -> None:
        self._line, self._service = line, service
        self._is_markdown = str(service.service_name) in _READ_AS_MARKDOWN
        service.socket_connect_timeout = service.socket_read_timeout = timeout
        service.overflow_mode = OverflowMode.SPLIT  # Apprise's escapes may lengthen a message
        _limit_waiting(service, timeout)

    def __repr__(self) -> str:
        return f"{self._service.service_name} (line {self._line})"

    def parts_of(self, content: list[Section] | bytes) -> Sequence[str | bytes]:
        service = self._service
        if isinstance(content, bytes):
            is_slack_hook = service.service_name == "Slack" and vars(service)["mode"] != "bot"
            return [content] if service.attachment_support and not is_slack_hook else []
        most = max(_LEAST_LENGTH, service.body_maxlen)
        return messages(content, MARKDOWN if self._is_markdown else PLAIN, most)

    def send(self, part: str | bytes) -> bool:
        service, text = self._service, NotifyFormat.TEXT
        try:
            if isinstance(part, bytes):
                picture = AttachMemory(part, name="map.png", mimetype="image/png")
                return service.notify(body="", attach=picture, body_format=text)
            given_as = service.resolve_format(text) if self._is_markdown else text
            return service.notify(body=part, body_format=given_as)
        except Exception:  # its words may hold the address
            return False


def addresses_of(chat: Chat, game: Path) -> list[Address]:
    lines = enumerate(map(str.strip, chat.secret.read(game).splitlines()), 1)
    urls = {url: line for line, url in lines if url and not url.startswith("#")}
    if not 0 < len(urls) <= MOST_CHANNELS:
        cause = f"gave more than {MOST_CHANNELS} addresses" if urls else "gave no address"
        fix = "It must give each channel's address, one to a line."
        raise chat.secret.refusal(game, cause, fix)
    return [Address(line, url) for url, line in urls.items()]


def channel_at(address: Address, chat: Chat, game: Path) -> Channel:
    asset = AppriseAsset(app_id="pbem", image_url_mask="", image_url_logo="")
    try:
        service = Apprise.instantiate(address.url, asset)
    except Exception:  # likewise
        service = None
    if service is None:
        cause = f"gave no address that Apprise knows, on line {address.line}"
        raise chat.secret.refusal(game, cause, "The manual's page on chat has each service's form.")
    return Channel(address.line, service, chat.timeout)


def channels_of(chat: Chat, game: Path) -> list[Channel]:
    """Reads the addresses and checks their form. It sends nothing."""
    return [channel_at(address, chat, game) for address in addresses_of(chat, game)]


def _limit_waiting(service: NotifyBase, most: int) -> None:
    """Apprise would sleep for as long as a service asks, which may be an hour."""
    throttle: Callable[[object, float | None], None] = service.throttle

    def briefly(last_io: object = None, wait: float | None = None) -> None:
        if wait and wait > most:
            raise TimeoutError
        throttle(last_io, wait)

    vars(service)["throttle"] = briefly
