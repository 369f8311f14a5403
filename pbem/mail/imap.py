"""Reads new mail from an IMAP server (RFC 3501). It changes nothing there, not even a flag.

A reply seldom says whether the server or the mail is at fault. So a mail is blamed only if nothing
points to the server and other mail can be had, and is asked for again even after that.
"""

import re
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing, suppress
from datetime import datetime, timedelta

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError, LoginError

from pbem.campaign import clock
from pbem.campaign.settings.mail_table import Server
from pbem.mail.incoming import MOST_MAIL_BYTES
from pbem.mail.login import Login
from pbem.mail.sources import Arrival, believable, received_at
from pbem.mail.state import Bookmark

FIRST_LOOK = timedelta(days=60)
MOST_TRIES = 3
"""At a mail that is itself at fault, before the game goes on without it."""
_PORTS = {"tls": 993, "starttls": 143, "plain": 143}
# The library raises all but the first at a reply that makes no sense.
_FAILURES = (IMAPClientError, ValueError, OverflowError, AttributeError, TypeError)
# RFC 5530's codes, and the words of servers that give none.
_SERVERS_FAULT = re.compile(
    r"(?i)\[(INUSE|LIMIT|SERVERBUG)]|unavailable|not (available|connected)|temporar|later|try again"
    r"|(server|system|internal|backend) (error|fail|problem)|busy|overload|maintenance|time[d ]*out"
    r"|quota|throttl|bandwidth|too many|rate.?limit"
)
_UNREADABLE_FILE = re.compile(r"\bFETCH (read\(\) failed|failed: Internal error occurred)")
"""Dovecot has no way to refuse one mail but to hang up with these words."""


class Withheld(Exception):
    """The server will not give this mail, though it is otherwise well."""


class Mailbox:
    """The folder on the server. It connects when it must, since a failure may end a session."""

    def __init__(self, server: Server, login: Login) -> None:
        self.server, self.login = server, login
        self.session = ExitStack()
        self.client: IMAPClient | None = None
        self.name = ""
        """A UID means something only in one mailbox, and only while UIDVALIDITY stays the same."""

    def open(self) -> IMAPClient:
        if not self.client:
            post = self.login.post
            client = self.session.enter_context(_connect(self.server, self.login))
            _log_in(client, self.server, self.login)
            validity = client.select_folder(post.folder, readonly=True).get(b"UIDVALIDITY", 0)
            name = f"{post.user} {self.server.host} {post.folder} {validity}"
            if self.name not in ("", name):
                raise IMAPClientError("The mailbox was renumbered while it was being read")
            self.client, self.name = client, name
        return self.client

    def close(self) -> None:
        self.client = None
        self.session.close()

    def search(self, *criteria: object) -> list[int]:
        return sorted(self.open().search(list(criteria)))

    def read(self, uid: int) -> Arrival:
        client = self.open()
        try:
            wanted = ["INTERNALDATE", f"BODY.PEEK[]<0.{MOST_MAIL_BYTES + 1}>"]
            items = client.fetch([uid], wanted).get(uid, {})
            raw = next((items[name] for name in items if name.startswith(b"BODY[")), None)
            if not (raw and isinstance(raw, bytes)):
                raise IMAPClientError("The server gave nothing")
        except (OSError, *_FAILURES):
            self.close()
            raise
        when = believable(items.get(b"INTERNALDATE")) or received_at(raw) or self.next_date(uid)
        return Arrival(when, f"mail {uid}", raw)

    def next_date(self, uid: int) -> datetime:
        """For a mail that has none, so that it cannot seem newer than those that came after it."""
        later = _new_uids(self, uid)[:100]
        found = self.open().fetch(later, ["INTERNALDATE"]).values()
        dates = (believable(items.get(b"INTERNALDATE")) for items in found)
        return min(filter(None, dates), default=clock.now())

    def insist(self, uid: int) -> Arrival:
        """After a failure it tries other mail and then this one again, to see what is at fault."""
        try:
            return self.read(uid)
        except _FAILURES as error:
            _require_sound_server(uid, error)
        others = [other for other in self.search("ALL") if other != uid]
        is_well = any(map(self.try_to_read, {*others[:1], *others[-2:]}))
        self.open()
        try:
            return self.read(uid)
        except _FAILURES as error:
            _require_sound_server(uid, error)
            if is_well or not (others or isinstance(error, IMAPClientAbortError)):
                raise Withheld(f"Mail {uid} cannot be read:", *error.args) from None
            raise

    def try_to_read(self, uid: int) -> Arrival | None:
        with suppress(*_FAILURES):
            return self.read(uid)
        return None


def _require_sound_server(uid: int, error: Exception) -> None:
    if isinstance(error, IMAPClientAbortError):  # BYE, or a dropped line
        is_servers_fault = not _UNREADABLE_FILE.search(str(error))
    else:
        is_servers_fault = bool(_SERVERS_FAULT.search(str(error)))
    if is_servers_fault:
        raise IMAPClientError(f"The server failed at mail {uid}:", *error.args) from None


def arrivals_at(server: Server, login: Login, bookmark: Bookmark) -> Generator[Arrival, None, None]:
    """In the order of their UIDs. The bookmark moves past each once it has been dealt with."""
    with (
        closing(mailbox := Mailbox(server, login)),
        login.talking_to(server, Withheld, *_FAILURES),
    ):
        mailbox.open()
        if bookmark.mailbox != mailbox.name:
            bookmark.mailbox, bookmark.uid, bookmark.failures = mailbox.name, 0, []
        yield from _passed_over(mailbox, bookmark)
        for uid in _new_uids(mailbox, bookmark.uid):
            try:
                arrival = mailbox.insist(uid)
            except Withheld:
                if bookmark.failures.count(uid) < MOST_TRIES:
                    bookmark.failures.append(uid)
                    raise
                why = f"{server.host} cannot give it. It will be read if that changes"
                yield Arrival(clock.now(), f"mail {uid}", f"{mailbox.name} {uid}".encode(), why)
            else:
                yield arrival
                _forgive(bookmark, uid)
            bookmark.uid = uid


def try_mailbox(server: Server, login: Login) -> None:
    """Logs in and opens the folder, or says why it cannot."""
    with closing(mailbox := Mailbox(server, login)), login.talking_to(server, *_FAILURES):
        mailbox.open()


def _passed_over(mailbox: Mailbox, bookmark: Bookmark) -> Iterator[Arrival]:
    """Any that the server can give by now."""
    for uid in sorted({uid for uid in bookmark.failures if uid <= bookmark.uid}):
        if uid not in mailbox.search("UID", uid):
            _forgive(bookmark, uid)
        elif arrival := mailbox.try_to_read(uid):
            yield arrival
            _forgive(bookmark, uid)


def _forgive(bookmark: Bookmark, uid: int) -> None:
    bookmark.failures = [other for other in bookmark.failures if other != uid]


def _new_uids(mailbox: Mailbox, last: int) -> list[int]:
    if not last:
        return mailbox.search("SINCE", clock.now() - FIRST_LOOK)
    found = mailbox.search("UID", f"{last + 1}:*")
    return [uid for uid in found if uid > last]  # n:* always has the last one


def _connect(server: Server, login: Login) -> IMAPClient:
    is_tls = server.way == "tls"
    client = IMAPClient(
        server.ascii_host,
        server.port or _PORTS[server.way],
        ssl=is_tls,
        ssl_context=login.tls() if is_tls else None,
        timeout=login.post.timeout,
    )
    client.normalise_times = False  # or they would lose their zones
    return client


def _log_in(client: IMAPClient, server: Server, login: Login) -> None:
    if server.way == "starttls":
        client.starttls(login.tls())
    try:
        if login.post.oauth2:
            # A second challenge is the server's complaint, and is answered with nothing.
            answers = iter([login.bearer.encode()])
            client.sasl_login("XOAUTH2", lambda _: next(answers, b""))
        else:
            user = login.post.user.replace("\\", "\\\\").replace('"', '\\"')
            client.login(f'"{user}"', login.password)  # the library quotes only the password
    except LoginError as error:
        raise error.__context__ or error from None  # which has the server's words unescaped
