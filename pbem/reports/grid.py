"""A table, which the Markdown and HTML reports each lay out in their own way."""

from typing import NamedTuple


class Grid(NamedTuple):
    headings: list[str]
    rows: list[list[str]]
