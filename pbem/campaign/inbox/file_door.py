"""The door for a file that the moderator has been handed."""

from pathlib import Path
from typing import NamedTuple

from pbem.campaign import clock
from pbem.campaign.deadlines import deadline_of
from pbem.campaign.inbox.receipts import OUTCOMES, receipt_note, turn_of
from pbem.campaign.inbox.submit import submit
from pbem.campaign.inbox.waiting import require_awaited, seat_of
from pbem.campaign.storage.folder import Folder, require_original
from pbem.campaign.storage.locking import locked
from pbem.orders.model import MOST_BYTES
from pbem.reading.document import read_bytes
from pbem.reading.problems import Refusal
from pbem.text.languages import spoken_to

_OUTCOMES = OUTCOMES | {
    "posted": "letter sent",
    "not-posted": "letter not sent",
    "not-away": "absence not noted",
}


class Handed(NamedTuple):
    player: str
    outcome: str
    """In a few words, which quote nothing."""
    is_taken: bool
    """It has had its effect."""
    receipt: str


def submit_file(game: Path, path: Path, is_unread: bool = False) -> Handed:
    """If the moderator is to leave it unread, a refusal says only why it is nobody's."""
    with locked(folder := Folder(game)):
        save, raw = folder.save(), read_bytes(path, MOST_BYTES)
        require_original(save, folder)
        settings = folder.settings(save)
        try:
            seat = seat_of(folder, path, raw, save, settings)
        except Refusal as refused:
            raise Refusal(refused.problems[-1:] if is_unread else refused.problems) from None
        require_awaited(seat, path)
        with spoken_to(seat.view):
            seat.view.deadline = deadline_of(folder, settings).in_words(settings)
            receipt = submit(seat, seat.handed(raw), clock.now())
            text = receipt_note(receipt, seat.view).text
    outcome = _OUTCOMES[receipt.outcome].format(turn=turn_of(receipt, seat.view))
    return Handed(seat.player, outcome, receipt.is_taken, text)
