"""What IMAP and SMTP share: certificates, the password, and how a failure is told."""

import base64
import os
import shlex
import ssl
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from pbem.campaign.settings.mail_table import Post, Server
from pbem.reading.problems import Refusal


class Login:
    """The password is asked for when it is first needed, and is held only here."""

    def __init__(self, post: Post, game: Path) -> None:
        self.post, self.game = post, game

    @cached_property
    def password(self) -> str:
        name, command = self.post.password_env, self.post.password_command
        found = (os.environ.get(name, "") if name else self._from_command(command)).strip("\r\n")
        if not (found and found.isascii() and found.isprintable()):
            what = "`password_env` names a variable that" if name else "`password_command`"
            fix = "It must give the password or token, as one line of ASCII."
            raise Refusal.because(f"{what} gave no password.", fix, self.game / "game.toml")
        return found

    @property
    def bearer(self) -> str:
        """SASL XOAUTH2, as Google and Microsoft define it."""
        return f"user={self.post.user}\x01auth=Bearer {self.password}\x01\x01"

    def tls(self) -> ssl.SSLContext:
        """imaplib and smtplib check no certificate unless they are given this."""
        if not self.post.ca_file:
            return ssl.create_default_context()
        file = self.game / Path(self.post.ca_file).expanduser()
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
            cause = f"Its certificate cannot be trusted: {error.verify_message}"
            fix = "Check the host. For a certificate of your own, set `ca_file`."
            raise Refusal.because(cause, fix, server.host) from None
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
        except (OSError, ValueError):
            cause, fix = (
                "could not be started",
                "Give the program's whole path, and close any quotes.",
            )
        else:
            return finished.stdout.decode(errors="replace").partition("\n")[0]
        raise Refusal.because(f"`password_command` {cause}.", fix, self.game / "game.toml")
