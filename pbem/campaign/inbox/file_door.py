"""The door for a file that the moderator has been handed."""

from pathlib import Path

from pbem.campaign import clock
from pbem.campaign.corrections.filing import require_original
from pbem.campaign.deadlines import deadline_of
from pbem.campaign.inbox.receipts import receipt_note
from pbem.campaign.inbox.submit import submit
from pbem.campaign.inbox.waiting import require_awaited, seat_of
from pbem.campaign.storage.folder import Folder
from pbem.campaign.storage.locking import locked
from pbem.orders.model import MOST_BYTES
from pbem.reading.document import read_bytes


def submit_file(game: Path, path: Path) -> tuple[bool, str]:
    """Whether the orders now stand, or the letter has gone, and the receipt."""
    with locked(folder := Folder(game)):
        save, raw = folder.save(), read_bytes(path, MOST_BYTES)
        require_original(save, folder)
        seat = seat_of(folder, path, raw, save, settings := folder.settings(save))
        require_awaited(seat, path)
        seat.view.deadline = deadline_of(folder, settings).in_words(settings)
        receipt = submit(seat, seat.handed(raw), clock.now())
    return receipt.is_taken, receipt_note(receipt, seat.view).text
