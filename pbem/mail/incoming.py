"""Takes a mail apart. Anyone may have sent it, so nothing in it is trusted to be well formed."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from email import message_from_bytes
from email.errors import HeaderParseError
from email.header import decode_header, make_header
from email.message import Message
from email.utils import getaddresses
from typing import NamedTuple

from pbem.campaign.storage.record import sha256
from pbem.mail.plaintext import from_html, unflowed
from pbem.reading.decoding import WESTERN, decode, recoded
from pbem.reading.problems import Misread

MOST_MAIL_BYTES = 10_000_000
MOST_TEXT_BYTES = 500_000
MOST_PARTS = 100
_LONGEST_HEADER = 2000

# Mailers give these names to larger sets than Python's codecs of the same names have.
_WIDER = {
    "big5": "cp950", "gb2312": "gb18030", "gbk": "gb18030", "shift_jis": "cp932",
    "ks_c_5601-1987": "cp949", "euc-kr": "cp949", "iso-8859-1": "cp1252", "windows-874": "cp874",
}  # fmt: skip
_NOT_DECLARED = ("", "us-ascii", "utf-8", "punycode", "idna", "unicode_escape")
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,250}>")


class Attachment(NamedTuple):
    name: str
    raw: bytes
    """As it came, unless it had to be decoded from a charset that only the mail names."""
    is_forwarded: bool

    @property
    def text(self) -> str:
        return _as_text(self.raw)


class Mail(NamedTuple):
    name: str
    """The same wherever it is read from, whatever headers were added on the way."""
    bodies: list[str]
    """The plain one, then the HTML one, so far as it has them."""
    attachments: list[Attachment]
    message_id: str = ""
    references: tuple[str, ...] = ()
    """The mails before it in its thread. These ids are safe to put in a header."""
    struck: Sequence[str] = ()
    """What the HTML has struck out. The plain body still has it."""
    sender: str = ""
    """What the From line claims, in lower case."""
    recipients: tuple[str, ...] = ()
    subject: str = ""


def read_mail(raw: bytes, code_page: str = WESTERN) -> Mail:
    """`code_page` is for a body that does not say what it is in."""
    message = message_from_bytes(raw)  # the old policy, which never raises on a bad header
    texts: dict[str, list[str]] = {"plain": [], "html": []}
    attachments, struck = [], []
    for _, (part, is_forwarded) in zip(range(MOST_PARTS), _leaves(message), strict=False):
        name, kind = part.get_filename() or "", part.get_content_subtype()
        if name or part.get_content_disposition() == "attachment" or kind == "toml":
            attachments.append(Attachment(name, _content(part), is_forwarded))
        elif part.get_content_maintype() == "text" and kind in texts:
            text, gone = _body(part, code_page)
            struck += gone
            texts[kind].append(re.sub(r"(?m)^", "> ", text) if is_forwarded else text)
    bodies = ["\n".join(parts) for parts in texts.values() if parts]
    marks = [message["Message-ID"], message["Date"], *bodies, *(a.raw for a in attachments)]
    name = sha256(ascii([str(mark).strip() for mark in marks]))[:20]
    references = _ids(message, "References") or _ids(message, "In-Reply-To")
    message_id = "".join(_ids(message, "Message-ID")[:1])
    sender = "".join(_addresses(message, "From")[:1])
    to = _addresses(message, "To", "Cc", "Delivered-To", "X-Original-To")
    subject = decoded_header(str(message.get("Subject", "")))
    return Mail(name, bodies, attachments, message_id, references, struck, sender, to, subject)


def decoded_header(header: str) -> str:
    text = header[:_LONGEST_HEADER].encode(errors="surrogateescape").decode(errors="replace")
    with suppress(HeaderParseError, LookupError, ValueError):
        text = str(make_header(decode_header(text)))
    return " ".join(unicodedata.normalize("NFKC", text).split())


def bodies_of(message: Message) -> list[str]:
    """The texts of a mail of ours, as a reply would quote them."""
    parts = [part for part, _ in _leaves(message) if not part.get_filename()]
    return [_body(part)[0] for part in parts if part.get_content_maintype() == "text"]


def _addresses(message: Message, *headers: str) -> tuple[str, ...]:
    lines = [str(line)[:_LONGEST_HEADER] for name in headers for line in message.get_all(name, [])]
    return tuple(at.lower() for line in lines[:50] for _, at in getaddresses([line]) if at)


def _ids(message: Message, header: str) -> tuple[str, ...]:
    return tuple(_MESSAGE_ID.findall(str(message.get(header, ""))))


def _leaves(part: Message, is_forwarded: bool = False) -> Iterator[tuple[Message, bool]]:
    if not part.is_multipart():
        yield part, is_forwarded
        return
    for inner in part.get_payload():
        if isinstance(inner, Message):
            yield from _leaves(inner, is_forwarded or part.get_content_maintype() == "message")


def _content(part: Message) -> bytes:
    payload = part.get_payload(decode=True)
    raw = payload[:MOST_TEXT_BYTES] if isinstance(payload, bytes) else b""
    if (charset := part.get_content_charset("")) not in _NOT_DECLARED:
        with suppress(LookupError, ValueError):
            text = raw.decode(_WIDER.get(charset, charset), errors="replace")
            return text.encode(errors="replace")
    return raw


def _body(part: Message, code_page: str = WESTERN) -> tuple[str, list[str]]:
    text = _as_text(recoded(_content(part), code_page)[0])
    if part.get_content_subtype() == "html":
        return from_html(text)
    if str(part.get_param("format")).lower() == "flowed":
        return unflowed(text, str(part.get_param("delsp")).lower() == "yes"), []
    return text, []


def _as_text(raw: bytes) -> str:
    try:
        return decode(raw)[0]
    except Misread:
        return raw.decode(errors="replace").replace("\r\n", "\n")
