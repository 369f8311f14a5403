"""What a seat's mail may quote, and the form in which a quotation is compared with it."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Protocol

_NO_LETTER = re.compile(r"[^\w#]+")
_ASCII_MARKS = bytes(code for code in range(128) if not (chr(code).isalnum() or chr(code) == "#"))
_IN_QUERY = r"[A-Za-z0-9%.~=&?_-]"
_LINK = re.compile(
    r"(?i:https?://|<tel:|(?<=[<(\[])mailto:|mailto:(?=[^\s>?]{1,255}\?))[^\s>]*"
    # A part of one that was too long for its line, as a link with ready orders is.
    rf"|(?<!{_IN_QUERY})(?=(?:{_IN_QUERY}*?%[0-9A-F]{{2}}){{2}}){_IN_QUERY}+"
)


class Known(Protocol):
    """Each list has the latest first."""

    @property
    def key(self) -> str: ...

    @property
    def address(self) -> str:
        """The game's own."""

    @property
    def code_page(self) -> str:
        """The one encoding older than Unicode that the seat's files may be in."""

    @property
    def slip(self) -> str:
        """The lines that end each of our mails."""

    @property
    def sent(self) -> Sequence[str]:
        """Our mails and reports."""

    @property
    def forms(self) -> Sequence[str]: ...

    @property
    def examples(self) -> Sequence[str]:
        """The orders that those forms have behind a #."""

    @property
    def typed(self) -> Sequence[str]:
        """The seat's orders for this turn, good or bad."""

    @property
    def accepted(self) -> Sequence[str]:
        """Those that have been in force. Only the first still is."""

    @property
    def typed_before(self) -> Sequence[str]:
        """Its orders for earlier turns."""


def letters(text: str) -> str:
    """What is left whatever marks, indents or wraps a text, or rewrites its links."""
    return _all_letters(_LINK.sub("", text) if ":" in text or "%" in text else text)


def _all_letters(text: str) -> str:
    """A # stays, since it undoes an order."""
    if text.isascii():  # as most lines are, and this is many times quicker
        return text.encode().lower().translate(None, _ASCII_MARKS).decode()
    return _NO_LETTER.sub("", unicodedata.normalize("NFKC", text).casefold()).replace("_", "")


def cut_at(line: str, count: int) -> tuple[str, str]:
    """The line before and after its first `count` letters."""
    for place, letter in enumerate(_LINK.sub(lambda link: " " * len(link[0]), line)):
        if (count := count - len(_all_letters(letter))) < 0:
            return line[:place], line[place:]
    return line, ""


def holder_of(text: str, keys: Mapping[str, str]) -> str:
    """The seat whose key comes first in the text, if any is there."""
    said = _all_letters(text)
    places = {said.find(letters(key)): player for player, key in keys.items()}
    return places[min(places.keys() - {-1})] if places.keys() - {-1} else ""
