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
    text = unicodedata.normalize("NFC", text)
    found = re.search(_ADDRESS, _marks_as_letters(text)) if "@" in text else None
    return text[found.start() : found.end()] if found else ""


def address_of(value: Any) -> str:
    """The bare address of "ann@example.org" or "Ann <ann@example.org>". It may be empty."""
    text = value.strip().removeprefix("mailto:") if isinstance(value, str) else "?"
    if not text:
        return ""
    text = unicodedata.normalize("NFC", text)
    shape = _marks_as_letters(text[:_LONGEST])
    found = re.fullmatch(rf"[^<>@\r\n]*<({_ADDRESS})>|({_ADDRESS})", shape)
    if not found or len(text) > _LONGEST:
        raise Misread.because("This is not one mail address.", 'Write it like "ann@example.org".')
    return text[slice(*found.span(1 if found[1] else 2))]


def _marks_as_letters(text: str) -> str:
    """Python's patterns take the vowel signs of Hindi or Thai for no part of a word."""
    return "".join("a" if unicodedata.category(each) in ("Mn", "Mc") else each for each in text)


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
