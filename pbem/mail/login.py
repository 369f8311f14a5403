"""What IMAP and SMTP share: certificates, the password, and how a failure is told."""

import base64
import os
import re
import shlex
import ssl
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from pbem.campaign.settings.mail_table import Post, Server, path_from
from pbem.reading.decoding import decode
from pbem.reading.problems import Misread, Refusal

_NO_BREAK_SPACES = "\u00a0\u2007\u202f"
_PLAINLY_A_PATH = re.compile(r"^(~|\.\.?|[A-Za-z]:|/[\w.-]+)[/\\]|\.txt$")
"""Nothing else is shown, since the password itself may have been typed in a path's place."""
# OpenSSL's X509_V_ERR codes.
_OUT_OF_DATE = (9, 10)
_WRONG_NAME = (62, 64)
_ONLY_IF_STRICT = (78, *range(80, 95))


class Login:
    """The password is asked for when it is first needed, and is held only here."""

    def __init__(self, post: Post, game: Path) -> None:
        self.post, self.game = post, game

    @cached_property
    def password(self) -> str:
        key, text = self._source()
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
        raise Refusal.because(f"`{key}` {cause}.", fix, self.game / "game.toml")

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
            fix = "Nothing is lost. If it goes on, check [mail] in game.toml."
            raise Refusal.because(f"{self.told(error)}.", fix, server.host) from None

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

    def _source(self) -> tuple[str, str]:
        """The key that says where the password is, and the text that is there."""
        if self.post.password_file:
            return "password_file", self._from_file(path_from(self.game, self.post.password_file))
        if self.post.password_env:
            return "password_env", os.environ.get(self.post.password_env, "")
        return "password_command", self._from_command(self.post.password_command)

    def _from_file(self, file: Path) -> str:
        try:
            with file.open("rb") as opened:
                return _text(opened.read(100_000))
        except OSError as error:
            cause = f"`password_file` cannot be read: {error.strerror}."
            fix = (
                f"Give the path of a file that holds only the password. It starts from {self.game}."
            )
            if _PLAINLY_A_PATH.search(self.post.password_file):
                fix = f"It was looked for at {file.absolute()}."
            raise Refusal.because(cause, fix, self.game / "game.toml") from None

    def _from_command(self, command: str) -> str:
        """Nothing that it prints is ever shown, since that might be the password."""
        try:
            finished = subprocess.run(
                command if os.name == "nt" else list(map(os.path.expanduser, shlex.split(command))),
                cwd=self.game,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=self.post.timeout,
                check=True,
            )
        except subprocess.CalledProcessError as error:
            cause, fix = f"failed, with status {error.returncode}", "Try it by hand."
        except subprocess.TimeoutExpired:
            cause, fix = "did not finish in time", "It must ask no questions."
        except (OSError, ValueError) as error:
            cause = "could not be started"
            fix = "Give the program's whole path, and close any quotes."
            if isinstance(error, OSError) and _PLAINLY_A_PATH.search(str(error.filename)):
                fix = f"{(self.game / error.filename).absolute()}: {error.strerror}."
        else:
            return _text(finished.stdout)
        raise Refusal.because(f"`password_command` {cause}.", fix, self.game / "game.toml")


def _text(raw: bytes) -> str:
    """Notepad may add a byte order mark, and PowerShell writes UTF-16."""
    try:
        return decode(raw)[0]
    except Misread:
        return raw.decode(errors="replace")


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
