"""Turns a file's bytes into text, however it was saved."""

import math
import re
from contextlib import suppress

from pbem.reading.problems import Misread

_UNICODE = ("utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be")
_LINE_END = re.compile("\r\r?\n|\r|\x85|\u2028|\u2029")
"""To TOML a Unicode line end is just a letter, so a comment would swallow the next line."""
_OTHER_FORMATS = {
    rb"PK\x03\x04": "word-or-zip",
    rb"\xd0\xcf\x11\xe0": "word",
    rb"\{\\rtf": "rich-text",
    rb"%PDF": "pdf",
    rb"\x89PNG|\xff\xd8\xff": "picture",
    rb"(?i)\s*<(!doctype|html|head|body|meta|div|\?xml)": "web-page",
}
WESTERN = "cp1252"


def decode(raw: bytes, code_page: str = WESTERN) -> tuple[str, str]:
    """The text with plain line ends, and the encoding that it was in if that was not UTF-8.

    `code_page` is the one encoding older than Unicode that the file's author might have used.
    """
    for signature, what in _OTHER_FORMATS.items():
        if re.match(signature, raw):
            raise Misread("not-plain-text", what=what)
    text, encoding = _best_reading(raw, code_page)
    return _LINE_END.sub("\n", text), _name(encoding)


def recoded(raw: bytes, code_page: str) -> tuple[bytes, str]:
    """In UTF-8 if it is in that code page, with the page's name; or else as it is.

    Whatever reads a stored file knows only Unicode and `WESTERN`, and so needs no language.
    """
    with suppress(Misread):
        text, encoding = ("", "") if code_page == WESTERN else decode(raw, code_page)
        if encoding == _name(code_page):
            return text.encode(), encoding
    return raw, ""


def _best_reading(raw: bytes, code_page: str) -> tuple[str, str]:
    with suppress(UnicodeDecodeError):
        if b"\0" not in raw:  # then no other reading can fit better than UTF-8
            return _trimmed(raw.decode("utf-8-sig")), "utf_8"
    from charset_normalizer import from_bytes

    # TOML is no prose, so no reading is dropped for looking messy.
    matches = from_bytes(
        raw, cp_isolation=[*_UNICODE, code_page], threshold=math.inf, preemptive_behaviour=False
    )
    readings = [(_trimmed(str(match)), match.encoding) for match in matches]
    if best := max((each for each in readings if "\0" not in each[0]), key=_fit, default=None):
        return best
    raise Misread("undecodable")


def _fit(reading: tuple[str, str]) -> tuple[int, bool]:
    """Keys are ASCII. The library's ranking is for prose, and garbles some short files."""
    text, encoding = reading
    return len(text.encode("ascii", "ignore")), encoding == "utf_8"


def _trimmed(text: str) -> str:
    return text.removeprefix("\ufeff").rstrip("\0\x1a")  # old editors end a file with these


def _name(encoding: str) -> str:
    """As an editor's menu has it."""
    if encoding in _UNICODE:
        return "" if encoding == "utf_8" else f"UTF-{encoding.split('_')[1]}"
    return "Big5" if encoding == "cp950" else encoding.replace("cp", "Windows-")
