"""Turns a file's bytes into text, however it was saved."""

import codecs
import re

from pbem.reading.problems import Misread

# UTF-32's mark begins like UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "UTF-32"),
    (codecs.BOM_UTF32_BE, "UTF-32"),
    (codecs.BOM_UTF16_LE, "UTF-16"),
    (codecs.BOM_UTF16_BE, "UTF-16"),
)
_OTHER_FORMATS = {
    rb"PK\x03\x04": "a Word document or a zip file",
    rb"\xd0\xcf\x11\xe0": "a Word document",
    rb"\{\\rtf": "rich text",
    rb"%PDF": "a PDF",
    rb"\x89PNG|\xff\xd8\xff": "a picture",
    rb"(?i)\s*<(!doctype|html|head|body|meta|div|\?xml)": "a web page",
}
_AS_PLAIN_TEXT = "Paste the text into Notepad or another plain editor, and save it from there."


def decode(raw: bytes) -> tuple[str, str]:
    """The text with plain line ends, and the encoding that it was in if that was not UTF-8."""
    for signature, what in _OTHER_FORMATS.items():
        if re.match(signature, raw):
            raise Misread.because(f"This file is {what}, not plain text.", _AS_PLAIN_TEXT)
    text, encoding = _text(raw)
    text = text.removeprefix("\ufeff").rstrip("\0\x1a")  # old editors end a file with these
    if "\0" in text:
        raise Misread.because("This file is not plain text, or is damaged.", _AS_PLAIN_TEXT)
    # To TOML a Unicode line end is just a letter, so a comment would swallow the next line.
    return re.sub("\r?\r\n|[\r\x85\u2028\u2029]", "\n", text), encoding


def _text(raw: bytes) -> tuple[str, str]:
    encoding = next((name for mark, name in _MARKS if raw.startswith(mark)), "")
    if not encoding and len(raw) > 1:
        # Without its mark, UTF-16 shows itself by a zero in every other byte.
        even, odd = (half.count(0) > len(half) / 2 for half in (raw[:200:2], raw[1:200:2]))
        encoding = "" if even == odd else "UTF-16-BE" if even else "UTF-16-LE"
    if encoding:
        try:
            return raw.decode(encoding), encoding[:6]
        except UnicodeDecodeError:
            raise Misread.because(
                f"This {encoding[:6]} file is cut short or damaged.", "Save it again."
            ) from None
    try:
        return raw.decode(), ""
    except UnicodeDecodeError:
        # Line by line, since a UTF-8 form may have had one line added by an older editor.
        return "".join(map(_old_line, raw.splitlines(keepends=True))), "Windows-1252"


def _old_line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace")
