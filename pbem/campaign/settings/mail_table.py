"""`[mail]` in `game.toml`: where mail comes from, and how it goes out."""

import re
from collections.abc import Iterator
from dataclasses import field
from typing import Annotated, Literal

from pbem.campaign.settings.secret import Secret
from pbem.campaign.settings.web_table import is_loopback
from pbem.reading.addresses import Address, ascii_domain
from pbem.reading.fields import Between, Flag, Many, Prose, Word
from pbem.reading.problems import Fault
from pbem.reading.tables import Table

Line = Annotated[str, Prose(255)]
Security = Annotated[
    Literal["tls", "starttls", "plain"], Word("kind of security", {"ssl": "tls", "none": "plain"})
]
_STARTTLS_PORTS = (25, 143, 587)


class Server(Table, frozen=True):
    host: Line
    port: Annotated[int, Between(1, 65535)] | None = None
    security: Security | None = None

    @property
    def way(self) -> str:
        return self.security or ("starttls" if self.port in _STARTTLS_PORTS else "tls")

    @property
    def ascii_host(self) -> str:
        return ascii_domain(self.host)

    @property
    def is_loopback(self) -> bool:
        return is_loopback(self.host)


class Post(Table, frozen=True):
    moderator: Address = ""
    spectators: Many[Address] = field(default_factory=list)
    shared_addresses: Flag = False
    read_from: Line = ""
    imap: Server | None = None
    smtp: Server | None = None
    folder: Line = "INBOX"
    user: Line = ""
    password_file: Line = ""
    password_env: Line = ""
    password_command: Annotated[str, Prose(1000)] = ""
    oauth2: Flag = False
    ca_file: Line = ""
    ehlo_name: Line = ""
    timeout: Annotated[int, Between(1, 600)] = 60

    @property
    def secret(self) -> Secret:
        sources = self.password_file, self.password_env, self.password_command
        return Secret("password", *sources, self.timeout)

    def faults(self) -> Iterator[Fault]:
        for name, server in (("imap", self.imap), ("smtp", self.smtp)):
            if server and not re.fullmatch(r"[^ /@\x80-\U0010ffff]+", server.ascii_host):
                yield [name, "host"], "This is not a host.", 'Write it like "mail.example.org".'
            elif server and server.way == "plain" and not server.is_loopback:
                cause = "Keys and the password would cross the network unprotected."
                yield (
                    [name, "security"],
                    cause,
                    'Use "tls" or "starttls"; "plain" is for localhost.',
                )
        if self.imap and not self.user:
            yield ["imap"], "This does not say whose mailbox to read.", "Add `user` under [mail]."
        if self.imap and self.read_from:
            yield ["read_from"], "Mail comes from here, or else from `imap`.", "Keep one."
        if not re.fullmatch(r"[A-Za-z0-9.-]*|\[[A-Za-z0-9.:]+]", ascii_domain(self.ehlo_name)):
            yield ["ehlo_name"], "This is not a host.", 'Write it like "mail.example.org".'
        if self.user and self.secret.sources != 1:
            fix = (
                "Give one of `password_file`, `password_env` and `password_command`, "
                "never the password itself."
            )
            yield ["user"], "This does not say where the password comes from.", fix
