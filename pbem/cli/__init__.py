"""Arguments, messages and exit statuses. Each command imports only what it uses."""

import io
import sys
from collections.abc import Callable
from functools import cache
from typing import Annotated

import typer

from pbem import __version__
from pbem.cli import browsing, correcting, designing, moderating, playing, posting
from pbem.cli.terminal import complain, say
from pbem.reading.problems import Refusal
from pbem.text.problems import worded

_MAIL = "Fetch orders from the mail, and send reports."
COMMANDS: list[Callable[..., None]] = [
    moderating.new,
    moderating.status,
    moderating.run,
    browsing.show,
    moderating.demo,
    posting.tick,
    posting.deadline,
    browsing.map_,
    browsing.history,
    correcting.rollback,
    correcting.amend,
    correcting.seat,
    browsing.export,
    browsing.verify,
    playing.check,
    playing.bot,
    playing.odds,
    playing.schema,
    designing.pack,
    designing.reference,
    designing.simulate,
]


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
        callback=_options,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,  # its display of locals would print secrets
    )
    # typer is slow to prepare a command, so it gets only the one that was named, if one was.
    commands = {command.__name__.rstrip("_"): command for command in COMMANDS}
    for name in (named := commands.keys() & {first}) or commands:
        app.command(name)(commands[name])
    if not named:
        app.add_typer(mail := typer.Typer(no_args_is_help=True), name="mail", help=_MAIL)
        mail.command()(posting.fetch)
        mail.command()(posting.send)
    return typer.main.get_command(app)


def main(arguments: list[str]) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A report that is piped to a file must be UTF-8 on Windows too.
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        _program("".join(arguments[:1]))(arguments, prog_name="pbem")
    except Refusal as refusal:
        complain(*map(worded, refusal.problems), refusal.way_out)
        sys.exit(1)
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        complain(f"{where}{error.strerror or error}. Mend that, and give the command again.")
        sys.exit(1)
