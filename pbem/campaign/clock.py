"""The one place that asks the time. Only deadlines and mail depend on it."""

from datetime import UTC, datetime

_DRIFT = 300
"""Seconds by which a sound clock may be put back."""


def now() -> datetime:
    return datetime.now(UTC)


def is_to_come(timestamp: float) -> bool:
    """If so, and it is the time of something that has happened, the clock has been wrong."""
    return timestamp > now().timestamp() + _DRIFT
