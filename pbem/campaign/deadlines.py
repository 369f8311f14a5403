"""The present turn's deadline: the one that its reports gave, unless the moderator has moved it."""

import json
import re
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

from pbem import formats
from pbem.campaign import clock
from pbem.campaign.settings.game_file import Settings
from pbem.campaign.settings.schedule import Schedule, period_of, time_of
from pbem.campaign.storage.disk import write_file
from pbem.campaign.storage.folder import Folder
from pbem.reading.problems import Misread, Refusal, refusing
from pbem.text import dates

FILE = "deadline.json"


class Deadline(NamedTuple):
    link: int
    """The entry that it belongs to. A pause outlasts it."""
    due: datetime | None = None
    paused: bool = False
    moves: int = 0
    """How often the moderator has changed it, so that each change is announced once."""

    def in_words(self, settings: Settings) -> str:
        if self.paused:
            return dates.PAUSED()
        return settings.deadline.in_words(self.due) if settings.deadline and self.due else ""


def deadline_of(folder: Folder, settings: Settings) -> Deadline:
    record, kept = folder.record(folder.present), _kept(folder)
    if kept.link != record.link.number:
        kept = Deadline(record.link.number, None, kept.paused)
        with suppress(ValueError):
            kept = kept._replace(due=datetime.fromisoformat(record.deadline).astimezone(UTC))
    return kept if settings.deadline else kept._replace(due=None)


def started(folder: Folder, settings: Settings) -> Deadline:
    """For a turn that opened before `game.toml` had deadlines. The caller holds the lock."""
    deadline = deadline_of(folder, settings)
    if settings.deadline and not deadline.due:
        return _keep(folder, deadline._replace(due=settings.deadline.after(clock.now())))
    return deadline


def pause(folder: Folder, settings: Settings, paused: bool) -> Deadline:
    """Going on again gives everyone a whole new period."""
    deadline = deadline_of(folder, settings)
    if deadline.paused == paused:
        raise Refusal.because(f"The game is {'paused already' if paused else 'not paused'}.")
    if not paused:
        return restart(folder, settings)
    return _keep(folder, deadline._replace(paused=True, moves=deadline.moves + 1))


def restart(folder: Folder, settings: Settings) -> Deadline:
    deadline = deadline_of(folder, settings)
    if settings.deadline:
        fresh = settings.deadline.after(clock.now())
        deadline = deadline._replace(due=max(fresh, deadline.due or fresh))
    return _keep(folder, deadline._replace(paused=False, moves=deadline.moves + 1))


def extend(folder: Folder, settings: Settings, by: str, to: str) -> Deadline:
    if not (schedule := settings.deadline):
        fix = "Add a [deadline] table to it."
        raise Refusal.because("This game has no deadlines.", fix, folder.path / "game.toml")
    deadline, now = deadline_of(folder, settings), clock.now().replace(second=0, microsecond=0)
    with refusing():
        start = max(now, deadline.due or schedule.after(now))
        due = _moment(to, schedule) if to else period_of(by).after(start, schedule.zone)
    if due <= now:
        raise Refusal.because("That time has passed.", "To run the season now, use `pbem run`.")
    return _keep(folder, deadline._replace(due=due, moves=deadline.moves + 1))


def _moment(typed: str, schedule: Schedule) -> datetime:
    if found := re.fullmatch(r"(2\d{3}-\d\d-\d\d)[ T](.+)", typed.strip()):
        with suppress(ValueError):
            day = datetime.fromisoformat(found[1])
            return datetime.combine(day, time_of(found[2]), schedule.zone).astimezone(UTC)
    raise Misread.because("That is not a date and a time.", 'Write it like "2027-01-31 18:00".')


def _keep(folder: Folder, deadline: Deadline) -> Deadline:
    due = deadline.due and deadline.due.isoformat()
    write_file(
        folder.path / FILE,
        json.dumps(formats.DEADLINE.stamped(deadline._asdict() | {"due": due})) + "\n",
    )
    return deadline


def _kept(folder: Folder) -> Deadline:
    path = folder.path / FILE
    try:
        kept = formats.DEADLINE.read(dict(json.loads(path.read_bytes())), path)
        due = kept["due"] and datetime.fromisoformat(kept["due"]).astimezone(UTC)
        return Deadline(int(kept["link"]), due or None, bool(kept["paused"]), int(kept["moves"]))
    except FileNotFoundError:
        return Deadline(-1)
    except (ValueError, KeyError, TypeError, OverflowError, RecursionError):
        fix = "Delete it; then pause or extend again, if you had."
        raise Refusal.because("This file is damaged.", fix, path) from None
