"""Commands that get a game going."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Option

from pbem.cli.options import Ask, GamePath, Level, PackPath
from pbem.cli.terminal import complain, say

if TYPE_CHECKING:
    from pbem.campaign.settings.arrangements import Arrangements

_PACE, _MAIL, _LINKS = "Pace", "Mail", "Links and chat"


def _flag(panel: str, metavar: str, meaning: str) -> Any:
    return Option(metavar=metavar, help=meaning, rich_help_panel=panel, show_default=False)


def new(
    game: GamePath,
    player: Annotated[
        list[str] | None,
        Option(metavar="NAME[:FACTIONS]", help="Once for each player: ann, or bob:elves,orcs."),
    ] = None,
    bot: Annotated[
        list[str] | None, Option(metavar="NAME[:FACTIONS]", help="A seat that a bot plays.")
    ] = None,
    bot_level: Annotated[
        Level, Option(help="Of the bots, and of any that later takes a player's seat.")
    ] = Level.strategist,
    scenario: Annotated[
        Path | None, Option(metavar="FILE", help="Start from this position instead.")
    ] = None,
    seed: Annotated[
        str | None, Option(metavar="TEXT", help="Repeatable chance, for tests. Not for real games.")
    ] = None,
    pack: PackPath = None,
    send_to: Annotated[
        str, Option(metavar="ADDRESS", help="Where players are to send their orders.")
    ] = "",
    note: Annotated[str, Option(metavar="TEXT", help="Your own words in the invitation.")] = "",
    language: Annotated[
        list[str] | None,
        Option(metavar="[NAME=]TAG", help="The game's, or one player's: en or zh-Hant."),
    ] = None,
    years: Annotated[
        int | None, Option(min=1, max=20, metavar="N", help="The game's length.", show_default="6")
    ] = None,
    runes_to_win: Annotated[
        int | None, Option(min=1, max=99, metavar="N", help="Real runes needed.", show_default="6")
    ] = None,
    no_events: Annotated[bool, Option("--no-events", help="No season cards: simpler.")] = False,
    ask: Annotated[
        list[Ask] | None,
        Option(metavar="KIND", case_sensitive=False, help=f"Stop to ask: {', '.join(Ask)}."),
    ] = None,
    every: Annotated[str, _flag(_PACE, "PERIOD", 'The time for a turn, such as "3 days".')] = "",
    weekdays: Annotated[str, _flag(_PACE, "DAYS", "Or when orders are due: mon,thu.")] = "",
    time: Annotated[str, _flag(_PACE, "HH:MM", "The deadline's time of day.")] = "",
    zone: Annotated[str, _flag(_PACE, "NAME", "Its time zone, such as Europe/London.")] = "",
    email: Annotated[list[str] | None, _flag(_MAIL, "NAME=ADDRESS", "A player's address.")] = None,
    moderator: Annotated[str, _flag(_MAIL, "ADDRESS", "Yours, for questions and trouble.")] = "",
    smtp: Annotated[str, _flag(_MAIL, "HOST[:PORT]", "The server that sends the mail.")] = "",
    imap: Annotated[str, _flag(_MAIL, "HOST[:PORT]", "The server with the mailbox.")] = "",
    mail_user: Annotated[str, _flag(_MAIL, "LOGIN", "The login, if it is not --send-to.")] = "",
    password_file: Annotated[str, _flag(_MAIL, "FILE", "A file with its password.")] = "",
    password_env: Annotated[str, _flag(_MAIL, "NAME", "Or a variable that holds it.")] = "",
    password_command: Annotated[str, _flag(_MAIL, "PROGRAM", "Or a command that prints it.")] = "",
    ca_file: Annotated[str, _flag(_MAIL, "FILE", "A certificate of your own to trust.")] = "",
    url: Annotated[str, _flag(_LINKS, "ADDRESS", "What the private links begin with.")] = "",
    chat_file: Annotated[str, _flag(_LINKS, "FILE", "A file with the channel's address.")] = "",
    chat_env: Annotated[str, _flag(_LINKS, "NAME", "Or a variable that holds it.")] = "",
    chat_command: Annotated[str, _flag(_LINKS, "PROGRAM", "Or a command that prints it.")] = "",
) -> None:
    """Set up a game, and write everyone's first report. With no players, it asks."""
    from pbem.campaign.founding import Entrant, entrant_in, found_game, found_scenario
    from pbem.campaign.settings.arrangements import Arrangements
    from pbem.cli.next_steps import tell_what_next
    from pbem.pack.loader import STANDARD
    from pbem.rules.position import Rules
    from pbem.rules.questions import Asked

    must_ask = not (player or bot or scenario) and _is_at_terminal()
    if bool(player or bot) == bool(scenario) and not must_ask:
        raise typer.BadParameter("Give --player NAME for each player, or else --scenario FILE.")
    if scenario and (years or runes_to_win or no_events):
        raise typer.BadParameter("A scenario sets these in its own [rules] table.")
    arranged = Arrangements(
        email=email or [], language=language or [], note=note,
        every=every, weekdays=weekdays, time=time, zone=zone,
        send_to=send_to, moderator=moderator, smtp=smtp, imap=imap, mail_user=mail_user,
        ca_file=ca_file, password_file=password_file, password_env=password_env,
        password_command=password_command, url=url,
        chat_file=chat_file, chat_env=chat_env, chat_command=chat_command,
    )  # fmt: skip
    pack = pack or STANDARD
    asked: list[Asked] = [kind.value for kind in dict.fromkeys(ask or ())]
    rules = Rules(years or Rules.years, runes_to_win or Rules.runes_to_win, not no_events, asked)
    if scenario:
        folder = found_scenario(game, scenario, seed, pack, arranged, asked, bot_level.value)
    elif must_ask:
        from pbem.cli.interview import interviewed

        answers = interviewed(game, arranged, pack, rules)
        with _kept(answers.secrets, arranged):
            folder = found_game(
                game, answers.entrants, rules, seed, pack, arranged, bot_level.value
            )
    else:
        entrants = [Entrant(*entrant_in(text)) for text in player or ()]
        entrants += [Entrant(*entrant_in(text), is_bot=True) for text in bot or ()]
        folder = found_game(game, entrants, rules, seed, pack, arranged, bot_level.value)
    tell_what_next(folder, was_asked=must_ask)


def _is_at_terminal() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()


@contextmanager
def _kept(secrets: Mapping[str, str], arranged: "Arrangements") -> Iterator[None]:
    """Puts each in a private file, outside the game's folder, which may be copied or handed on."""
    from secrets import token_hex

    from pbem.campaign.storage.changes import counted_apart, has_changed
    from pbem.campaign.storage.disk import write_file

    home = Path(typer.get_app_dir("pbem"))
    paths = {field: home / f"{field.removesuffix('_file')}-{token_hex(4)}.txt" for field in secrets}
    try:
        for field, path in paths.items():
            with counted_apart():
                write_file(path, secrets[field] + "\n")
            setattr(arranged, field, str(path))
        yield
    finally:
        for path in () if has_changed() else filter(Path.exists, paths.values()):
            path.unlink()
    for path in paths.values():
        say(f"What you typed unseen is in {path}, which only you can read.")


def doctor(
    game: GamePath,
    post: Annotated[bool, Option("--post", help="Also post a trial line to the chat.")] = False,
) -> None:
    """Try the settings, mail, links, chat and schedule, and say what to mend. Changes nothing."""
    from pbem.doctor import examine

    faults = 0
    for topic, (verdict, text) in examine(game, post):
        say(f"{verdict:4}  {topic:8}  {' '.join(text.split())}")
        faults += verdict == "MEND"
    if faults:
        complain(f"To mend: {faults}.")
        raise typer.Exit(1)
