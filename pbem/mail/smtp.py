"""Hands mail to an SMTP server (RFC 5321)."""

import smtplib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from typing import NamedTuple

from pbem.campaign.settings.mail_table import Server
from pbem.mail.login import Login

_PORTS = {"tls": 465, "starttls": 587, "plain": 25}
_TOO_LARGE = 552  # RFC 1870: the size is declared with the sender
_OUR_NAME = "[127.0.0.1]"  # as mail programs do, rather than look up and tell the machine's


class Refused(NamedTuple):
    reason: str
    is_for_good: bool
    """5xx, which must not simply be tried again; 4xx should be."""


Deliver = Callable[[str, str, bytes], Refused | None]


@contextmanager
def courier(server: Server, login: Login) -> Iterator[Deliver]:
    """What concerns one mail is returned. What concerns all, such as a lost line, is raised."""

    def deliver(sender: str, to: str, raw: bytes) -> Refused | None:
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
                    raise
                code, reply = error.smtp_code, error.smtp_error
            except (smtplib.SMTPNotSupportedError, UnicodeError):
                return Refused("The server takes only ASCII addresses", is_for_good=True)
            else:
                return None
        return Refused(login.told(Exception(code, reply)), is_for_good=code >= 500)

    with login.talking_to(server):
        smtp = _connect(server, login)
    with closing(smtp):
        with login.talking_to(server):
            _log_in(smtp, server, login)
        yield deliver
        with suppress(OSError):
            smtp.quit()


def _connect(server: Server, login: Login) -> smtplib.SMTP:
    port, timeout = server.port or _PORTS[server.way], login.post.timeout
    if server.way == "tls":
        return smtplib.SMTP_SSL(server.host, port, _OUR_NAME, timeout=timeout, context=login.tls())
    return smtplib.SMTP(server.host, port, _OUR_NAME, timeout)


def _log_in(smtp: smtplib.SMTP, server: Server, login: Login) -> None:
    if server.way == "starttls":
        smtp.starttls(context=login.tls())  # raises if it is not offered
    smtp.ehlo_or_helo_if_needed()
    if login.post.oauth2:
        smtp.auth("XOAUTH2", lambda challenge=None: "" if challenge else login.bearer)
    elif login.post.user:
        smtp.login(login.post.user, login.password)
