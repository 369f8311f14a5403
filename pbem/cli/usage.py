"""Puts a long list of options under headings, in `--help`."""

from typing import Any

import click

from pbem.cli.options import Decorator


class _Listed(click.Option):
    def __init__(self, *names: Any, heading: str, **settings: Any) -> None:
        super().__init__(*names, **settings)
        self.heading = heading


def under(heading: str, name: str, value: str, meaning: str, multiple: bool = False) -> Decorator:
    """An option that takes text, for a `Sectioned` command."""
    return click.option(
        name,
        cls=_Listed,
        heading=heading,
        metavar=value,
        help=meaning,
        multiple=multiple,
        default=() if multiple else "",
    )


class Sectioned(click.Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections: dict[str, list[tuple[str, str]]] = {}
        for each in self.get_params(ctx):
            if isinstance(each, click.Option) and (row := each.get_help_record(ctx)):
                heading = each.heading if isinstance(each, _Listed) else "Options"
                sections.setdefault(heading, []).append(row)
        for heading, rows in sections.items():
            with formatter.section(heading):
                formatter.write_dl(rows)
