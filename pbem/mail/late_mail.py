"""Mail that came too late for a turn is kept, and judged again if a rollback reopens that turn."""

from pathlib import Path

RECEIVED = "mail/received"


def late_name(name: str, turn: int) -> str:
    return f"{name}-late-for-{turn}.eml"


def late_for(game: Path, turn: int) -> list[Path]:
    return list((game / RECEIVED).glob(late_name("*", turn)))
