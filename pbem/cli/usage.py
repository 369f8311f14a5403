"""Where `--help` differs from click's own."""

from typing import Any

import click

from pbem.cli.options import Decorator


class Group(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args:  # click would print it as an error, where a pager could not show it
            click.echo(ctx.get_help())
            ctx.exit(2)
        return super().parse_args(ctx, args)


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
    """It has so many options that they go under headings."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections: dict[str, list[tuple[str, str]]] = {}
        for each in self.get_params(ctx):
            if isinstance(each, click.Option) and (row := each.get_help_record(ctx)):
                heading = each.heading if isinstance(each, _Listed) else "Options"
                sections.setdefault(heading, []).append(row)
        for heading, rows in sections.items():
            with formatter.section(heading):
                formatter.write_dl(rows)
