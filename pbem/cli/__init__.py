"""Arguments, messages and exit statuses. Each command imports only what it uses."""

import sys
from importlib import import_module

import click
from click.exceptions import Exit

from pbem import __version__
from pbem.cli.exit_status import INTERRUPTED, status_of
from pbem.cli.terminal import tell_of_repairs
from pbem.cli.usage import Group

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
    "For moderators: mail and deadlines": dict.fromkeys(["tick", "deadline", "mail"], "posting"),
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
_MODULES = {name: module for listed in COMMANDS.values() for name, module in listed.items()}


class _Program(Group):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, names in COMMANDS.items():
            with formatter.section(heading):
                formatter.write_dl([(name, self.commands[name].help or "") for name in names])

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:  # click would exit with 1, which says that nothing has changed
            raise Exit(INTERRUPTED) from None


def _command(name: str) -> click.Command:
    defined = vars(import_module(f"pbem.cli.{_MODULES[name]}"))
    found: click.Command = defined.get(f"{name}_") or defined[name]  # as in `map_`
    return found


def _program(first: str) -> click.Command:
    """With only the command that was named, if one was."""
    program = _Program(
        commands=[_command(name) for name in ([first] if first in _MODULES else _MODULES)],
        help="Runs a game of Runewars by e-mail: order files in, reports out.",
        epilog="New here? Try `pbem demo`, or `pbem play`.",
        context_settings={"help_option_names": ["--help", "-h"]},
    )
    return click.version_option(__version__, message="pbem %(version)s")(program)


def main(arguments: list[str]) -> None:
    tell_of_repairs()
    sys.exit(status_of(lambda: _program("".join(arguments[:1]))(arguments, prog_name="pbem")))
