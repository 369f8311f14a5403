"""Stand-ins for `documents`, since rendering what nobody reads is much of a test's time."""

from pbem.reports.rendering import markdown, order_form
from pbem.reports.report_json import view_json


def json_only(view):
    return {"report.json": view_json(view)}


def without_pages(view):
    form = {"orders.toml": order_form(view)} if view.owes_orders else {}
    return json_only(view) | {"report.md": markdown(view), "report.html": "<p>A page</p>"} | form
