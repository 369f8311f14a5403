"""Keeps users' text as text in Markdown and HTML, and lays a grid out in each."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from markupsafe import Markup, escape

from pbem.reports.grid import Grid
from pbem.text.rulebook import rulebook

# An underscore within a word is harmless, and common enough in keys to be worth leaving alone.
_SPECIAL = re.compile(r"[\\`*\[\]<>|~&#$]|(?<![^\W_])_|_(?![^\W_])")
_LIST_MARK = re.compile(r"\s*(?:(?=[-+=])|\d+(?=[.)](?: |$)))")
_CITATION = re.compile(r"(?:(?<=\()|(?<=, ))[A-Z]\d{1,2}(?=[),.])")


class Markdown(str):
    """Text that is already Markdown."""


def escaped(value: object) -> str:
    return value if isinstance(value, Markdown) else _escaped(str(value))


@lru_cache(maxsize=4096)
def _escaped(text: str) -> str:
    text = _SPECIAL.sub(lambda found: f"\\{found[0]}", text.replace("\n", " "))
    mark = _LIST_MARK.match(text)
    return f"{mark[0]}\\{text[mark.end() :]}" if mark else text


def code_span(text: str) -> Markdown:
    if "`" not in text:
        return Markdown(f"`{text}`")
    fence = "`" * (1 + max(map(len, re.findall("`+", text))))
    return Markdown(f"{fence} {text} {fence}")


def bullets(grid: Grid) -> Markdown:
    """A line to a row, since a table falls apart in a mail, and many forums have none."""
    headings = tuple(grid.headings[1:])
    return Markdown("".join([_bullet(headings, *row) for row in grid.rows]))


@lru_cache(maxsize=4096)
def _bullet(headings: tuple[str, ...], name: str, *cells: str) -> str:
    facts = [
        cell if heading in _SELF_EVIDENT else f"{heading}: {cell.removesuffix('.')}."
        for heading, cell in zip(headings, cells, strict=True)
        if cell
    ]
    return f"- **{_escaped(name)}.** {_escaped(' '.join(facts))}".rstrip() + "\n"


_SELF_EVIDENT = ("Effect", "Power", "Text")


def table(grid: Grid) -> Markup:
    """The style sheet gets the headings too, so that on a phone a row can become a paragraph."""
    top = "".join(f'<th scope="col">{escape(heading)}</th>' for heading in grid.headings)
    style = escape(";".join(f"--h{n}:'{heading}'" for n, heading in enumerate(grid.headings, 1)))
    rows = "".join([_row(*row) for row in grid.rows])
    return Markup(
        f'<table style="{style}"><thead><tr>{top}</tr></thead><tbody>\n{rows}</tbody></table>'
    )


@lru_cache(maxsize=4096)
def _row(name: str, *cells: str) -> str:
    rest = str(escape("\0".join(cells))).replace("\0", "</td><td>")  # no text has a NUL in it
    return f'<tr><th scope="row">{escape(name)}</th><td>{rest}</td></tr>\n'


def definitions(rules: Iterable[str]) -> Markup:
    return Markup(f'<dl class="rules">\n{"".join(map(_definition, rules))}</dl>')


@cache
def _definition(rule: str) -> str:
    return f'<div id="rule-{rule}"><dt>{rule}</dt><dd>{linked(rulebook()[rule])}</dd></div>\n'


@lru_cache(maxsize=1024)
def linked(text: str) -> Markup:
    """With a link on each rule that it cites in brackets."""

    def link(found: re.Match[str]) -> str:
        return f'<a href="#rule-{found[0]}">{found[0]}</a>' if found[0] in rulebook() else found[0]

    return Markup(_CITATION.sub(link, str(escape(text))))
