"""Keeps users' text as text in Markdown and HTML, and lays a grid out in each."""

import re
from collections.abc import Container, Iterator, Mapping
from functools import lru_cache

from markupsafe import Markup, escape

from pbem.reports.grid import PROSE, SELF_EVIDENT, Grid
from pbem.text import page, tables
from pbem.text.catalogue import Phrase, per_language
from pbem.text.grammar import SPACE, paragraph
from pbem.text.rulebook import RULES

# An underscore within a word is harmless, and common enough in keys to be worth leaving alone.
_SPECIAL = re.compile(r"[\\`*\[\]<>|~&#$_](?!(?<=[^\W_]_)[^\W_])")
_LIST_MARK = re.compile(r"\s*(?:(?=[-+=])|\d+(?=[.)](?: |$)))")
# Not \b, which finds no edge between a Chinese character and a letter.
_RULE_ID = re.compile(r"(?<![A-Za-z0-9])[A-Z][0-9]{1,2}(?![A-Za-z0-9])")
_ENDS_CSS_STRING = re.compile(r"['\\\n\r\f]")


class Markdown(str):
    """Text that is already Markdown."""


def escaped(value: object) -> str:
    return value if isinstance(value, Markdown) else _escaped(str(value))


@lru_cache(maxsize=4096)
def _escaped(text: str) -> str:
    text = _SPECIAL.sub(lambda found: f"\\{found[0]}", text.replace("\n", " "))
    mark = _LIST_MARK.match(text)
    return f"{mark[0]}\\{text[mark.end() :]}" if mark else text


def filled_markdown(phrase: Phrase, /, **slots: object) -> Markdown:
    """All is escaped, the wording too, but for the slots that are already Markdown."""
    return Markdown("".join(map(escaped, phrase.pieces(**slots))))


def filled_html(phrase: Phrase, /, **slots: object) -> Markup:
    """All is escaped, the wording too, but for the slots that are already HTML."""
    return Markup().join(map(escape, phrase.pieces(**slots)))


def element(text: str, tag: str) -> Markup:
    return Markup("<{tag}>{text}</{tag}>").format(tag=tag, text=text)


def bold(text: str) -> Markdown:
    return Markdown(f"**{escaped(text)}**")


def run_in(sentence: str) -> Markdown:
    """In bold, for more to follow. With no space after it, a stop inside the ** would undo them."""
    if space := SPACE():
        return Markdown(bold(sentence) + escaped(space))
    words = re.sub(r"\W$", "", sentence)
    return Markdown(bold(words) + escaped(sentence[len(words) :]))


def code_span(text: str) -> Markdown:
    if "`" not in text:
        return Markdown(f"`{text}`")
    fence = "`" * (1 + max(map(len, re.findall("`+", text))))
    return Markdown(f"{fence} {text} {fence}")


def bullets(grid: Grid) -> Markdown:
    """A line to a row, since a table falls apart in a mail, and many forums have none."""
    return Markdown("".join([_bullet(grid.columns, *row) for row in grid.rows]))


@per_language
def _bullet(columns: tuple[str, ...], name: str, *cells: str) -> str:
    facts = paragraph(*_facts(columns[1:], cells))
    return f"- {run_in(page.RUN_IN(heading=name))}{_escaped(facts)}".rstrip() + "\n"


def _facts(columns: tuple[str, ...], cells: tuple[str, ...]) -> Iterator[str]:
    for column, cell in zip(columns, cells, strict=True):
        if not cell or column in SELF_EVIDENT:
            yield cell
        elif column in PROSE:
            yield tables.PROSE(heading=tables.heading(column), sentences=cell)
        else:
            yield tables.VALUE(heading=tables.heading(column), value=cell)


def table(grid: Grid) -> Markup:
    """The style sheet gets the headings too, so that on a phone a row can become a paragraph."""
    headings = grid.headings
    top = "".join(f'<th scope="col">{escape(heading)}</th>' for heading in headings)
    style = escape(";".join(f"--h{n}:{_css_string(text)}" for n, text in enumerate(headings, 1)))
    rows = "".join([_row(*row) for row in grid.rows])
    return Markup(
        f'<table style="{style}"><thead><tr>{top}</tr></thead><tbody>\n{rows}</tbody></table>'
    )


def _css_string(text: str) -> str:
    inner = _ENDS_CSS_STRING.sub(lambda found: f"\\{ord(found[0]):06x} ", text)
    return f"'{inner}'"


@lru_cache(maxsize=4096)
def _row(name: str, *cells: str) -> str:
    rest = str(escape("\0".join(cells))).replace("\0", "</td><td>")  # no text has a NUL in it
    return f'<tr><th scope="row">{escape(name)}</th><td>{rest}</td></tr>\n'


def definitions(rules: Mapping[str, str]) -> Markup:
    entries = "".join([_definition(rule, text) for rule, text in rules.items()])
    return Markup(f'<dl class="rules">\n{entries}</dl>')


@lru_cache(maxsize=1024)
def _definition(rule: str, text: str) -> str:
    return f'<div id="rule-{rule}"><dt>{rule}</dt><dd>{linked(text, RULES)}</dd></div>\n'


def linked(text: str, rules: Container[str]) -> Markup:
    """With a link wherever it names one of these rules."""

    def link(found: re.Match[str]) -> str:
        return f'<a href="#rule-{found[0]}">{found[0]}</a>' if found[0] in rules else found[0]

    return Markup(_RULE_ID.sub(link, str(escape(text))))
