"""`game.toml`: what the moderator may edit."""

from collections.abc import Iterable
from dataclasses import field
from pathlib import Path
from typing import Annotated

from pbem.pack.terms import PlayerName
from pbem.reading.document import read_document
from pbem.reading.fields import Keyed, Prose
from pbem.reading.tables import Table, convert
from pbem.reading.writing import inline, toml_key

Line = Annotated[str, Prose(255)]


class Contact(Table):
    email: Line = ""


class Settings(Table):
    name: Line
    send_to: Line = ""
    players: Keyed[PlayerName, Contact] = field(default_factory=dict)

    def email(self, player: str) -> str:
        return self.players.get(player, Contact()).email


def read_settings(path: Path, players: Iterable[str]) -> Settings:
    document = read_document(path)
    return convert(Settings, document.data, document.problem, {"player": list(players)})


def settings_text(name: str, players: Iterable[str]) -> str:
    contacts = "".join(f'\n[players.{toml_key(player)}]\nemail = ""\n' for player in players)
    return (
        "# This is the one file of a game that the moderator edits.\n\n"
        f"name = {inline(name)}\n\n"
        "# Where players send their orders. Their reports and forms show it.\n"
        'send_to = ""\n\n'
        "# Where each report goes. No player is shown another's address."
        f"{contacts}"
    )
