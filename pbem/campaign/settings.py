"""`game.toml`: what the moderator may edit."""

import re
from collections.abc import Iterable
from dataclasses import field
from pathlib import Path
from typing import Annotated, Any

from pbem.campaign.disk import write_file
from pbem.campaign.schedule import Schedule
from pbem.pack.terms import PlayerName
from pbem.reading.document import read_document
from pbem.reading.fields import Keyed, Parsed, Prose
from pbem.reading.problems import Misread, Refusal
from pbem.reading.spelling import meanings
from pbem.reading.tables import Table, convert, refusal
from pbem.reading.writing import inline, toml_key

Line = Annotated[str, Prose(255)]
_ADDRESS = r"[\w!#$%&'*+/=?^`{|}~-]+(?:\.[\w!#$%&'*+/=?^`{|}~-]+)*@[\w-]+(?:\.[\w-]+)*"


def address_of(value: Any) -> str:
    """The bare address of "ann@example.org" or "Ann <ann@example.org>". It may be empty."""
    text = value.strip().removeprefix("mailto:") if isinstance(value, str) else "?"
    found = re.fullmatch(rf"[^<>@\r\n]*<({_ADDRESS})>|({_ADDRESS})|", text[:255])
    if not found:
        raise Misread("This is not one mail address.", 'Write it like "ann@example.org".')
    return found[1] or found[2] or ""


Address = Annotated[str, Parsed(address_of)]


class Contact(Table):
    email: Address = ""


class Settings(Table):
    name: Line
    send_to: Line = ""
    players: Keyed[PlayerName, Contact] = field(default_factory=dict)
    deadline: Schedule | None = None

    def email(self, player: str) -> str:
        return self.players.get(player, Contact()).email


def read_settings(path: Path, players: Iterable[str]) -> Settings:
    document = read_document(path)
    settings = convert(Settings, document.data, document.problem, {"player": list(players)})
    faults = settings.deadline.faults() if settings.deadline else ()
    if problems := [document.problem(["deadline", *path], *rest) for path, *rest in faults]:
        raise refusal(problems)
    return settings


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


def set_email(path: Path, player: str, email: str) -> None:
    """Changes one line, and keeps the moderator's comments and layout."""
    import tomlkit  # only `pbem seat` edits the file

    try:
        address = address_of(email)
    except Misread as misread:
        raise Refusal.because(misread.cause, misread.fix, "--email") from None
    table: Any
    document = table = tomlkit.parse(read_document(path).text)
    for key in ("players", player):
        if not (found := meanings(key, list(table), plurals=key != player)):
            table[key] = tomlkit.table(is_super_table=key != player)
        table = table[found[0] if found else key]
    table[(meanings("email", list(table)) or ["email"])[0]] = address
    write_file(path, document.as_string())
