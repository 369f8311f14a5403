"""Reads back what a viewer was issued, where that saves working it out again."""

import json
from typing import Any

from pbem import __version__
from pbem.campaign.storage.archive import Entry
from pbem.campaign.storage.folder import Folder
from pbem.reports.report_json import without_pack
from pbem.view.view import View

_FROM_SETTINGS = ("game", "language", "send_to", "talk")
"""What `game.toml` gives to a view, besides the deadline."""


def issued_report(folder: Folder, entry: Entry, viewer: str) -> dict[str, Any]:
    """Empty if it is damaged."""
    text = _intact(folder, entry, f"reports/{viewer}/report.json")
    report: dict[str, Any] = json.loads(without_pack(text)) if text else {}
    return report


def issued_page(folder: Folder, entry: Entry, view: View) -> str:
    """Empty unless this release drew it, under the settings that the view has."""
    report = issued_report(folder, entry, view.viewer)
    is_current = (
        folder.record(entry).link.version == __version__
        and all(report.get(key, "") == getattr(view, key) for key in _FROM_SETTINGS)
        and bool(report.get("deadline")) == bool(view.deadline)
    )
    return _intact(folder, entry, f"reports/{view.viewer}/report.html") if is_current else ""


def _intact(folder: Folder, entry: Entry, name: str) -> str:
    return entry.file(name).read_text("utf-8-sig") if folder.is_as_recorded(entry, [name]) else ""
