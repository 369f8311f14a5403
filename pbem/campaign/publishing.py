"""Everything that goes into a turn's folder, but for the orders."""

import json

from pbem.campaign.folder import addressed_view
from pbem.campaign.save import Save, save_text
from pbem.campaign.settings import Settings
from pbem.reports import documents
from pbem.rules.events import Event
from pbem.view.view import PUBLIC


def turn_files(
    save: Save, settings: Settings, events: list[Event], opening: bool
) -> dict[str, str]:
    lines = ",\n".join(json.dumps(event, ensure_ascii=False) for event in events)
    files = {"save.toml": save_text(save), "events.json": f"[\n{lines}\n]\n"}
    for viewer in [*save.position.players, PUBLIC]:
        view = addressed_view(save, settings, viewer, events)
        view.opening = opening
        files |= {f"reports/{viewer}/{name}": text for name, text in documents(view).items()}
    return files
