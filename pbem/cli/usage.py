"""Mends what typer says in `--help`, and of a bad value."""

from typing import Any

from typer import BadParameter
from typer.core import TyperCommand, TyperGroup, TyperOption


class Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except BadParameter as bad:
            bad.message = bad.message.removeprefix("Value error, ")  # typer passes on pydantic's
            raise

    def get_params(self, ctx: Any) -> list[Any]:
        return _with_bare_flags(super().get_params(ctx))


class Group(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return _with_bare_flags(super().get_params(ctx))


def _with_bare_flags(parameters: list[Any]) -> list[Any]:
    """typer's own `<bool>` invites `--conquer true`."""
    for parameter in parameters:
        if isinstance(parameter, TyperOption) and parameter.is_flag:
            parameter.metavar = ""
    return parameters
