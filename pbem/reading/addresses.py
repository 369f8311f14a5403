"""Mail addresses. What passes here can go into a header or an SMTP command as it is."""

import re
import unicodedata
from contextlib import suppress
from typing import Annotated, Any

from pbem.reading.fields import Parsed
from pbem.reading.problems import Misread

_ADDRESS = r"[\w+'=&#%~-]+(?:\.[\w+'=&#%~-]+)*@[\w-]+(?:\.[\w-]+)*"
_LONGEST = 255


def address_in(text: str) -> str:
    """The first that the text holds, if any."""
    found = re.search(_ADDRESS, unicodedata.normalize("NFC", text)) if "@" in text else None
    return found[0] if found else ""


def address_of(value: Any) -> str:
    """The bare address of "ann@example.org" or "Ann <ann@example.org>". It may be empty."""
    text = value.strip().removeprefix("mailto:") if isinstance(value, str) else "?"
    if not text:
        return ""
    text = unicodedata.normalize("NFC", text)
    found = re.fullmatch(rf"[^<>@\r\n]*<({_ADDRESS})>|({_ADDRESS})", text[:_LONGEST])
    if not found or len(text) > _LONGEST:
        raise Misread.because("This is not one mail address.", 'Write it like "ann@example.org".')
    return found[1] or found[2]


def ascii_domain(domain: str) -> str:
    """By IDNA 2008. Python's own codec follows IDNA 2003, which makes "straße" into "strasse"."""
    if not domain.isascii():
        import idna  # few games need it

        with suppress(idna.IDNAError):
            return idna.encode(domain, uts46=True).decode()
    return domain


def ascii_address(address: str) -> str:
    """So far as it can be: the part before the @ has no ASCII form."""
    user, at, domain = address.rpartition("@")
    return user + at + ascii_domain(domain)


Address = Annotated[str, Parsed(address_of)]
