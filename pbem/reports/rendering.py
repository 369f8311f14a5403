"""Fills the templates. They are given a view, and what has been worked out from it."""

from dataclasses import replace
from functools import cache, lru_cache, partial
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup
from pydantic_core import to_json

from pbem.bundled import bundled
from pbem.orders.form_examples import examples_in
from pbem.pack.content import Pack
from pbem.reading.writing import inline, toml_key
from pbem.reports import markup
from pbem.reports.builder.menu import menu
from pbem.reports.compiled import compiled_templates
from pbem.reports.map.atlas import Atlas
from pbem.reports.map.pieces import turnings
from pbem.reports.order_form import form_parts, setup_form_parts
from pbem.reports.report import Report
from pbem.reports.report_json import view_json
from pbem.reports.scripts import script, style, verbatim
from pbem.reports.sections.reference import whole_pack
from pbem.rules.position import Rules
from pbem.text import history_site, legend, page, setup, tables, talk
from pbem.text.catalogue import language
from pbem.text.grammar import NOTED, SPACE, commas, noted, paragraph, series
from pbem.text.rule_figures import rules_as_played
from pbem.text.widths import breadth
from pbem.text.words import face_name
from pbem.view.view import View

_WORDING: dict[str, Any] = {
    "page": page,
    "history": history_site,
    "legend": legend,
    "setup": setup,
    "tables": tables,
    "talk": talk,
    "language": language,
    "commas": commas,
    "noted": noted,
    "NOTED": NOTED,
    "paragraph": paragraph,
    "space": SPACE,
    "series": series,
    "face_name": face_name,
}
"""A template has no words of its own. It calls a phrase, or has it `filled` with markup."""
_MARKDOWN_FILTERS: dict[str, Any] = {
    "filled": markup.filled_markdown,
    "bold": markup.bold,
    "run_in": markup.run_in,
    "code": markup.code_span,
    "md": markup.Markdown,
    "bullets": markup.bullets,
}
_HTML_FILTERS: dict[str, Any] = {
    "filled": markup.filled_html,
    "bold": partial(markup.element, tag="b"),
    "code": partial(markup.element, tag="code"),
    "linked": markup.linked,
    "table": markup.table,
    "definitions": markup.definitions,
}


def documents(view: View) -> dict[str, str]:
    """Every file of one viewer's folder, by name."""
    parts, form = drawn_up(view), order_form(view) if view.owes_orders else ""
    files = {
        "report.md": render("report.md", **parts),
        "report.html": render("report.html", **parts, menu=menu_json(view)),
        "report.json": view_json(replace(view, examples="\n".join(examples_in(form)))),
        "map.svg": render("map/map.svg", **parts),
    }
    return files | ({"orders.toml": form} if form else {})


def drawn_up(view: View, board: Markup | None = None) -> dict[str, Any]:
    """`board` is the map, if it has been drawn already."""
    atlas = Atlas(view)
    parts = {"view": view, "report": Report(view), "atlas": atlas, "board": board or _board(atlas)}
    return parts | {"pieces": turnings(view), "where_set": None}


def markdown(view: View) -> str:
    return render("report.md", view=view, report=Report(view))


def order_form(view: View) -> str:
    if view.setup_step:
        return render("setup.toml", **setup_form_parts(view))
    is_short = view.question and not view.question.is_about_the_card
    return render("answer.toml" if is_short else "orders.toml", **form_parts(view))


def map_svg(atlas: Atlas) -> str:
    return render("map/map.svg", view=atlas.view, atlas=atlas, board=_board(atlas))


def reference_page(pack: Pack) -> str:
    return render("reference.md", grids=whole_pack(pack))


def rules_page() -> str:
    return render("rules.md", rules=rules_as_played(Rules()))


def render(name: str, **context: object) -> str:
    return _environment(name.rpartition(".")[2]).get_template(f"{name}.j2").render(context)


def _board(atlas: Atlas) -> Markup:
    return Markup(render("map/board.svg", atlas=atlas))


def menu_json(view: View) -> str:
    if not view.owes_orders:
        return ""
    return htmlsafe_json_dumps(menu(view), dumps=lambda value: to_json(value).decode())


@lru_cache(maxsize=4096)
def _drawn(macro: str, *arguments: object) -> Markup:
    """A part of the map. It depends on its arguments alone, so viewers can safely share it."""
    parts = _environment("svg").get_template("map/parts.svg.j2").module
    return Markup(getattr(parts, macro)(*arguments))


@cache
def _environment(suffix: str) -> Environment:
    """Each format escapes every value in its own way, unless the value says that it is safe."""
    environment = Environment(
        loader=FileSystemLoader(bundled("templates")),
        autoescape=suffix in ("html", "svg"),
        finalize=markup.escaped if suffix == "md" else None,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        bytecode_cache=compiled_templates(),
    )
    environment.tests["narrow"] = lambda text: breadth(text) == len(text)
    environment.filters |= {"toml": inline, "key": toml_key}
    environment.filters |= _MARKDOWN_FILTERS if suffix == "md" else _HTML_FILTERS
    environment.globals |= {"drawn": _drawn, "verbatim": verbatim, "script": script, "style": style}
    environment.globals |= _WORDING
    return environment
