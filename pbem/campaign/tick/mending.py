"""Time to mend orders that came before the deadline, but were not read until too late."""

from datetime import datetime, timedelta

from pbem.campaign import deadlines
from pbem.campaign.inbox.waiting import Inbox
from pbem.campaign.storage.record import sha256
from pbem.campaign.tick.locked_game import LockedGame

_PROMPT = timedelta(hours=1)
"""Orders that are read within this were not held up; nor were any that still have this to spare."""


def allow_mending(game: LockedGame, player: str, arrived: datetime, is_rejected: bool) -> None:
    """For a player's mail that was rejected, or else had no orders.

    The deadline moves only once, and never for a prompt answer, so bad files cannot stall a game.
    """
    deadline = game.deadline
    if (
        not deadline.due
        or deadline.paused
        or player not in game.save.awaited
        or player in deadline.menders
    ):
        return
    due = deadline.put_off_from or deadline.due
    if arrived > due or game.began - arrived <= _PROMPT or due - game.began >= _PROMPT:
        return
    held = _held(game.inbox(), player)
    if held and not is_rejected:
        return  # a mere remark, from one whose orders are in
    game.deadline = deadlines.put_off(game.folder, game.settings, player, held)
    until = game.deadline.in_words(game.settings)
    told = f"{player}'s mail came in time but was read late, so they have until {until}."
    game.news.done.append(told)


def still_mending(deadline: deadlines.Deadline, inbox: Inbox) -> list[str]:
    """Those who were given time and have sent nothing better, though older orders may stand."""
    return [name for name in inbox.awaited if _held(inbox, name) == deadline.menders.get(name)]


def _held(inbox: Inbox, player: str) -> str:
    return sha256(inbox.sent_by(player)[0].raw) if inbox.orders(player) else ""
