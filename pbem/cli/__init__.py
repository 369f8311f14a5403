"""Arguments, messages and exit statuses. Each command imports only what it uses."""

import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Annotated

import typer

from pbem import __version__
from pbem.cli.exit_status import status_of
from pbem.cli.terminal import say, tell_of_repairs
from pbem.cli.usage import Command, Group

_MAIL = "Fetch orders from the mail, and send reports."
_BY_MAIL = "For moderators: mail and deadlines"
COMMANDS = {
    "For moderators: running a game": {
        "demo": "moderating",
        "new": "starting",
        "doctor": "starting",
        "status": "moderating",
        "submit": "submitting",
        "run": "moderating",
        "say": "talking",
        "show": "browsing",
        "map": "browsing",
        "history": "browsing",
        "export": "browsing",
    },
    _BY_MAIL: {"tick": "posting", "deadline": "posting"},
    "For moderators: private links": {"links": "serving", "serve": "serving"},
    "For moderators: corrections": dict.fromkeys(["rollback", "amend", "seat"], "correcting"),
    "For players": {
        "play": "serving",
        "check": "playing",
        "bot": "playing",
        "odds": "playing",
        "schema": "playing",
        "verify": "browsing",
    },
    "For pack designers": dict.fromkeys(["pack", "reference", "simulate"], "designing"),
}
"""Under the headings that `--help` gives them, each with the module that has its function."""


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


def _function(module: str, name: str) -> Callable[..., None]:
    functions = vars(import_module(f"pbem.cli.{module}"))
    found: Callable[..., None] = functions.get(f"{name}_") or functions[name]  # as in `map_`
    return found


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
    is_named = any(first in listed for listed in COMMANDS.values())
    for heading, listed in COMMANDS.items():
        for name, module in listed.items():
            if name == first or not is_named:
                app.command(name, cls=Command, rich_help_panel=heading)(_function(module, name))
    if not is_named:
        mail = typer.Typer(cls=Group, no_args_is_help=True)
        for name in ("fetch", "send"):
            mail.command(cls=Command)(_function("posting", name))
        app.add_typer(mail, name="mail", help=_MAIL, rich_help_panel=_BY_MAIL)
    return typer.main.get_command(app)


def main(arguments: list[str]) -> None:
    tell_of_repairs()
    program = _program("".join(arguments[:1]))
    sys.exit(status_of(lambda: program(arguments, prog_name="pbem")))
