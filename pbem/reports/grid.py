"""A table, which the Markdown and HTML reports each lay out in their own way."""

from typing import NamedTuple

from pbem.text.tables import heading

SELF_EVIDENT = {"effect", "event", "for-a-rune", "power", "task", "text"}
"""The columns whose cells can be read without their heading."""
PROSE = SELF_EVIDENT | {"ability", "defences", "special", "supremacy-adds"}
"""The columns whose cells are whole sentences."""


class Grid(NamedTuple):
    columns: tuple[str, ...]
    """Their ids."""
    rows: list[list[str]]

    @property
    def headings(self) -> list[str]:
        return list(map(heading, self.columns))

    def without(self, column: str) -> "Grid":
        n = self.columns.index(column)
        rows = [row[:n] + row[n + 1 :] for row in self.rows]
        return Grid(self.columns[:n] + self.columns[n + 1 :], rows)
