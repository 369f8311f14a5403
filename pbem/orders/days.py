"""Reads a day as people type one, and never guesses between two."""

import re
import unicodedata
from contextlib import suppress
from datetime import date, timedelta

from pbem.reading.fields import Lexicon, translated
from pbem.reading.problems import Misread, shortened

_MONTHS = (
    "january", "february", "march", "april", "may", "june", "july", "august", "september",
    "october", "november", "december",
)  # fmt: skip
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_BACK = ("", "back", "now", "no", "none", "false")
_NEAR = {"today": 0, "tomorrow": 1}
_FILLERS = ("st", "nd", "rd", "th", "the", "of", "年", "月", "日", "號", "号")
_PART = re.compile(r"[0-9]+|(?<=[0-9])[日號号]|[^\W0-9_]+")
"""Chinese puts no space between a day and its weekday."""
_LONGEST = 60

_Figures = tuple[str, str, str]
"""A year, which may be empty, a month and a day."""


def last_day_away(typed: object, today: date, lexicon: Lexicon) -> date | None:
    """None for a word which says that the player is back."""
    text = unicodedata.normalize("NFKC", str(typed)).casefold().strip()
    text = translated(text, [*_BACK, *_NEAR, *_WEEKDAYS], lexicon)
    if text in _BACK:
        return None
    if text in _NEAR:
        return today + timedelta(days=_NEAR[text])
    # TOML takes a bare 25.10 for a number, and so for 25.1.
    is_legible = isinstance(typed, str | date) and len(text) <= _LONGEST
    days = sorted(_days_meant(text, today, lexicon)) if is_legible else []
    if not days:
        raise Misread("not-a-day", text=shortened(typed), example=f"{today + timedelta(days=7)}")
    if len(days) > 1:
        raise Misread("two-days", text=shortened(typed), one=f"{days[0]}", other=f"{days[1]}")
    if days[0] < today:
        raise Misread("day-passed", day=f"{days[0]}")
    return days[0]


def _days_meant(text: str, today: date, lexicon: Lexicon) -> set[date]:
    parts = [part for part in _PART.findall(text) if part not in _FILLERS]
    numbers = [part for part in parts if part.isdecimal()]
    words = [translated(part, _WEEKDAYS, lexicon) for part in parts if not part.isdecimal()]
    months, weekdays = _among(_MONTHS, words), _among(_WEEKDAYS, words)
    if weekdays and words in ([words[-1]], ["next", words[-1]]) and not numbers:
        first = today + timedelta(days=(weekdays[0] - today.isoweekday()) % 7)
        is_plain = len(words) == 1 and first != today
        return {first} if is_plain else {first, first + timedelta(days=7)}
    if len(months) + len(weekdays) < len(words) or len(months) > 1:
        return set()
    if "月" in text and len(numbers) == 2:
        months = [int(numbers.pop(0))]
    days = {day for figures in _readings(numbers, months) if (day := _day(figures, today))}
    return {day for day in days if weekdays in ([], [day.isoweekday()])}


def _among(names: tuple[str, ...], words: list[str]) -> list[int]:
    """The number of each that is named, by three letters or more."""
    return [
        number
        for word in words
        for number, name in enumerate(names, 1)
        if len(word) >= 3 and name.startswith(word)
    ]


def _readings(numbers: list[str], months: list[int]) -> list[_Figures]:
    match numbers, months:
        case [day], [named]:
            return [("", str(named), day)]
        case [one, other], [named]:
            return [(other, str(named), one), *([(one, str(named), other)] if one[2:] else [])]
        case [one, other], []:
            return [("", one, other), ("", other, one)]
        case [year, month, day], [] if len(year) == 4:
            return [(year, month, day)]
        case [one, other, year], []:
            return [(year, one, other), (year, other, one)]
    return []


def _day(figures: _Figures, today: date) -> date | None:
    """With no year it is the nearest, so that yesterday is not taken for next year."""
    year, month, day = figures
    years = [today.year - 1, today.year, today.year + 1]
    if year:
        years = {2: [2000 + int(year)], 4: [int(year)]}.get(len(year), [])
    found = []
    for each in years:
        with suppress(ValueError, OverflowError):
            found.append(date(each, int(month), int(day)))
    return min(found, key=lambda each: abs(each - today), default=None)
