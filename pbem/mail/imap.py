"""Reads new mail from an IMAP server (RFC 3501). It changes nothing there, not even a flag."""

import base64
import imaplib
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from email.utils import parsedate_to_datetime
from typing import Any

from pbem.campaign import clock
from pbem.campaign.settings.mail_table import Server
from pbem.mail.incoming import MOST_MAIL_BYTES
from pbem.mail.login import Login
from pbem.mail.sources import Arrival
from pbem.mail.state import Bookmark

FIRST_LOOK = timedelta(days=60)
MOST_TRIES = 3
"""At a mail that the server fails to give, before it is passed over."""
_PORTS = {"tls": 993, "starttls": 143, "plain": 143}
_BATCH = 200


def arrivals_at(server: Server, login: Login, bookmark: Bookmark) -> Iterator[Arrival]:
    """Oldest first. The bookmark moves on only once every one has been dealt with."""
    with login.talking_to(server, imaplib.IMAP4.error):
        imap = _connect(server, login)
    try:
        with login.talking_to(server, imaplib.IMAP4.error):
            _log_in(imap, server, login)
            _ok(imap.select(_quoted(_utf7(login.post.folder)), readonly=True))
            # A UID means something only in one mailbox, and only while UIDVALIDITY stays the same.
            validity = imap.response("UIDVALIDITY")[1][0]
            mailbox = f"{login.post.user} {server.host} {login.post.folder} {int(validity or 0)}"
            last = bookmark.uid if bookmark.mailbox == mailbox else 0
            bookmark.failures = bookmark.failures if bookmark.mailbox == mailbox else []
            bookmark.mailbox, bookmark.uid, uids = mailbox, last, _new_uids(imap, last)
            listed = sorted(_listing(imap, uids))
        for when, uid in listed:
            with login.talking_to(server, imaplib.IMAP4.error):
                raw = _body(imap, uid, bookmark.failures)
            yield Arrival(when, f"mail {uid}", raw)
        bookmark.uid, bookmark.failures = max([last, *uids]), []
    finally:
        with suppress(OSError, imaplib.IMAP4.error):
            imap.logout()
        with suppress(OSError):
            imap.shutdown()


def _connect(server: Server, login: Login) -> imaplib.IMAP4:
    port, timeout = server.port or _PORTS[server.way], login.post.timeout
    if server.way == "tls":
        return imaplib.IMAP4_SSL(server.host, port, ssl_context=login.tls(), timeout=timeout)
    return imaplib.IMAP4(server.host, port, timeout)


def _log_in(imap: imaplib.IMAP4, server: Server, login: Login) -> None:
    if server.way == "starttls":
        imap.starttls(login.tls())
    if login.post.oauth2:
        # A second challenge is the server's complaint, and is answered with nothing.
        answers = iter([login.bearer.encode()])
        imap.authenticate("XOAUTH2", lambda _: next(answers, b""))
    else:
        imap.login(_quoted(login.post.user), login.password)  # imaplib quotes only the password


def _new_uids(imap: imaplib.IMAP4, last: int) -> list[int]:
    since = clock.now() - FIRST_LOOK
    criteria = f"UID {last + 1}:*" if last else f"SINCE {since.day}-{since:%b-%Y}"
    found = b" ".join(filter(None, _ok(imap.uid("SEARCH", criteria))))
    return [uid for uid in map(int, found.split()) if uid > last]  # n:* always has the last one


def _listing(imap: imaplib.IMAP4, uids: list[int]) -> Iterator[tuple[datetime, int]]:
    for start in range(0, len(uids), _BATCH):
        batch = ",".join(map(str, uids[start : start + _BATCH]))
        for line in _ok(imap.uid("FETCH", batch, "(UID INTERNALDATE)")):
            # The items come in any order, and the server may add news of other mail.
            items = dict(re.findall(rb'(UID|INTERNALDATE) ("[^"]*"|\d+)', line or b""))
            if len(items) == 2:
                date = items[b"INTERNALDATE"].decode().strip('" ').replace("-", " ", 2)
                yield parsedate_to_datetime(date), int(items[b"UID"])


def _body(imap: imaplib.IMAP4, uid: int, failures: list[int]) -> bytes | None:
    """Empty if someone has deleted it meanwhile."""
    if failures.count(uid) >= MOST_TRIES:
        return None
    try:
        parts = _ok(imap.uid("FETCH", str(uid), f"(BODY.PEEK[]<0.{MOST_MAIL_BYTES + 1}>)"))
    except imaplib.IMAP4.error as error:
        failures.append(uid)
        raise imaplib.IMAP4.error(f"Mail {uid} cannot be read:", *error.args) from None
    return next((part[1] for part in parts if isinstance(part, tuple)), b"")


def _ok(response: tuple[str, list[Any]]) -> list[Any]:
    """imaplib raises on BAD, but not on NO."""
    status, data = response
    if status != "OK":
        raise imaplib.IMAP4.error(*data)
    return data


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _utf7(name: str) -> str:
    """A mailbox's name, by section 5.1.3."""

    def coded(found: re.Match[str]) -> str:
        letters = base64.b64encode(found[0].encode("utf-16-be"), b"+,")
        return f"&{letters.decode().rstrip('=')}-"

    return re.sub(r"[^ -~]+", coded, name.replace("&", "&-"))
