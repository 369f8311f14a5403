"""Fills the templates. They are given a view, and what has been worked out from it."""

from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from pbem.bundled import bundled
from pbem.pack.content import Pack
from pbem.reading.spelling import series
from pbem.reading.writing import inline, toml_key
from pbem.reports.atlas import Atlas
from pbem.reports.compiled import compiled_templates
from pbem.reports.examples import Examples
from pbem.reports.markup import Markdown, code_span, escaped
from pbem.reports.reference import whole_pack
from pbem.reports.report import Report
from pbem.view.view import View, view_json


def documents(view: View) -> dict[str, str]:
    """Every file of one viewer's folder, by name."""
    report, atlas = Report(view), Atlas(view)
    chart = _render("map.svg", view=view, atlas=atlas)
    files = {
        "report.md": _render("report.md", view=view, report=report),
        "report.html": _render(
            "report.html", view=view, report=report, atlas=atlas, chart=Markup(chart)
        ),
        "report.json": view_json(view),
        "map.svg": chart,
    }
    if view.owes_orders:
        files["orders.toml"] = _render("orders.toml", view=view, examples=Examples(view))
    return files


def markdown(view: View) -> str:
    return _render("report.md", view=view, report=Report(view))


def reference_page(pack: Pack) -> str:
    return _render("reference.md", tables=whole_pack(pack))


def _render(name: str, **context: object) -> str:
    return _environment(name.rpartition(".")[2]).get_template(f"{name}.j2").render(context)


@cache
def _environment(suffix: str) -> Environment:
    """Each format escapes every value in its own way, unless the value says that it is safe."""
    environment = Environment(
        loader=FileSystemLoader(bundled("templates")),
        autoescape=suffix in ("html", "svg"),
        finalize=escaped if suffix == "md" else None,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        bytecode_cache=compiled_templates(),
    )
    environment.filters |= {"toml": inline, "key": toml_key, "code": code_span, "md": Markdown}
    environment.filters["series"] = series
    return environment
