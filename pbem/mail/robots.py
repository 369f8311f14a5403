"""Tells a bounce or an automatic reply from a person's mail."""

import re
from email.message import Message
from email.parser import BytesHeaderParser
from typing import Literal

_BOUNCE = {
    "Content-Type": "(?s)multipart/report.*delivery-status",
    "From": r"(.*[<\"\s])?(mailer-daemon|postmaster)(@|$)",
}
# RFC 3834's marks, and those that older vacation programs use instead.
_AUTOMATIC = _BOUNCE | {
    "Auto-Submitted": r"(?!no\b)",
    "Return-Path": r"<\s*>",
    "Precedence": "bulk|junk|auto_reply",
    "X-Autoreply": "",
    "X-Autorespond": "",
    "Content-Type": "multipart/report",
    "Subject": r"(auto(matic)?[ -]?reply|auto:|out of (the )?office)",
}


def robot_kind(raw: bytes) -> Literal["bounce", "automatic"] | None:
    message = BytesHeaderParser().parsebytes(raw)
    if _bears(message, _BOUNCE):
        return "bounce"
    return "automatic" if _bears(message, _AUTOMATIC) else None


def _bears(message: Message, marks: dict[str, str]) -> bool:
    return any(
        header in message and re.match(pattern, str(message[header]).strip()[:300], re.IGNORECASE)
        for header, pattern in marks.items()
    )
