"""Arguments, messages and exit statuses. Each command imports only what it uses."""

import io
import sys
from collections.abc import Callable
from functools import cache
from typing import Annotated

import typer

from pbem import __version__
from pbem.cli import browsing, correcting, designing, moderating, playing, posting
from pbem.cli.help_pages import Command, Group
from pbem.cli.terminal import complain, say, tell_of_repairs
from pbem.reading.problems import Refusal
from pbem.text.problems import worded

_MAIL = "Fetch orders from the mail, and send reports."
_BY_MAIL = "For moderators: mail and deadlines"
COMMANDS: dict[str, list[Callable[..., None]]] = {
    "For moderators: running a game": [
        moderating.demo,
        moderating.new,
        moderating.status,
        moderating.run,
        browsing.show,
        browsing.map_,
        browsing.history,
        browsing.export,
    ],
    _BY_MAIL: [posting.tick, posting.deadline],
    "For moderators: corrections": [correcting.rollback, correcting.amend, correcting.seat],
    "For players": [playing.check, playing.bot, playing.odds, playing.schema, browsing.verify],
    "For pack designers": [designing.pack, designing.reference, designing.simulate],
}
"""Under the headings that `--help` gives them."""


def _print_version(wanted: bool) -> None:
    if wanted:
        say(f"pbem {__version__}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_print_version, is_eager=True),
    ] = False,
) -> None:
    pass


@cache
def _program(first: str) -> Callable[..., object]:
    app = typer.Typer(
        help="Runs a game of Runewars by e-mail: order files in, reports out.",
        epilog="New here? Try `pbem demo`.",
        cls=Group,
        callback=_options,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,  # its display of locals would print secrets
    )
    # typer is slow to prepare a command, so it gets only the one that was named, if one was.
    commands = {
        command.__name__.rstrip("_"): (command, heading)
        for heading, listed in COMMANDS.items()
        for command in listed
    }
    for name in (named := commands.keys() & {first}) or commands:
        command, heading = commands[name]
        app.command(name, cls=Command, rich_help_panel=heading)(command)
    if not named:
        mail = typer.Typer(cls=Group, no_args_is_help=True)
        mail.command(cls=Command)(posting.fetch)
        mail.command(cls=Command)(posting.send)
        app.add_typer(mail, name="mail", help=_MAIL, rich_help_panel=_BY_MAIL)
    return typer.main.get_command(app)


def main(arguments: list[str]) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A report that is piped to a file must be UTF-8 on Windows too.
            stream.reconfigure(encoding="utf-8", errors="replace")
    tell_of_repairs()
    try:
        _program("".join(arguments[:1]))(arguments, prog_name="pbem")
    except Refusal as refusal:
        complain(*map(worded, refusal.problems), refusal.way_out)
        sys.exit(1)
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        complain(f"{where}{error.strerror or error}. Mend that, and give the command again.")
        sys.exit(1)
