"""Asks at a terminal for whatever `pbem new` was not given. It writes nothing."""

import getpass
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from babel.dates import LOCALTZ

from pbem.campaign.founding import Entrant, entrant_in, pack_for
from pbem.campaign.settings.arrangements import (
    Arrangements,
    emails_in,
    languages_in,
    note_of,
    require_readable,
    settings_from,
)
from pbem.campaign.settings.chat_table import Chat
from pbem.campaign.settings.game_file import language_in
from pbem.campaign.settings.schedule import period_of, time_of, zone_of
from pbem.campaign.settings.web_table import url_of
from pbem.campaign.storage.disk import require_vacant
from pbem.cli.terminal import say
from pbem.pack.content import Pack
from pbem.reading.addresses import address_of
from pbem.reading.problems import Misread, Refusal, printable, quoted, refusing
from pbem.reading.spelling import resolve
from pbem.rules.invariants import PLAYER_COUNTS
from pbem.rules.names import fault_in_name
from pbem.rules.position import Rules
from pbem.text.catalogue import ENGLISH
from pbem.text.languages import tags
from pbem.text.problems import cause_and_fix

DOORS = {
    "files": "you carry reports and orders yourself",
    "mail": "reports go by mail, and players reply with their orders",
    "links": "each player has a private web page; it needs a server or a tunnel",
    "chat": "the public news is posted to Discord, Slack, Telegram or the like",
}
_ALSO_CALLED = {"file": "files", "link": "links", "web": "links", "email": "mail", "e-mail": "mail"}
_ALSO_CALLED |= dict.fromkeys(("discord", "slack", "telegram"), "chat")


def ask(
    question: str,
    check: Callable[[str], object],
    default: str | None = None,
    is_secret: bool = False,
) -> str:
    """Until the answer passes. With no default, there must be one; an empty one is not checked."""
    prompt = printable(f"{question} [{default}]: " if default else f"{question}: ")
    while True:
        try:
            answer = getpass.getpass(prompt) if is_secret else input(prompt).strip()
            if not answer and default is None:
                raise Misread.because("This needs an answer.", "Ctrl-C leaves without a game.")
            if answer := answer or default or "":
                check(answer)
        except Misread as misread:
            say("  " + " ".join(cause_and_fix(misread.problem)))
        except Refusal as refused:
            say("  " + " ".join(cause_and_fix(refused.problems[0])))
        except UnicodeError:
            say("  Those letters could not be read. Type it again.")
        else:
            return answer


class Interview:
    """It fills in `arranged`. `secrets` has what was typed unseen, by the field for its file."""

    def __init__(self, arranged: Arrangements, pack: Pack) -> None:
        self.arranged, self.pack = arranged, pack
        self.entrants: list[Entrant] = []
        self.secrets: dict[str, str] = {}

    @property
    def people(self) -> list[str]:
        return [entrant.name for entrant in self.entrants if not entrant.is_bot]

    def hold(self) -> None:
        say("A few questions. Enter takes what is in [brackets], and Ctrl-C leaves without a game.")
        self._seats()
        self._language()
        self._pace()
        question = "\nA note from you for the invitation (Enter for none)"
        self._fill("note", question, note_of, "")
        doors = self._doors()
        if "mail" in doors:
            self._mail(needs_all="links" not in doors)
        elif "files" in doors:
            question = "The address that players send orders to (Enter for none)"
            self._fill("send_to", question, address_of, "")
        if "links" in doors:
            question = "What the links begin with, such as https://war.example.org"
            self._fill("url", question, url_of)
        if "chat" in doors and not self.arranged.has_chat:
            question = "The channel's webhook or Apprise address (it is not shown)"
            self.secrets["chat_file"] = ask(question, _check_channel, is_secret=True).strip()

    def _fill(
        self, field: str, question: str, check: Callable[[str], object], default: str | None = None
    ) -> None:
        if not getattr(self.arranged, field):
            setattr(self.arranged, field, ask(question, check, default))

    def _seats(self) -> None:
        say(
            "\nWho plays? Two to four, one at a time. A wish for factions may follow a name, as in",
            f"bob:elves. They are {', '.join(self.pack.factions)}. For a bot, write: bot NAME",
        )
        while (seated := len(self.entrants)) < max(PLAYER_COUNTS):
            is_enough = seated in PLAYER_COUNTS
            question = f"Player {seated + 1}{' (Enter if that is all)' if is_enough else ''}"
            if not (answer := ask(question, self._entrant, "" if is_enough else None)):
                return
            self.entrants.append(self._entrant(answer))

    def _entrant(self, typed: str) -> Entrant:
        first, _, rest = typed.partition(" ")
        is_bot = first.lower() == "bot"
        name, factions = entrant_in(rest if is_bot else typed)
        if is_bot and not name:
            raise Misread.because("A bot needs a name too.", "Write it like: bot rex")
        if fault := fault_in_name(name, [entrant.name for entrant in self.entrants]):
            raise Misread.because(*fault)
        return Entrant(name, [resolve(f, self.pack.factions, "faction") for f in factions], is_bot)

    def _language(self) -> None:
        with refusing("--language"):
            given = languages_in(self.arranged.language, self.people)
        if not given.get(""):
            question = f"\nThe language of the reports, {' or '.join(tags())}"
            self.arranged.language.append(ask(question, language_in, ENGLISH.tag))
        if not given and len(self.people) > 1:
            example = f"{self.people[-1]}={tags()[-1]}"
            question = f"Any who read another, as in {example} (Enter for none)"
            self.arranged.language += _listed(ask(question, self._check_languages, ""))

    def _check_languages(self, typed: str) -> None:
        if "" in languages_in(_listed(typed), self.people):
            fix = "Write NAME=LANGUAGE, with commas between."
            raise Misread.because("Each needs a name and a language.", fix)

    def _pace(self) -> None:
        arranged = self.arranged
        if not (arranged.every or arranged.weekdays):
            say(
                '\nWhen are orders due? Give a period ("3 days"), or weekdays ("monday, thursday").'
            )
            pace = _plain_pace(ask("Pace (Enter for no deadlines)", _check_pace, ""))
            setattr(arranged, _kind_of_pace(pace), pace)
        if arranged.weekdays:
            self._fill("time", "At what time of day", time_of, "18:00")
        elif arranged.every and period_of(arranged.every).by_calendar:
            self._fill("time", "At what time of day (Enter for a full period)", time_of, "")
        if arranged.every or arranged.weekdays:
            self._fill(
                "zone", "In which time zone, or city", zone_of, getattr(LOCALTZ, "key", "UTC")
            )

    def _doors(self) -> set[str]:
        given = self.arranged
        begun = {"mail": given.email or given.smtp, "links": given.url, "chat": given.has_chat}
        default = ", ".join(door for door in begun if begun[door]) or "files"
        say("\nHow will the game reach its players?")
        say(*(f"  {door:6} {meaning}" for door, meaning in DOORS.items()))
        return _doors_in(ask("Doors, one or more", _doors_in, default))

    def _mail(self, needs_all: bool) -> None:
        arranged = self.arranged
        known = emails_in(arranged.email, self.people)
        for name in (name for name in self.people if name not in known):
            arranged.email.append(f"{name}={self._address_of(name, needs_all)}")
        self._fill("send_to", "The game's own address, where orders go", address_of)
        self._fill("moderator", "Your address, for questions (Enter for none)", address_of, "")
        question = "Its SMTP server, as HOST or HOST:PORT (Enter to send mail by hand)"
        self._fill("smtp", question, _check_server, "")
        question = "Its IMAP server, as HOST or HOST:PORT (Enter to save replies by hand)"
        self._fill("imap", question, _check_server, "")
        if arranged.smtp or arranged.imap:
            self._fill("mail_user", "The login", _check_login, address_of(arranged.send_to))
            if not arranged.has_password:
                question = "Its password or app password (it is not shown)"
                self.secrets["password_file"] = ask(question, _check_password, is_secret=True)

    def _address_of(self, name: str, is_needed: bool) -> str:
        return ask(
            f"{name}'s address{'' if is_needed else ' (Enter for none)'}",
            lambda typed: emails_in([*self.arranged.email, f"{name}={typed}"], self.people),
            None if is_needed else "",
        )


def interviewed(game: Path, arranged: Arrangements, pack: Path, rules: Rules) -> Interview:
    """What would be refused whatever the answers is refused before the first question."""
    require_vacant(game)
    language = [each for each in arranged.language if "=" not in each]  # nobody is named as yet
    given = replace(arranged, email=[], language=language, zone=arranged.zone or "UTC")
    require_readable(given.table("trial", []))
    interview = Interview(arranged, pack_for(pack, rules, min(PLAYER_COUNTS)))
    try:
        with refusing("--email"):
            interview.hold()
    except (KeyboardInterrupt, EOFError):
        say()
        raise Refusal.because("No game was set up, and nothing was kept.") from None
    say()
    return interview


def _listed(typed: str) -> list[str]:
    return [re.sub(r"\s*=\s*", "=", each.strip()) for each in typed.split(",") if each.strip()]


def _plain_pace(typed: str) -> str:
    pace = typed.lower().removeprefix("every ").strip()
    return {"daily": "1 day", "weekly": "1 week", "fortnightly": "2 weeks"}.get(pace, pace)


def _kind_of_pace(typed: str) -> str:
    is_period = typed[:1].isdigit() or typed.lower() in ("minute", "hour", "day", "week")
    return "every" if is_period else "weekdays"


def _check_pace(typed: str) -> None:
    typed = _plain_pace(typed)
    trial = Arrangements(zone="UTC", time="18:00" if _kind_of_pace(typed) == "weekdays" else "")
    setattr(trial, _kind_of_pace(typed), typed)
    settings_from(trial.table("trial", []))


def _check_server(typed: str) -> None:
    settings_from(Arrangements(smtp=typed, send_to="trial@example.org").table("trial", []))


def _check_login(typed: str) -> None:
    settings_from(Arrangements(mail_user=typed, password_command="trial").table("trial", []))


def _doors_in(typed: str) -> set[str]:
    words = [word for word in re.findall(r"[^\s,&+/]+", typed.lower()) if word != "and"]
    doors = {_ALSO_CALLED.get(word, word) for word in words}
    if unknown := sorted(doors - DOORS.keys()):
        raise Misread.because(f"{quoted(unknown[0])} is no door.", f"Pick from {', '.join(DOORS)}.")
    if not doors - {"chat"}:
        raise Misread.because("Orders cannot come by chat.", "Add files, mail or links.")
    return doors


def _check_password(typed: str) -> None:
    if not (typed.isascii() and typed.isprintable()):
        cause = "That has a letter outside ASCII, or an invisible one, as copying can leave."
        raise Misread.because(cause, "Type it again.")


def _check_channel(typed: str) -> None:
    from pbem.chat.channels import Address, channel_at  # Apprise is slow to import

    try:
        channel_at(Address(1, typed.strip()), Chat(), Path())
    except Refusal:
        fix = "The manual's page on chat shows each service's form."
        raise Misread.because("That is no address that Apprise knows.", fix) from None
