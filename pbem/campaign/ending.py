"""What everyone may take home from a finished game."""

from pbem.campaign.auditing.exporting import export_zip, zipped
from pbem.campaign.showing import history_site
from pbem.campaign.storage.folder import Folder
from pbem.text.invitation import EXPORT, HISTORY

RECORDS = (HISTORY, EXPORT)


def record_for(folder: Folder, name: str, viewer: str) -> bytes:
    """A zip file. Each is refused until the game is over."""
    if name == EXPORT:
        return export_zip(folder)
    pages = history_site(folder, viewer, reveal=True)
    return zipped({f"history/{page}": content for page, content in pages.items()})
