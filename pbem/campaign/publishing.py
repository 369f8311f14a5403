"""Everything that goes into a turn's folder, but for the orders."""

import json

from pbem.campaign.folder import addressed_view
from pbem.campaign.save import Save, save_text
from pbem.campaign.settings import Settings
from pbem.reports.rendering import documents
from pbem.rules.events import Event
from pbem.view.view import PUBLIC


def turn_files(
    save: Save, settings: Settings, events: list[Event], opening: bool
) -> dict[str, str]:
    lines = ",\n".join(json.dumps(event, ensure_ascii=False) for event in events)
    files = {"save.toml": save_text(save), "events.json": f"[\n{lines}\n]\n"}
    for viewer in [*save.position.players, PUBLIC]:
        folder = viewer_files(save, settings, events, viewer, opening)
        files |= {f"reports/{viewer}/{name}": text for name, text in folder.items()}
    return files


def viewer_files(
    save: Save, settings: Settings, events: list[Event], viewer: str, opening: bool
) -> dict[str, str]:
    view = addressed_view(save, settings, viewer, events)
    view.opening = opening
    return documents(view)
