"""`[web]` in `game.toml`: where the players' links lead, and what they offer."""

import re
from contextlib import suppress
from ipaddress import ip_address
from typing import Annotated, Any
from urllib.parse import urlsplit

from pbem.reading.fields import Flag, Parsed
from pbem.reading.problems import Misread, quoted
from pbem.reading.tables import Table

LOCAL_URL = "http://127.0.0.1:8000"
_URL = re.compile(
    r"(?i:https?)://(?:[\w-]+(?:\.[\w-]+)*|\[[0-9A-Fa-f:]+])(?::[0-9]{1,5})?(?:/[\w.~-]+)*"
)


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host.lower() == "localhost"


def url_of(value: Any) -> str:
    url = str(value)[:255].strip().rstrip("/")
    found = _URL.fullmatch(url)
    with suppress(ValueError):
        if not url or (found and urlsplit(url).port != 0):
            return url
    fix = 'Write it like "https://war.example.org", with no ? or # part.'
    raise Misread.because(f"{quoted(value)} is not an address that a link can begin with.", fix)


class Web(Table, frozen=True):
    url: Annotated[str, Parsed(url_of)] = ""
    adviser: Flag = False
    """Whether a player's page offers the strategist's orders."""

    def link(self, token: str) -> str:
        return f"{self.url or LOCAL_URL}/{token}"

    @property
    def is_exposed(self) -> bool:
        """Whether a link would cross a network unprotected."""
        parts = urlsplit(self.url)
        return parts.scheme == "http" and not is_loopback(parts.hostname or "")
