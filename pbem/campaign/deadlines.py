"""The present turn's deadline: the one that its reports gave, unless it has been moved.

What is stored takes no account of who is away. That is applied as it is read, so that it holds
however the deadline came about, and can be undone.
"""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from pbem import formats
from pbem.campaign import clock
from pbem.campaign.absence.spells import Spell, all_spells, clear_of, spells_of
from pbem.campaign.settings.game_file import Settings
from pbem.campaign.settings.schedule import Schedule, period_of, time_of
from pbem.campaign.storage.changes import counted_apart
from pbem.campaign.storage.disk import write_file
from pbem.campaign.storage.folder import Folder
from pbem.reading.problems import Misread, Refusal, refusing
from pbem.text import dates

FILE = "deadline.json"
_TIME_TO_MEND = timedelta(days=1)


class Promise(NamedTuple):
    due: datetime
    reckoned: datetime | None


class Deadline(NamedTuple):
    link: int
    """The entry that it belongs to. A pause outlasts it."""
    due: datetime | None = None
    paused: bool = False
    moves: int = 0
    """How often it has been changed, so that each change is announced once."""
    reckoned: datetime | None = None
    """What the clock said when `due` was worked out from it, if it was."""
    earlier: tuple[Promise, ...] = ()
    """Those that it has replaced, oldest first."""
    is_stand_in: bool = False
    """The last of those was reckoned at a time that is yet to come."""
    put_off_from: datetime | None = None
    """The deadline that gave way so that orders could be mended."""
    menders: Mapping[str, str] = {}
    """Those for whom it did, each with the digest of any valid orders that they had then."""
    extended_to: datetime | None = None
    """By the moderator. If the turn is run early, no later deadline falls before this."""
    question: int = 0
    """That it belongs to, in the season after `link`."""

    def moved(self, due: datetime, reckoned: datetime | None) -> "Deadline":
        earlier = (*self.earlier, Promise(self.due, self.reckoned)) if self.due else ()
        return self._replace(
            due=due, reckoned=reckoned, earlier=earlier, is_stand_in=False, moves=self.moves + 1
        )

    def in_words(self, settings: Settings) -> str:
        if self.paused:
            return dates.PAUSED()
        return settings.deadline.in_words(self.due) if settings.deadline and self.due else ""


def deadline_of(folder: Folder, settings: Settings) -> Deadline:
    return _past_absences(folder, settings, _with_nobody_away(folder, settings))


def _with_nobody_away(folder: Folder, settings: Settings) -> Deadline:
    return _by_this_clock(_as_given(folder, settings), settings.deadline)


def _past_absences(folder: Folder, settings: Settings, deadline: Deadline) -> Deadline:
    schedule, due = settings.deadline, deadline.due
    if not (schedule and due and any(spell.covers(due) for spell in all_spells(folder.path))):
        return deadline
    spells = spells_of(folder.path, folder.save())
    return deadline._replace(due=clear_of(due, spells, schedule.zone))


def reckon_with(folder: Folder, settings: Settings, spells: Sequence[Spell]) -> datetime | None:
    """Before these become the spells. A deadline that comes forward still leaves a whole period.

    Returns the deadline, if that keeps it later than the spells alone would.
    """
    schedule, told = settings.deadline, started(folder, settings).due
    deadline, now = _with_nobody_away(folder, settings), clock.now()
    if not (schedule and told and deadline.due):
        return None
    due, least = clear_of(deadline.due, spells, schedule.zone), min(told, schedule.after(now))
    if due < least:
        _keep(folder, deadline.moved(least, now))
        return least
    if due != told:
        _keep(folder, deadline._replace(moves=deadline.moves + 1))
    return None


def _as_given(folder: Folder, settings: Settings) -> Deadline:
    record, kept = folder.record(latest := folder.latest), _kept(folder)
    if (kept.link, kept.question) != (record.link.number, latest.question):
        extended_to, kept = kept.extended_to, Deadline(record.link.number, None, kept.paused)
        kept = kept._replace(question=latest.question)
        with suppress(ValueError):
            kept = kept._replace(due=_time(record.deadline), reckoned=_time(record.reckoned))
        if extended_to and kept.due and kept.due >= extended_to:
            kept = kept._replace(extended_to=extended_to)
    return kept if settings.deadline else kept._replace(due=None)


def _by_this_clock(deadline: Deadline, schedule: Schedule | None) -> Deadline:
    """A deadline that was reckoned a whole period or more from now gives way to a fresh one.

    It may be now that the clock is wrong, so the first comes back if its time does.
    """
    if not (schedule and deadline.due) or deadline.paused:
        return deadline
    fresh = schedule.after(now := clock.now())

    def is_sound(reckoned: datetime | None) -> bool:
        return reckoned is None or reckoned < fresh

    doubted = deadline.earlier[-1] if deadline.is_stand_in else None
    if doubted and doubted.reckoned and doubted.reckoned <= now:
        return deadline.moved(*doubted)
    if is_sound(deadline.reckoned):
        return deadline
    sound = [promise.due for promise in deadline.earlier if is_sound(promise.reckoned)]
    stand_in = deadline.moved(max([fresh, *sound[-1:]]), now)
    return stand_in._replace(is_stand_in=True, put_off_from=None, menders={}, extended_to=None)


@counted_apart()
def started(folder: Folder, settings: Settings) -> Deadline:
    """Stores any deadline that starts now, so that it cannot drift. The caller holds the lock."""
    given = _as_given(folder, settings)
    deadline, now = _by_this_clock(given, settings.deadline), clock.now()
    if settings.deadline and not deadline.due:  # the turn opened before `game.toml` had deadlines
        deadline = deadline._replace(due=settings.deadline.after(now), reckoned=now)
    if deadline != given:
        _keep(folder, deadline)
    return _past_absences(folder, settings, deadline)


def pause(folder: Folder, settings: Settings, paused: bool) -> Deadline:
    """Going on again gives everyone a whole new period."""
    deadline = _with_nobody_away(folder, settings)
    if deadline.paused == paused:
        raise Refusal.because(f"The game is {'paused already' if paused else 'not paused'}.")
    if not paused:
        return restart(folder, settings)
    return _keep(folder, deadline._replace(paused=True, moves=deadline.moves + 1))


def restart(folder: Folder, settings: Settings) -> Deadline:
    given, schedule, now = _as_given(folder, settings), settings.deadline, clock.now()
    deadline = _by_this_clock(given._replace(paused=False), schedule)
    if schedule and (fresh := schedule.after(now)) > (deadline.due or now):
        deadline = deadline.moved(fresh, now)
    return _past_absences(folder, settings, _keep(folder, deadline._replace(moves=given.moves + 1)))


def put_off(folder: Folder, settings: Settings, mender: str, held: str) -> Deadline:
    """By a day from now, or a period if that is less. Later menders share the first one's time."""
    deadline, schedule, now = deadline_of(folder, settings), settings.deadline, clock.now()
    if schedule and deadline.due and not deadline.put_off_from:
        length = min(_TIME_TO_MEND, schedule.every.length) if schedule.every else _TIME_TO_MEND
        due = max(deadline.due, now.replace(second=0, microsecond=0) + length)
        deadline = deadline.moved(due, now)._replace(put_off_from=deadline.due)
    deadline = deadline._replace(menders={**deadline.menders, mender: held})
    return _past_absences(folder, settings, _keep(folder, deadline))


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
    # A date that is named owes nothing to the clock, and an extension no more than its start did.
    reckoned = None if to else deadline.reckoned if start == deadline.due else now
    deadline = deadline.moved(due, reckoned)._replace(extended_to=due)
    return _past_absences(folder, settings, _keep(folder, deadline))


def _moment(typed: str, schedule: Schedule) -> datetime:
    if found := re.fullmatch(r"(2\d{3}-\d\d-\d\d)[ T](.+)", typed.strip()):
        with suppress(ValueError):
            day = datetime.fromisoformat(found[1])
            return datetime.combine(day, time_of(found[2]), schedule.zone).astimezone(UTC)
    raise Misread.because("That is not a date and a time.", 'Write it like "2027-01-31 18:00".')


def _keep(folder: Folder, deadline: Deadline) -> Deadline:
    text = json.dumps(formats.DEADLINE.stamped(deadline._asdict()), default=datetime.isoformat)
    write_file(folder.path / FILE, text + "\n")
    return deadline


def _kept(folder: Folder) -> Deadline:
    path, fix = folder.path / FILE, "Delete it; then pause or extend again, if you had."
    with suppress(FileNotFoundError), formats.DEADLINE.parsed(path.read_bytes(), path, fix) as kept:
        earlier = tuple(Promise(_utc(due), _time(at)) for due, at in kept.get("earlier", []))
        return Deadline(
            link=int(kept["link"]),
            due=_time(kept["due"]),
            paused=bool(kept["paused"]),
            moves=int(kept["moves"]),
            reckoned=_time(kept.get("reckoned")),
            earlier=earlier,
            is_stand_in=bool(earlier and kept.get("is_stand_in")),
            put_off_from=_time(kept.get("put_off_from")),
            question=int(kept.get("question", 0)),
            menders=dict(kept.get("menders", {})),
            extended_to=_time(kept.get("extended_to")),
        )
    return Deadline(-1)


def _time(stored: str | None) -> datetime | None:
    return _utc(stored) if stored else None


def _utc(stored: str) -> datetime:
    return datetime.fromisoformat(stored).astimezone(UTC)
