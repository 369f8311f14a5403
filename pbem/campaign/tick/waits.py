"""What keeps a tick from running the season. The tick, `status` and the page all ask here."""

from datetime import datetime

from pbem.campaign.deadlines import Deadline
from pbem.campaign.inbox import held
from pbem.campaign.inbox.correspondence import Correspondence
from pbem.campaign.inbox.waiting import Inbox
from pbem.campaign.storage.event_file import pending
from pbem.campaign.storage.folder import Folder
from pbem.campaign.tick.mending import still_mending
from pbem.rules.events.campaign import SeatChanged
from pbem.view.wait import Wait


def wait_of(folder: Folder, inbox: Inbox, deadline: Deadline, now: datetime) -> Wait:
    """Of a game that is not over."""
    missing = inbox.missing
    if deadline.paused:
        return Wait("pause")
    if rivals := [name for name in missing if inbox.conflict(name)]:
        return Wait("rival-files", rivals)
    if folder.question:  # silence is an answer, and so stalls nothing
        is_due = deadline.due and now >= deadline.due
        return Wait("answers", missing) if missing and not is_due else Wait("nothing")
    if deadline.due and now >= deadline.due:
        return (
            Wait("stalled", missing) if 2 * len(missing) > len(inbox.awaited) else Wait("nothing")
        )
    if (unconfirmed := _unconfirmed(folder, inbox)) and unconfirmed != missing:
        return Wait("confirmation", [n for n in inbox.awaited if n in (*unconfirmed, *missing)])
    if missing:
        return Wait("orders", missing)
    if deadline.due and (menders := still_mending(deadline, inbox)):
        return Wait("mending", menders)
    if inbox.awaited and all(_was_sent_ahead(folder, inbox, name) for name in inbox.awaited):
        return Wait("all-sent-ahead")
    # Last, and with no name, since it is part of someone's orders.
    if deadline.due and any(orders.wait for orders in inbox.in_force.values()):
        return Wait("deadline")
    return Wait("nothing")


def _unconfirmed(folder: Folder, inbox: Inbox) -> list[str]:
    """After a rollback or an amendment, orders from before it do not hurry the season on."""
    notices = pending(folder.events(folder.present)) if folder.present.is_correction else []
    if all(isinstance(event.fact, SeatChanged) for event in notices):
        return []
    return [name for name in inbox.awaited if not _has_sent_since(folder, name)]


def _was_sent_ahead(folder: Folder, inbox: Inbox, player: str) -> bool:
    path = folder.new_turn(folder.present.turn).file(f"{held.FOLDER}/{player}.toml")
    is_same = path.is_file() and path.read_bytes() == inbox.sent_by(player)[0].raw
    return is_same and not _has_sent_since(folder, player)


def _has_sent_since(folder: Folder, player: str) -> bool:
    """Since the present report."""
    link = folder.record(folder.present).link.number
    return any(orders.link == link for orders in Correspondence(folder.path, player).submitted)
