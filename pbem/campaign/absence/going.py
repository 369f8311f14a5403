"""Going away and coming back. The caller holds the lock."""

from datetime import UTC, date, datetime, time, timedelta

from pbem.campaign import clock, deadlines
from pbem.campaign.absence.spells import Spell, all_spells, keep_spells, spells_of
from pbem.campaign.settings.game_file import Settings
from pbem.campaign.settings.schedule import LONGEST_PERIOD
from pbem.campaign.storage.folder import Folder
from pbem.campaign.storage.save import Save
from pbem.orders.days import last_day_away
from pbem.reading.problems import Misread, refusing
from pbem.reading.spelling import resolve
from pbem.text import absence

MOST_CHANGES = 10
"""By a player to one spell, since everyone is sent word of each."""
_DAY, _YEAR = timedelta(days=1), timedelta(days=365)


def set_away(
    folder: Folder,
    save: Save,
    settings: Settings,
    player: str,
    typed: object,
    said: datetime,
    is_granted: bool = False,
) -> date | None:
    """Returns the last day away, if any. What the moderator has granted spends no allowance."""
    if not (schedule := settings.deadline):
        raise Misread("away-without-deadlines")
    if player not in save.people:
        raise Misread("away-not-playing", player=player)
    today = said.astimezone(schedule.zone).date()
    last_day = last_day_away(typed, today, save.position.lexicon)
    own = [spell for spell in spells_of(folder.path, save) if spell.player == player]
    old = next((spell for spell in own if spell.covers(said)), None)
    if last_day == (old.last_day if old else None) and not _is_overtaken(own, said):
        return last_day
    if not is_granted:
        _require_heed(own, old if last_day else None, said)
    if last_day and last_day - today > LONGEST_PERIOD:
        raise Misread("away-too-long", most=LONGEST_PERIOD.days, day=f"{today + LONGEST_PERIOD}")

    everyones = all_spells(folder.path)
    number = 1 + max((spell.number for spell in everyones), default=0)
    until = datetime.combine(last_day + _DAY, time(), schedule.zone) if last_day else said
    start = old or Spell(player, save.holder(player), said, said, today - _DAY, 0, said, 0, 0)
    new = start._replace(until=until.astimezone(UTC), last_day=last_day or today, said=said)
    new = new._replace(number=number, changes=start.changes + 1)
    added = (new.last_day - start.last_day).days
    if added > 0 and not is_granted:
        left = schedule.away_days - sum(each.spent for each in own if each.until > said - _YEAR)
        if added > left:
            latest = f"{start.last_day + left * _DAY}" if left > 0 else ""
            raise Misread("away-too-long", most=schedule.away_days, day=latest)
        new = new._replace(spent=start.spent + added)

    others = [spell for spell in everyones if spell != old]
    staying = [spell for spell in spells_of(folder.path, save) if spell != old]
    gained = deadlines.reckon_with(folder, settings, [*staying, new])
    if added < 0:  # days that still hold the deadline back are not given back
        kept_to = max(new.last_day, gained.astimezone(schedule.zone).date() if gained else today)
        new = new._replace(spent=max(0, start.spent - max(0, (start.last_day - kept_to).days)))
    keep_spells(folder.path, [*others, new])
    return last_day


def grant(folder: Folder, save: Save, settings: Settings, who: str, typed: str) -> str:
    """For the moderator. Returns what the players will be told."""
    with refusing():
        player = resolve(who, save.position.players, "player", plurals=False)
        last_day = set_away(folder, save, settings, player, typed, clock.now(), is_granted=True)
    return absence.away(player, last_day)


def _require_heed(own: list[Spell], changed: Spell | None, said: datetime) -> None:
    if _is_overtaken(own, said):
        raise Misread("away-overtaken")
    if changed and changed.changes >= MOST_CHANGES:
        raise Misread("away-too-often", most=MOST_CHANGES)


def _is_overtaken(own: list[Spell], said: datetime) -> bool:
    """Mail can be read late, or twice."""
    return any(said < spell.said <= clock.now() for spell in own)
