"""The one place that asks the time. Only deadlines and mail depend on it."""

from datetime import UTC, datetime


def now() -> datetime:
    return datetime.now(UTC)
