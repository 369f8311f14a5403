"""`[deadline]` in `game.toml`: when orders fall due."""

import re
from collections.abc import Iterator
from dataclasses import field
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from itertools import count
from typing import Annotated, Any, Literal, NamedTuple, get_args

from pbem.reading.fields import Between, Many, Parsed, Word
from pbem.reading.problems import Fault, Misread, quoted
from pbem.reading.spelling import fold, suggestion
from pbem.reading.tables import Table
from pbem.text import dates

_Day = Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
_DAYS = get_args(_Day)
_ALSO = {day[:length]: day for day in _DAYS for length in (3, 4, 5)}
_MINUTES = {"minute": 1, "hour": 60, "day": 24 * 60, "week": 7 * 24 * 60}
LONGEST_PERIOD = timedelta(days=366)


class Period(NamedTuple):
    length: timedelta
    by_calendar: bool
    """Days and weeks keep the time of day across a change of the clocks; hours do not."""

    def after(self, start: datetime, zone: tzinfo) -> datetime:
        return (start.astimezone(zone if self.by_calendar else UTC) + self.length).astimezone(UTC)


def period_of(value: Any) -> Period:
    found = re.fullmatch(r"(\d{1,6})?(minute|hour|day|week)s?", fold(str(value)[:40]))
    if not found or "-" in str(value) or isinstance(value, bool):
        fix = 'Write a whole number and a unit, such as "3 days", "36 hours" or "1 week".'
        raise Misread.because(f"{quoted(value)} is not a length of time.", fix)
    length = timedelta(minutes=int(found[1] or 1) * _MINUTES[found[2]])
    if length > LONGEST_PERIOD:
        raise Misread.because(f"{quoted(value)} is too long.", "Give a year at most.")
    return Period(length, found[2] in ("day", "week"))


def time_of(value: Any) -> time:
    if isinstance(value, time):
        return value.replace(second=0, microsecond=0)
    found = re.fullmatch(r"(\d\d?)(?:[:.](\d\d)(?::00)?)?(am|pm)?", fold(str(value)[:40]))
    if found and isinstance(value, str) and (found[2] or found[3]):
        hour, minute = int(found[1]), int(found[2] or 0)
        if minute < 60 and (1 <= hour <= 12 if found[3] else hour < 24):
            return time(hour % 12 + 12 * (found[3] == "pm") if found[3] else hour, minute)
    raise Misread.because(
        f"{quoted(value)} is not a time of day.", 'Write it like "18:00" or "6 pm".'
    )


def zone_of(value: Any) -> tzinfo:
    import zoneinfo  # a game without deadlines never needs it

    try:
        return zoneinfo.ZoneInfo(str(value))
    except (KeyError, ValueError, OSError):
        names = sorted(zoneinfo.available_timezones())
    for name in names:
        if fold(str(value)) in (fold(name), fold(name.rpartition("/")[2])):
            return zoneinfo.ZoneInfo(name)
    hint = suggestion(str(value), names)
    fix = hint if hint["kind"] == "near" else 'Name one such as "Europe/London" or "Asia/Taipei".'
    raise Misread.because(f"There is no time zone called {quoted(value)}.", fix)


Length = Annotated[Period, Parsed(period_of)]
_A_DAY = Period(timedelta(days=1), by_calendar=False)


class Schedule(Table, frozen=True):
    zone: Annotated[tzinfo, Parsed(zone_of)]
    every: Length | None = None
    weekdays: Many[Annotated[_Day, Word("weekday", _ALSO)]] = field(default_factory=list)
    time_: Annotated[time, Parsed(time_of)] | None = None
    notice: Length = _A_DAY
    """With weekdays: a deadline nearer than this is passed over."""
    remind: Length = _A_DAY
    question: Length = Period(timedelta(hours=12), by_calendar=False)
    missed_turns: Annotated[int, Between(0, 99)] = 3
    away_days: Annotated[int, Between(0, 120)] = 28
    """For each player in any year. A day can move a deadline by two, so none can stall a game."""

    def faults(self) -> Iterator[Fault]:
        if bool(self.every) == bool(self.weekdays):
            yield [], "A deadline has a period, or else weekdays.", "Give `every` or `weekdays`."
        if self.every and not self.every.length:
            yield ["every"], "This leaves no time for orders.", "Make it longer."
        if not self.question.length:
            yield ["question"], "This leaves no time for an answer.", "Make it longer."
        if self.weekdays and self.time_ is None:
            yield ["weekdays"], "This does not say when in the day.", 'Add time = "18:00".'
        if self.every and self.time_ is not None and not self.every.by_calendar:
            yield (
                ["time"],
                "A time of day goes with days or weeks.",
                "Change `every`, or remove this.",
            )

    def after(self, opened: datetime) -> datetime:
        """The deadline of a turn that opens at this moment."""
        opened = opened.replace(second=0, microsecond=0)
        if self.every:
            due = self.every.after(opened, self.zone)
            return due if self.time_ is None else self._on(due.astimezone(self.zone).date())
        today = opened.astimezone(self.zone).date()
        days = (today + timedelta(days=number) for number in count())
        dues = (self._on(day) for day in days if _DAYS[day.weekday()] in self.weekdays)
        return next(due for due in dues if due > opened and due >= opened + self.notice.length)

    def reminder_time(self, opened: datetime, due: datetime) -> datetime | None:
        """Never in the first half of the time given, on the heels of the news."""
        halfway = opened + (due - opened) / 2
        return max(due - self.remind.length, halfway) if self.remind.length else None

    def for_an_answer(self, asked: datetime) -> datetime:
        """Never more than half of a turn's period."""
        asked = asked.replace(second=0, microsecond=0)
        due = self.question.after(asked, self.zone)
        if not self.every:
            return due
        minutes = self.every.length // timedelta(minutes=1)
        return min(due, asked + timedelta(minutes=max(1, minutes // 2)))

    def _on(self, day: date) -> datetime:
        """A time that the clocks skip falls an hour later; one that they repeat, the first time."""
        return datetime.combine(day, self.time_ or time(), self.zone).astimezone(UTC)

    def in_words(self, due: datetime) -> str:
        return dates.moment(due.astimezone(self.zone))
