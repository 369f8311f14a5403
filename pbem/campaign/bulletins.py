"""Works out each reader's bulletins for a new entry, and reads them back from an issued one."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from pbem.campaign.absence.misses import is_at_risk
from pbem.campaign.absence.spells import away_now
from pbem.campaign.inbox import held
from pbem.campaign.inbox.seat import Seat
from pbem.campaign.settings.game_file import Settings
from pbem.campaign.storage.archive import Entry
from pbem.campaign.storage.folder import Folder
from pbem.campaign.storage.save import Save
from pbem.orders.intake import Reading
from pbem.orders.replies.reply import Reply
from pbem.reports.report_json import without_pack
from pbem.reports.sections.headlines import headlines
from pbem.text import absence
from pbem.text.grammar import paragraph
from pbem.text.languages import spoken_to
from pbem.text.voice import Voice
from pbem.view.bulletin import Bulletin, Topic, bulletin
from pbem.view.view import PUBLIC, View

Bulletins = dict[str, list[Bulletin]]
"""By reader."""
_SEASONS_RETOLD, _POINTS_OF_EACH = 8, 3


class Released(NamedTuple):
    files: dict[str, bytes]
    """For the new turn's folder, from which they go to the inbox."""
    told: Bulletins


def with_the_usual(folder: Folder, save: Save, settings: Settings, own: Bulletins) -> Bulletins:
    away, turn = away_now(folder.path, save), save.position.next_turn

    def told(viewer: str) -> list[Bulletin]:
        is_last = viewer in save.people and is_at_risk(folder, save, settings, viewer)
        with settings.spoken_to(viewer, save.position.pack):
            risk = [bulletin("seat-at-risk", absence.at_risk(turn))] if is_last else []
            absent = [bulletin("away", absence.away(save.shown(n), away[n])) for n in away]
        return [*risk, *own.get(viewer, []), *absent]

    return {viewer: told(viewer) for viewer in [*save.position.players, PUBLIC]}


def release(folder: Folder, before: Save, after: Save, settings: Settings) -> Released:
    """Checks the held orders against the position that a season has just left."""
    released = Released({}, {})
    for name in after.people:
        if not (sent := held.held_for(folder, before, name)):
            continue
        seat = Seat(folder, after, settings, name)
        reading = seat.read(Reply.of_file(sent.raw))
        if reading.orders:
            released.files[f"{held.FOLDER}/{name}.toml"] = sent.raw
        with spoken_to(seat.view):
            released.told[name] = [bulletin("sent-ahead", *_judged(reading, seat))]
    return released


def _judged(reading: Reading, seat: Seat) -> list[str]:
    from pbem.forecast.checking import verdict_on  # few seasons have orders sent ahead
    from pbem.forecast.telling import mistake_lines, outlook_lines

    verdict, turn = verdict_on(reading, seat.view, seat), seat.view.next_turn
    if reading.orders:
        return [absence.NOW_IN_FORCE(turn=turn), *outlook_lines(verdict)]
    return [absence.NOW_INVALID(turn=turn), *mistake_lines(verdict)]


def old_orders(
    folder: Folder, save: Save, files: Mapping[str, bytes], lapsed: Sequence[str] = ()
) -> Bulletins:
    """After a correction. `files` will be in the inbox; the held orders of `lapsed` are void."""
    settings, turn, told = folder.settings(save), save.position.next_turn, Bulletins()
    for name in save.people:
        raw = files.get(name)
        stand = raw and Seat(folder, save, settings, name).read(Reply.of_file(raw)).orders
        with settings.spoken_to(name, save.position.pack):
            text = paragraph(
                absence.OLD_ORDERS_STAND(turn=turn) if stand else absence.NO_OLD_ORDERS(turn=turn),
                absence.HELD_LAPSED() if name in lapsed else "",
            )
        told[name] = [bulletin("old-orders", text)]
    return told


def welcome(seasons: Sequence[View]) -> Bulletin:
    """`seasons` are the seat's views of each turn, of which the last is the present."""
    retold = [
        absence.retold(view.next_turn - 1, points[:_POINTS_OF_EACH])
        for view in seasons[-_SEASONS_RETOLD:]
        if not view.opening and (points := headlines(Voice(view), [e.fact for e in view.news]))
    ]
    return bulletin("welcome", absence.welcome(seasons[-1], bool(retold)), *retold)


def issued(entry: Entry, viewer: str, *topics: Topic) -> list[Bulletin]:
    """On these topics, or else on all. A damaged report holds nothing up."""
    with suppress(OSError, ValueError):
        report = json.loads(
            without_pack((entry.reports(viewer) / "report.json").read_text("utf-8"))
        )
        told: list[Bulletin] = report.get("bulletins", [])
        return [each for each in told if each["topic"] in topics or not topics]
    return []
