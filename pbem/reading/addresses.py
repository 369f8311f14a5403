"""Mail addresses. What passes here can go into a header or an SMTP command as it is."""

import re
from typing import Annotated, Any

from pbem.reading.fields import Parsed
from pbem.reading.problems import Misread

_ADDRESS = r"[\w+'=&#%~-]+(?:\.[\w+'=&#%~-]+)*@[\w-]+(?:\.[\w-]+)*"


def address_in(text: str) -> str:
    """The first that the text holds, if any."""
    found = re.search(_ADDRESS, text) if "@" in text else None
    return found[0] if found else ""


def address_of(value: Any) -> str:
    """The bare address of "ann@example.org" or "Ann <ann@example.org>". It may be empty."""
    text = value.strip().removeprefix("mailto:") if isinstance(value, str) else "?"
    if not text:
        return ""
    found = re.fullmatch(rf"[^<>@\r\n]*<({_ADDRESS})>|({_ADDRESS})", text[:255])
    if not found:
        raise Misread.because("This is not one mail address.", 'Write it like "ann@example.org".')
    return found[1] or found[2]


Address = Annotated[str, Parsed(address_of)]
