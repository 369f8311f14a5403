"""`game.toml`: what the moderator may edit."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import field
from pathlib import Path
from typing import Annotated, Any

from pbem.campaign.settings.chat_table import Chat
from pbem.campaign.settings.mail_table import Line, Post
from pbem.campaign.settings.schedule import Schedule
from pbem.campaign.settings.web_table import Web
from pbem.pack.content import Pack
from pbem.pack.terms import PlayerName
from pbem.reading.addresses import Address, address_in, address_of
from pbem.reading.document import Document, parse_document, read_bytes, sound
from pbem.reading.fields import Keyed, Parsed, Prose
from pbem.reading.problems import Fault, refusing
from pbem.reading.spelling import meanings, resolve
from pbem.reading.tables import Table, convert, keys_of, refusal
from pbem.text.catalogue import ENGLISH
from pbem.text.languages import spoken, tag_of, tags
from pbem.view.view import Talk

_PATH_KEYS = [*keys_of(Post), *keys_of(Chat)]

LONGEST_NOTE = 1000
"""So that an invitation fits in one chat message, of 2,000 characters."""


def language_in(typed: object) -> str:
    """Its tag; or none, if none is given."""
    return "" if typed == "" else tag_of(str(typed)[:80]) or resolve(typed, tags(), "language")


_Language = Annotated[str, Parsed(language_in)]


class Contact(Table):
    email: Address = ""
    language: _Language = ""


class Settings(Table):
    name: Line
    send_to: Line = ""
    note: Annotated[str, Prose(LONGEST_NOTE, lines=True)] = ""
    talk: Talk = "private"
    language: _Language = ""
    players: Keyed[PlayerName, Contact] = field(default_factory=dict)
    deadline: Schedule | None = None
    mail: Post = field(default_factory=Post)
    web: Web = field(default_factory=Web)
    chat: Chat | None = None

    def email(self, player: str) -> str:
        return self.players.get(player, Contact()).email

    def language_of(self, viewer: str) -> str:
        return self.players.get(viewer, Contact()).language or self.language or ENGLISH.tag

    def spoken_to(self, viewer: str, pack: Pack) -> AbstractContextManager[None]:
        return spoken(self.language_of(viewer), pack)

    @property
    def takes_orders_itself(self) -> bool:
        """Otherwise the moderator hands them in."""
        return bool(self.web.url or self.mail.imap or self.mail.read_from)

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
    if "\\" in document.typed:
        from pbem.campaign.settings.backslashes import with_paths_as_typed

        text = with_paths_as_typed(document.typed, _PATH_KEYS)
        document = parse_document(text.encode(), str(path)) if text != document.typed else document
    return sound(document)


def option_address(typed: str, option: str) -> str:
    with refusing(option):
        return address_of(typed)


def option_language(typed: str) -> str:
    with refusing("--language"):
        return language_in(typed)


def with_contact(path: Path, player: str, email: str | None, language: str | None) -> str:
    """What is None stays as it is."""
    values = {} if email is None else {"email": option_address(email, "--email")}
    if language is not None:
        values["language"] = option_language(language)
    return _edited(path, ["players", player], values)


def with_language(path: Path, typed: str) -> str:
    return _edited(path, [], {"language": option_language(typed)})


def _edited(path: Path, tables: list[str], values: dict[str, str]) -> str:
    """The file's text with these keys changed. It keeps the moderator's comments and layout."""
    import tomlkit  # few commands edit the file

    table: Any
    document = table = tomlkit.parse(_read(path).text)
    for depth, name in enumerate(tables, 1):
        is_last = depth == len(tables)
        if not (found := meanings(name, list(table), plurals=not is_last)):
            table[name] = tomlkit.table(is_super_table=not is_last)
        table = table[found[0] if found else name]
    # tomlkit gives a table the comments that follow it, but they introduce the next one.
    body = table.value.body if isinstance(table, tomlkit.items.Table) else []
    below: list[Any] = []
    while body and body[-1][0] is None:
        below.insert(0, body.pop())
    for key, value in values.items():
        table[(meanings(key, list(table)) or [key])[0]] = value
    body += below
    return str(document.as_string())
