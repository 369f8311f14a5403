"""`[chat]` in `game.toml`: where the addresses of the group's channels are kept."""

from collections.abc import Iterator
from typing import Annotated

from pbem.campaign.settings.mail_table import Line
from pbem.campaign.settings.secret import Secret
from pbem.reading.fields import Between, Prose
from pbem.reading.problems import Fault
from pbem.reading.tables import Table


class Chat(Table, frozen=True):
    url_file: Line = ""
    url_env: Line = ""
    url_command: Annotated[str, Prose(1000)] = ""
    timeout: Annotated[int, Between(1, 600)] = 10

    @property
    def secret(self) -> Secret:
        return Secret("url", self.url_file, self.url_env, self.url_command, self.timeout)

    def faults(self) -> Iterator[Fault]:
        if self.secret.sources != 1:
            fix = "Give one of `url_file`, `url_env` and `url_command`, never the address itself."
            yield [], "This does not say where the channel's address comes from.", fix
        elif "://" in self.url_file + self.url_env:
            fix = "Put it in a file outside the game's folder, and give its path as `url_file`."
            yield [self.secret.key], "This is the channel's address, which is a secret.", fix
