"""What IMAP and SMTP share: certificates, the password, and how a failure is told."""

import base64
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from pbem.campaign.settings.mail_table import Post, Server
from pbem.campaign.settings.secret import path_from
from pbem.reading.problems import Refusal

_IT_MAY_PASS = "Nothing is lost. If it goes on, check [mail] in game.toml."
_NO_BREAK_SPACES = "\u00a0\u2007\u202f"
# OpenSSL's X509_V_ERR codes.
_OUT_OF_DATE = (9, 10)
_WRONG_NAME = (62, 64)
_ONLY_IF_STRICT = (78, *range(80, 95))


class Login:
    """The password is asked for when it is first needed, and is held only here."""

    def __init__(self, post: Post, game: Path, fix: str = _IT_MAY_PASS) -> None:
        """`fix` is the advice to give when a server fails."""
        self.post, self.game, self.fix = post, game, fix

    @cached_property
    def password(self) -> str:
        text = self.post.secret.read(self.game)
        found = text.strip("\r\n").partition("\n")[0].rstrip("\r")
        odd = [letter for letter in found if not (letter.isascii() and letter.isprintable())]
        if not found:
            cause, fix = "gave no password", "It must give the password or token, on one line."
        elif odd and odd[0] in _NO_BREAK_SPACES:
            cause = "gave a password with a no-break space in it, as copying from a web page leaves"
            fix = "Type its spaces again."
        elif odd and not odd[0].isprintable():
            cause, fix = "gave a password with a tab or an invisible character", "Type it again."
        elif odd:
            cause, fix = "gave a password that is not all ASCII", "pbem can send no other kind."
        else:
            return found
        raise self.post.secret.refusal(self.game, cause, fix)

    @property
    def bearer(self) -> str:
        """SASL XOAUTH2, as Google and Microsoft define it."""
        return f"user={self.post.user}\x01auth=Bearer {self.password}\x01\x01"

    def tls(self) -> ssl.SSLContext:
        """smtplib checks no certificate unless it is given this."""
        if not self.post.ca_file:
            return ssl.create_default_context()
        file = path_from(self.game, self.post.ca_file)
        try:
            return ssl.create_default_context(cafile=file)
        except OSError:
            raise Refusal.because("This holds no certificate.", "Check `ca_file`.", file) from None

    @contextmanager
    def talking_to(self, server: Server, *errors: type[Exception]) -> Iterator[None]:
        failures: tuple[type[Exception], ...] = (OSError, UnicodeError, *errors)
        try:
            yield
        except ssl.SSLCertVerificationError as error:
            raise Refusal.because(*_distrust(error), server.host) from None
        except failures as error:
            raise Refusal.because(f"{self.told(error)}.", self.fix, server.host) from None

    def told(self, error: Exception) -> str:
        """A server may repeat what it was sent, so the password is taken out of what it says."""
        parts = [a.decode(errors="replace") if isinstance(a, bytes) else str(a) for a in error.args]
        text = type(error).__name__ if isinstance(error, UnicodeError) else " ".join(parts)
        if secret := vars(self).get("password"):
            plain = f"\0{self.post.user}\0{secret}"
            coded = [
                base64.b64encode(form.encode()).decode() for form in (self.bearer, plain, secret)
            ]
            for form in (*coded, secret, secret.replace("\\", "\\\\").replace('"', '\\"')):
                text = text.replace(form, "...")
        return " ".join(text.split())[:300].rstrip(".") or "The connection failed"


def _distrust(error: ssl.SSLCertVerificationError) -> tuple[str, str]:
    """The cause and the fix."""
    why = error.verify_message.rstrip(".")
    if error.verify_code in _ONLY_IF_STRICT:
        return (
            f"Its certificate fails the strict checks that Python makes since 3.13: {why}.",
            "`ca_file` cannot help. Have the certificate made again, or run pbem on Python 3.12.",
        )
    if error.verify_code in _OUT_OF_DATE:
        fix = "Check this machine's clock. If that is right, the server needs a new one."
    elif error.verify_code in _WRONG_NAME:
        fix = "Give the host by the name that its certificate has."
    else:
        fix = "Check the host. For a certificate of your own, set `ca_file`."
    return f"Its certificate cannot be trusted: {why}.", fix
