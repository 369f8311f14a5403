"""Hands mail to an SMTP server (RFC 5321)."""

import re
import smtplib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from typing import NamedTuple

from pbem.campaign.settings.mail_table import Server
from pbem.mail.login import Login
from pbem.reading.addresses import ascii_domain
from pbem.reading.problems import Refusal

_PORTS = {"tls": 465, "starttls": 587, "plain": 25}
_TOO_LARGE = 552  # RFC 1870: the size is declared with the sender
# Gmail's code, and the words of Exchange, SES and others.
_SENDING_LIMIT = re.compile(
    r"(?i)\b5\.4\.5\b|SubmissionQuota|sending (limit|quota)|daily (message |relay )?(limit|quota)"
    r"|(messages|mails|recipients) (per|an?) (minute|hour|day)|hourly (\w+ )?(limit|quota)"
    r"|sender rate|too much mail from"
)


class Refused(NamedTuple):
    reason: str
    is_for_good: bool
    """5xx, which must not simply be tried again; 4xx should be."""


Deliver = Callable[[str, bytes], Refused | None]


@contextmanager
def courier(server: Server, login: Login, sender: str) -> Iterator[Deliver]:
    """What concerns one mail is returned. What concerns all, such as a lost line, is raised."""

    def deliver(to: str, raw: bytes) -> Refused | None:
        reply: bytes | str
        with login.talking_to(server):
            try:
                smtp.sendmail(sender, [to], raw, [] if (sender + to).isascii() else ["SMTPUTF8"])
            except smtplib.SMTPRecipientsRefused as error:
                code, reply = error.recipients[to]
            except smtplib.SMTPDataError as error:
                code, reply = error.smtp_code, error.smtp_error
            except smtplib.SMTPSenderRefused as error:
                if error.smtp_code != _TOO_LARGE:
                    _require_under_limit(server, login.told(error))
                    raise
                code, reply = error.smtp_code, error.smtp_error
            except (smtplib.SMTPNotSupportedError, UnicodeError):
                return Refused("The server takes only ASCII addresses", is_for_good=True)
            else:
                return None
        _require_under_limit(server, reason := login.told(Exception(code, reply)))
        return Refused(reason, is_for_good=code >= 500)

    with login.talking_to(server):
        smtp = _connect(server, login, sender)
    with closing(smtp):
        with login.talking_to(server):
            _log_in(smtp, server, login)
        yield deliver
        with suppress(OSError):
            smtp.quit()


def try_sending(server: Server, login: Login, sender: str) -> None:
    """Begins a mail from the game to itself, and leaves before it has a body."""
    with login.talking_to(server), closing(_connect(server, login, sender)) as smtp:
        _log_in(smtp, server, login)
        code, reply = smtp.mail(sender, [] if sender.isascii() else ["SMTPUTF8"])
        if code < 400:
            code, reply = smtp.rcpt(sender)
        if code >= 400:
            raise smtplib.SMTPResponseException(code, reply)
        with suppress(OSError):
            smtp.quit()


def _require_under_limit(server: Server, reason: str) -> None:
    """It comes as the refusal of one mail, but has nothing to do with that mail's address."""
    if _SENDING_LIMIT.search(reason):
        cause = f"The account has reached its sending limit: {reason}."
        fix = "Nothing is lost. The mail waits in the outbox, and goes once the limit lifts."
        raise Refusal.because(cause, fix, server.host)


def _connect(server: Server, login: Login, sender: str) -> smtplib.SMTP:
    host, port, timeout = server.ascii_host, server.port or _PORTS[server.way], login.post.timeout
    # Relays refuse a loopback address, and the machine's own name is nobody's business.
    name = ascii_domain(login.post.ehlo_name or sender.rpartition("@")[2])
    if server.way == "tls":
        return smtplib.SMTP_SSL(host, port, name, timeout=timeout, context=login.tls())
    return smtplib.SMTP(host, port, name, timeout)


def _log_in(smtp: smtplib.SMTP, server: Server, login: Login) -> None:
    if server.way == "starttls":
        smtp.starttls(context=login.tls())  # raises if it is not offered
    smtp.ehlo_or_helo_if_needed()
    if login.post.oauth2:
        smtp.auth("XOAUTH2", lambda challenge=None: "" if challenge else login.bearer)
    elif login.post.user:
        smtp.login(login.post.user, login.password)
