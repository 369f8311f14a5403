"""A deadline, as the reader's language gives it."""

from datetime import date, datetime

from pbem.text.catalogue import Term, language, set_apart

PAUSED = Term("a deadline", "none, since the game is paused")
_MOMENT = Term("a deadline", "{weekday} {day} {month} {year}, {time} ({zone}, UTC{offset})")
_DAY = Term("a day", "{weekday} {day} {month} {year}")


def moment(local: datetime) -> str:
    from babel.dates import format_date  # a game without deadlines never needs it

    return _MOMENT(
        weekday=format_date(local, "EEEE", language().locale),
        day=local.day,
        month=_month(local),
        year=local.year,
        time=f"{local:%H:%M}",
        zone=local.tzinfo,
        offset=f"{local:%z}",
    )


def day(local: date) -> str:
    from babel.dates import format_date

    weekday = format_date(local, "EEEE", language().locale)
    return _DAY(weekday=weekday, day=local.day, month=_month(local), year=local.year)


def _month(local: date) -> str:
    """Babel's "1月" lacks the space that every other figure has."""
    from babel.dates import format_date

    return "".join(map(str, set_apart(format_date(local, "MMMM", language().locale))))
