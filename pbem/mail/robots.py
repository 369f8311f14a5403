"""Tells a bounce or an automatic reply from a person's mail.

Some marks only a program sets, and they settle it. All the rest, such as a subject, a person might
write too: those are hints, and count only in a mail that brings no orders of its own.
"""

import re
import unicodedata
from collections.abc import Collection
from email import message_from_bytes
from email.message import Message
from email.utils import parseaddr
from itertools import islice
from typing import Literal, NamedTuple

from pbem.mail import robot_marks as marks
from pbem.mail.incoming import MOST_PARTS, MOST_TEXT_BYTES, decoded_header
from pbem.mail.plaintext import from_html

Kind = Literal["ours", "bounce", "delay", "complaint", "automatic"]
"""The first is pbem's own mail: a moderator who plays gets reports in the mailbox that we read."""

_OUR_HEADER = "X-Pbem-For"
_RETURNED = re.compile(rf"(?im)^[ \t>|]*{_OUR_HEADER}:")
_ORDER = re.compile(
    r"(?im)^[^\w\n#>]*+(?:(?:card|resign)[^\w\s=:]?\s*+[=:]|(?<=\[)(?:march|hero|message))"
)
"""It is not behind `>`, since a robot may quote a form or a receipt's example."""
_PREFIX = re.compile(r"(?i)(re|fwd?|aw|wg|sv|vs|tr|rv|r|i|enc|回覆|回复|轉寄|转发) ?:")
_OPENING = 2000
"""A server says what went wrong within so many letters."""


class Robot(NamedTuple):
    kind: Kind
    text: str
    """All its headers and parts, decoded, which may show what mail it is about."""
    may_be_person: bool
    """There are only hints, and it seems to hold orders. If those are its own, it is no robot's."""


class _Evidence:
    def __init__(self, raw: bytes, game: str, people: Collection[str]) -> None:
        self.message = message = message_from_bytes(raw)
        parts = list(islice(message.walk(), MOST_PARTS))
        bodies = [_body(part) for part in parts]
        self.text = "\n".join(
            f"{_headers(part)}\n{body}" for part, body in zip(parts, bodies, strict=True)
        )
        self.types = {part.get_content_type() for part in parts}

        # What follows the game's name is our own subject, and whatever was added to that.
        self.subject, _, self.subject_tail = self.header("Subject").partition(f"[{game}]")
        self.subject = self.subject.strip()
        self.is_known = parseaddr(self.header("From"))[1].lower() in people
        self.is_reply = bool(_PREFIX.match(self.subject))

        ours = next((n for n, part in enumerate(parts) if n and _OUR_HEADER in part), None)
        self.written = "\n".join(bodies[:ours]).strip()
        self.returns_ours = ours is not None or bool(_RETURNED.search(self.written))
        if not (self.is_known or self.is_reply) or self.bears(marks.SERVER_HINTS):
            self.written = _RETURNED.split(self.written, maxsplit=1)[0]
        self.opening = re.sub(r"(?m)^>.*", "", self.written[:_OPENING])
        if not self.is_from_program:
            self.opening = marks.PERSONAL_LINE.sub("", self.opening)

    def header(self, name: str) -> str:
        values = (value for key, value in self.message.raw_items() if key.lower() == name.lower())
        return decoded_header(next(values, ""))[:300]

    def bears(self, patterns: dict[str, str]) -> bool:
        return any(
            re.search(pattern, self.header(header), re.IGNORECASE)
            for header, pattern in patterns.items()
            if header in self.message
        )

    @property
    def is_from_program(self) -> bool:
        is_bulk = self.bears(marks.BULK) and not self.bears(marks.LIST)
        return is_bulk or self.bears(marks.PROGRAM | marks.NULL_SENDER)

    @property
    def has_orders(self) -> bool:
        return bool(_ORDER.search(unicodedata.normalize("NFKC", self.written)))

    @property
    def hints_at_bounce(self) -> bool:
        if marks.BOUNCE_SUBJECT.search(self.subject) and not (self.is_known and self.is_reply):
            return True
        if marks.SMTP_STATUS.search(self.opening) and (self.is_from_program or not self.is_known):
            return True
        if self.is_known:
            return False
        if self.bears(marks.SERVER_HINTS):
            return True
        if self.hints_at_absence or (self.is_reply and not self.is_from_program):
            return False
        return bool(
            self.returns_ours
            or self.types & marks.REPORT_PARTS
            or marks.BOUNCE_TEXT.search(self.opening)
            or (self.bears(marks.NULL_SENDER) and not self.bears(marks.PROGRAM))
        )

    @property
    def hints_at_absence(self) -> bool:
        words = re.finditer(r"\w+", tail := self.subject_tail)
        if any(marks.ABSENCE_SUBJECT.match(tail, word.start()) for word in words):
            return True
        return bool(marks.ABSENCE_SUBJECT.match(self.subject)) and not self.is_reply

    @property
    def hints_at_program(self) -> bool:
        return not self.is_known and self.bears(marks.PROGRAM_HINTS | marks.LIST)


def robot_in(raw: bytes, game: str, people: Collection[str]) -> Robot | None:
    """None for a person's mail. `people` are the addresses on record, in lower case."""
    mail = _Evidence(raw, game, people)
    if not (kind := _kind(mail)):
        return None
    is_sure = kind == "ours" or mail.is_from_program or mail.bears(marks.SERVER)
    return Robot(kind, mail.text, may_be_person=not is_sure and mail.has_orders)


def _kind(mail: _Evidence) -> Kind | None:
    if mail.bears(marks.READ_RECEIPT):
        return "bounce" if mail.bears(marks.REJECTION | marks.SERVER_HINTS) else "automatic"
    if mail.bears(marks.SERVER):
        return _failure(mail)
    if _OUR_HEADER in mail.message:
        return "ours"
    if mail.hints_at_bounce:
        return _failure(mail)
    if mail.is_from_program or mail.hints_at_absence or mail.hints_at_program:
        return "automatic"
    return None


def _failure(mail: _Evidence) -> Kind:
    actions = set(re.findall(r"(?m)^action: *(\w+)", mail.text.lower()))  # RFC 3464, 2.3.3
    if "message/feedback-report" in mail.types or marks.COMPLAINT_SUBJECT.search(mail.subject):
        return "complaint"
    if actions and actions <= {"delivered", "relayed", "expanded"}:
        return "automatic"
    if "failed" not in actions and (
        "delayed" in actions or marks.DELAY_SUBJECT.search(mail.subject)
    ):
        return "delay"
    return "bounce"


def _headers(part: Message) -> str:
    return "".join(
        f"{name}: {decoded_header(value)}\n" for name, value in islice(part.raw_items(), 200)
    )


def _body(part: Message) -> str:
    payload = part.get_payload(decode=True)
    if not isinstance(payload, bytes) or part.get_content_maintype() in ("image", "audio", "video"):
        return ""
    raw = payload[:MOST_TEXT_BYTES]
    try:
        text = raw.decode(part.get_content_charset("utf-8"), errors="replace")
    except (LookupError, ValueError):
        text = raw.decode(errors="replace")
    text = text.replace("\0", "")  # which is enough to read the keys of a file in UTF-16
    return from_html(text)[0] if part.get_content_subtype() == "html" else text
