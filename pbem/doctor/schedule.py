"""Looks at the deadlines, at whatever ticks the game, and at the clock."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta

from babel.dates import format_timedelta

from pbem.campaign import clock
from pbem.campaign.deadlines import deadline_of
from pbem.campaign.inbox.waiting import read_inbox
from pbem.campaign.tick.pulse import last_tick
from pbem.campaign.tick.waits import wait_of
from pbem.doctor.cron import how_to_tick
from pbem.doctor.findings import Finding, Patient, mend, unused, well
from pbem.mail.state import read_state
from pbem.text import dates
from pbem.text.grammar import series

LATELY = timedelta(hours=2)
"""An hourly cron line passes, with one tick missed."""


def deadline(game: Patient) -> Finding:
    if game.save.position.winner:
        return unused("The game is over.")
    present, schedule = deadline_of(game.folder, game.settings), game.settings.deadline
    turn = game.save.position.next_turn
    wait = wait_of(game.folder, read_inbox(*game), present, clock.now())
    if wait.reason == "pause":
        return mend("The game is paused. `pbem deadline GAME --resume` goes on with it.")
    if wait.reason == "rival-files":
        rivals = series(wait.players)
        return mend(f"Turn {turn} is held up by two files from {rivals}. Remove one.")
    if not schedule:
        return unused("There is no [deadline] table, so a season waits for everyone's orders.")
    due = present.due or schedule.after(clock.now())
    if due > clock.now():
        then = schedule.in_words(schedule.after(due))
        return well(
            f"Turn {turn} is due by {schedule.in_words(due)}; if run then, the next by {then}."
        )
    passed = f"Turn {turn} was due by {schedule.in_words(due)}"
    if wait.reason == "stalled":
        return mend(
            f"{passed}, and is stalled without orders from {series(wait.players)}. "
            "Use `pbem deadline --extend`, or `pbem run --allow-missing`."
        )
    return mend(f"{passed}, and has not been run. `pbem tick` runs it, or says why not.")


def ticking(game: Patient) -> Finding:
    settings, last = game.settings, last_tick(game.folder.path)
    told = "Nothing has ticked this game."
    if last:
        age = max(clock.now() - last, timedelta(seconds=1))
        told = f"The last tick was {format_timedelta(age, locale='en')} ago."
        if age <= LATELY:
            return well(told)
    has_door = settings.takes_orders_itself or settings.mail.smtp or settings.chat
    if game.save.position.winner or not (settings.deadline or has_door):
        return unused(f"{told} It needs none.")
    if settings.web.url:
        return mend(f"{told} Start `pbem serve`, and leave it running.")
    advice = " ".join([told, *how_to_tick(game.folder.path, settings)])
    return mend(advice) if has_door else unused(advice)


def time_now(game: Patient) -> Finding:
    """A clock that is behind shows in the game's own times. One that is ahead, only to a person."""
    path, schedule = game.folder.path, game.settings.deadline
    now = dates.moment(clock.now().astimezone(schedule.zone if schedule else UTC))
    moments = [last_tick(path), datetime.fromtimestamp(read_state(path).opened, UTC)]
    with suppress(ValueError):
        moments.append(datetime.fromisoformat(game.folder.record(game.folder.present).reckoned))
    if any(moment and clock.is_to_come(moment.timestamp()) for moment in moments):
        return mend(
            f"It says {now}, which is before the game's last step. "
            "Set it right. If it is right, it was ahead then, and the next turn will clear this."
        )
    return well(f"It says {now}. Check that against your own.")
