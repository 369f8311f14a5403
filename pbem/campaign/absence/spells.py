"""`away.json`: each spell for which a player is or was away, and what that does to a deadline."""

import json
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, tzinfo
from pathlib import Path
from typing import Any, NamedTuple

from pbem import formats
from pbem.campaign import clock
from pbem.campaign.storage.disk import write_file
from pbem.campaign.storage.save import Save

FILE = "away.json"


class Spell(NamedTuple):
    player: str
    holder: str
    """It is theirs, and no later holder's of the seat."""
    since: datetime
    until: datetime
    """The midnight after the last day; or when the player said that they were back."""
    last_day: date
    spent: int
    """Days of the player's allowance."""
    said: datetime
    """When it was last changed."""
    number: int
    """Of that change among all, so that each is announced once."""
    changes: int = 1

    def covers(self, moment: datetime) -> bool:
        return self.since <= moment < self.until


def spells_of(game: Path, save: Save) -> list[Spell]:
    """Of those who still play."""
    return [
        spell
        for spell in all_spells(game)
        if spell.player in save.people and spell.holder == save.holder(spell.player)
    ]


def away_now(game: Path, save: Save) -> dict[str, date]:
    """Each with their last day away."""
    now = clock.now()
    return {spell.player: spell.last_day for spell in spells_of(game, save) if spell.covers(now)}


def clear_of(due: datetime, spells: Sequence[Spell], zone: tzinfo) -> datetime:
    """A deadline in a spell keeps its time of day, and leaves one whole day after the return."""
    for spell in sorted(spells, key=lambda each: each.since):
        if spell.covers(due):
            day = spell.last_day + timedelta(days=2)
            due = datetime.combine(day, due.astimezone(zone).time(), zone).astimezone(UTC)
    return due


def all_spells(game: Path) -> list[Spell]:
    path, fix = game / FILE, "Delete it; then say again who is away."
    with suppress(FileNotFoundError), formats.AWAY.parsed(path.read_bytes(), path, fix) as stored:
        return list(map(_spell, stored["spells"]))
    return []


def keep_spells(game: Path, spells: Sequence[Spell]) -> None:
    table = formats.AWAY.stamped({"spells": [spell._asdict() for spell in spells]})
    write_file(game / FILE, json.dumps(table, indent=1, default=str) + "\n")


def _spell(it: dict[str, Any]) -> Spell:
    since, until, said = (
        datetime.fromisoformat(it[key]).astimezone(UTC) for key in ("since", "until", "said")
    )
    last_day = date.fromisoformat(it["last_day"])
    spent, number, changes = (int(it[key]) for key in ("spent", "number", "changes"))
    player, holder = str(it["player"]), str(it["holder"])
    return Spell(player, holder, since, until, last_day, spent, said, number, changes)
