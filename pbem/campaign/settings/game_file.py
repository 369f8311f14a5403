"""`game.toml`: what the moderator may edit."""

from collections.abc import Iterable, Iterator
from dataclasses import field
from pathlib import Path
from typing import Annotated, Any

from pbem.campaign.settings.backslashes import with_paths_as_typed
from pbem.campaign.settings.chat_table import Chat
from pbem.campaign.settings.mail_table import Line, Post
from pbem.campaign.settings.schedule import Schedule
from pbem.campaign.settings.web_table import Web
from pbem.pack.terms import PlayerName
from pbem.reading.addresses import Address, address_in, address_of
from pbem.reading.document import Document, parse_document, read_bytes, sound
from pbem.reading.fields import Keyed, Prose
from pbem.reading.problems import Fault, refusing
from pbem.reading.spelling import meanings
from pbem.reading.tables import Table, convert, keys_of, refusal
from pbem.view.view import Talk

_PATH_KEYS = [*keys_of(Post), *keys_of(Chat)]

LONGEST_NOTE = 1000
"""So that an invitation fits in one chat message, of 2,000 characters."""


class Contact(Table):
    email: Address = ""


class Settings(Table):
    name: Line
    send_to: Line = ""
    note: Annotated[str, Prose(LONGEST_NOTE, lines=True)] = ""
    talk: Talk = "private"
    players: Keyed[PlayerName, Contact] = field(default_factory=dict)
    deadline: Schedule | None = None
    mail: Post = field(default_factory=Post)
    web: Web = field(default_factory=Web)
    chat: Chat | None = None

    def email(self, player: str) -> str:
        return self.players.get(player, Contact()).email

    @property
    def sender(self) -> str:
        """The game's own address."""
        return address_in(self.send_to)

    def faults(self) -> Iterator[Fault]:
        for name, table in (("deadline", self.deadline), ("mail", self.mail), ("chat", self.chat)):
            for path, cause, fix in table.faults() if table else ():
                yield [name, *path], cause, fix
        if self.mail.smtp and not self.sender:
            yield ["send_to"], "Mail needs an address to come from.", "Put the game's address here."


def read_settings(path: Path, players: Iterable[str]) -> Settings:
    document = _read(path)
    settings = convert(Settings, document.data, document.locate, {"player": list(players)})
    if problems := [document.problem(*fault) for fault in settings.faults()]:
        raise refusal(problems)
    return settings


def _read(path: Path) -> Document:
    document = parse_document(read_bytes(path), str(path))
    if (text := with_paths_as_typed(document.typed, _PATH_KEYS)) != document.typed:
        document = parse_document(text.encode(), str(path))
    return sound(document)


def option_address(typed: str, option: str) -> str:
    with refusing(option):
        return address_of(typed)


def with_email(path: Path, player: str, email: str) -> str:
    """The file's text with one line changed. It keeps the moderator's comments and layout."""
    import tomlkit  # only `pbem seat` edits the file

    address = option_address(email, "--email")
    table: Any
    document = table = tomlkit.parse(_read(path).text)
    for key in ("players", player):
        if not (found := meanings(key, list(table), plurals=key != player)):
            table[key] = tomlkit.table(is_super_table=key != player)
        table = table[found[0] if found else key]
    table[(meanings("email", list(table)) or ["email"])[0]] = address
    return str(document.as_string())
