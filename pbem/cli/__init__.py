"""Arguments, messages and exit statuses. Each command imports only what it uses."""

import sys
from collections.abc import Callable
from functools import cache
from typing import Annotated

import typer

from pbem import __version__
from pbem.cli import (
    browsing,
    correcting,
    designing,
    moderating,
    playing,
    posting,
    serving,
    starting,
    submitting,
    talking,
)
from pbem.cli.exit_status import status_of
from pbem.cli.terminal import say, tell_of_repairs
from pbem.cli.usage import Command, Group

_MAIL = "Fetch orders from the mail, and send reports."
_BY_MAIL = "For moderators: mail and deadlines"
COMMANDS: dict[str, list[Callable[..., None]]] = {
    "For moderators: running a game": [
        moderating.demo,
        starting.new,
        starting.doctor,
        moderating.status,
        submitting.submit,
        moderating.run,
        talking.say_,
        browsing.show,
        browsing.map_,
        browsing.history,
        browsing.export,
    ],
    _BY_MAIL: [posting.tick, posting.deadline],
    "For moderators: private links": [serving.links, serving.serve],
    "For moderators: corrections": [correcting.rollback, correcting.amend, correcting.seat],
    "For players": [
        serving.play,
        playing.check,
        playing.bot,
        playing.odds,
        playing.schema,
        browsing.verify,
    ],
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
        epilog="New here? Try `pbem demo`, or `pbem play`.",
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
    tell_of_repairs()
    program = _program("".join(arguments[:1]))
    sys.exit(status_of(lambda: program(arguments, prog_name="pbem")))
