"""What a moderator arranges for a new game, by flag or by answer, and the settings that follow."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pbem.campaign.settings.game_file import LONGEST_NOTE, Settings, language_in, option_address
from pbem.campaign.settings.secret import path_from
from pbem.reading.addresses import address_of, ascii_address
from pbem.reading.fields import Prose
from pbem.reading.problems import KeyPath, Misread, Problem, Refusal, in_english, refusing
from pbem.reading.spelling import resolve
from pbem.reading.tables import convert, refusal
from pbem.text.catalogue import ENGLISH

_SERVER = re.compile(r"(?:(tls|starttls|plain)://)?([\w.-]+)(?::([0-9]{1,5}))?")
_FLAGS = {"user": "--mail-user", "url_file": "--chat-file", "url_env": "--chat-env"}
_FLAGS |= {"url_command": "--chat-command", "chat": "--chat-file", "deadline": "--every"}
_FIXES = {
    "--send-to": "Give the game's address with it.",
    "--imap": "Give --send-to or --mail-user.",
    "--mail-user": "Give one of --password-file, --password-env and --password-command.",
    "--weekdays": "Give --time too.",
    "--chat-file": "Give only one of --chat-file, --chat-env and --chat-command.",
}
"""For faults between keys, whose own fixes speak of `game.toml`."""


@dataclass
class Arrangements:
    """Each field but the last is a flag of `pbem new`, as it was typed."""

    email: list[str] = field(default_factory=list)
    """Each is NAME=ADDRESS."""
    language: list[str] = field(default_factory=list)
    """Each is TAG, or NAME=TAG."""
    note: str = ""
    every: str = ""
    weekdays: str = ""
    time: str = ""
    zone: str = ""
    send_to: str = ""
    moderator: str = ""
    smtp: str = ""
    imap: str = ""
    mail_user: str = ""
    ca_file: str = ""
    password_file: str = ""
    password_env: str = ""
    password_command: str = ""
    url: str = ""
    chat_file: str = ""
    chat_env: str = ""
    chat_command: str = ""
    adviser: bool = False

    @property
    def has_password(self) -> bool:
        return bool(self.password_file or self.password_env or self.password_command)

    @property
    def has_chat(self) -> bool:
        return bool(self.chat_file or self.chat_env or self.chat_command)

    def table(self, name: str, people: Sequence[str]) -> dict[str, Any]:
        """As `game.toml` will have it."""
        with refusing("--email"):
            emails = emails_in(self.email, people)
        with refusing("--note"):
            note = note_of(self.note)
        send_to = option_address(self.send_to, "--send-to")
        table = {"name": name, "send_to": send_to, "note": note, "talk": "private"}
        with refusing("--language"):
            languages = languages_in(self.language, people)
        table["language"] = languages.get("") or ENGLISH.tag
        players = {
            person: {"email": emails.get(person, ""), **_given(language=languages.get(person))}
            for person in people
        }
        chat = _given(
            url_file=_file(self.chat_file, "--chat-file"),
            url_env=_variable(self.chat_env, "--chat-env"),
            url_command=_command(self.chat_command, "--chat-command"),
        )
        web = _given(url=self.url, adviser=self.adviser)
        doors = _given(mail=self._mail(send_to), web=web, chat=chat)
        return {**table, "players": players, **_given(deadline=self.pace()), **doors}

    def pace(self) -> dict[str, Any]:
        days = re.findall(r"[^\s,]+", self.weekdays.replace(" and ", " "))
        pace = _given(every=self.every, weekdays=days, time=self.time, zone=self.zone)
        if pace and not self.zone:
            raise Refusal.because(
                "A deadline needs a time zone.", "Give --zone, such as Europe/London."
            )
        return pace

    def _mail(self, send_to: str) -> dict[str, Any]:
        with refusing("--imap"):
            imap = _server(self.imap)
        with refusing("--smtp"):
            smtp = _server(self.smtp)
        return _given(
            moderator=option_address(self.moderator, "--moderator"),
            user=self.mail_user or (send_to if imap or self.has_password else ""),
            password_file=_file(self.password_file, "--password-file"),
            password_env=_variable(self.password_env, "--password-env"),
            password_command=_command(self.password_command, "--password-command"),
            ca_file=_file(self.ca_file, "--ca-file"),
            imap=imap,
            smtp=smtp,
        )


def require_readable(table: Mapping[str, Any]) -> Settings:
    """Each value is read as it would be in `game.toml`, but a fault is laid at its flag."""

    def locate(path: KeyPath, problem: Problem) -> Problem:
        return problem.at(_flag(path))

    return convert(Settings, table, locate, {"player": list(table["players"])})


def settings_from(table: Mapping[str, Any]) -> Settings:
    """The values must also go together."""
    settings = require_readable(table)
    if faults := [(_flag(path), len(path), cause, fix) for path, cause, fix in settings.faults()]:
        raise refusal(
            in_english(cause, _FIXES.get(flag, fix) if depth < 3 else fix, flag)
            for flag, depth, cause, fix in faults
        )
    return settings


def emails_in(pairs: Sequence[str], people: Sequence[str]) -> dict[str, str]:
    emails: dict[str, str] = {}
    for pair in pairs:
        typed, is_pair, address = pair.partition("=")
        if not is_pair:
            raise Misread.because("This does not say whose it is.", "Write ann=ann@example.org.")
        name, address = resolve(typed, people, "player", plurals=False), address_of(address)
        if name in emails:
            raise Misread.because(f"{name} has two addresses.", "Give one.")
        if address and _compared(address) in map(_compared, emails.values()):
            cause = "Two players have this address, so each would see the other's secrets."
            raise Misread.because(cause, "Give each their own.")
        emails[name] = address
    return emails


def languages_in(typed: Sequence[str], people: Sequence[str]) -> dict[str, str]:
    """The game's own is under no name."""
    pairs = (each.rpartition("=") for each in typed)
    return {
        name and resolve(name, people, "player", plurals=False): language_in(tag)
        for name, _, tag in pairs
    }


def note_of(typed: str) -> str:
    return Prose(LONGEST_NOTE, lines=True).read(typed, {})


def _server(typed: str) -> dict[str, Any]:
    if not typed:
        return {}
    found = _SERVER.fullmatch(typed.strip())
    if not found or not 0 < int(found[3] or 1) <= 65535:
        fix = 'Write it like "mail.example.org", or "mail.example.org:587".'
        raise Misread.because("This is not a server.", fix)
    return _given(host=found[2], port=found[3] and int(found[3]), security=found[1])


def _compared(address: str) -> str:
    return ascii_address(address).lower()


def _given(**values: object) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value}


def _file(typed: str, flag: str) -> str:
    """It is not shown, nor kept unless it is a file, since it may be the secret itself."""
    path = path_from(Path.cwd(), typed)
    if typed and not os.path.isfile(path):  # noqa: PTH113 - pathlib's raises, with the name
        raise Refusal.because("There is no such file.", "Give its path, not what it holds.", flag)
    return typed and str(path)


def _variable(typed: str, flag: str) -> str:
    if typed and typed not in os.environ:
        fix = "Set it first, and give its name, not what it holds."
        raise Refusal.because("There is no such variable.", fix, flag)
    return typed


def _command(typed: str, flag: str) -> str:
    if re.match(r"\s*\w+://", typed):
        fix = "Give a command that prints the secret, not the secret itself."
        raise Refusal.because("This is an address.", fix, flag)
    return typed


def _flag(path: KeyPath) -> str:
    key = str(path[:2][-1])
    return _FLAGS.get(key, f"--{key.replace('_', '-')}")
