"""Makes the files of a new entry: its save and events, its link in the chain, and its reports."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from pbem import __version__, formats
from pbem.briefing import add_briefing
from pbem.campaign import clock
from pbem.campaign.absence.spells import Spell, clear_of
from pbem.campaign.briefings import Recollection
from pbem.campaign.settings.game_file import Settings
from pbem.campaign.storage.archive import Entry
from pbem.campaign.storage.disk import Files
from pbem.campaign.storage.event_file import EVENTS, events_text, open_lines
from pbem.campaign.storage.folder import addressed_view
from pbem.campaign.storage.record import (
    RECORD,
    Link,
    Record,
    all_keys,
    checksum,
    checksums,
    digest,
    record_text,
    seal,
    sha256,
    with_head,
)
from pbem.campaign.storage.save import SAVE, Save, parse_save, save_text, without_keys
from pbem.reading.problems import Refusal
from pbem.reports.rendering import documents
from pbem.rules.events import Event
from pbem.view.bulletin import Bulletin
from pbem.view.view import PUBLIC, Audit, Pool, View


@dataclass
class Draft:
    entry: Entry
    save: Save
    events: list[Event]
    inputs: Files
    """What the entry was made from, less anything that is secret for good. The chain covers it."""
    orders: dict[str, bytes] = field(default_factory=dict)
    """As they came: by player, or by `answer_name`."""
    other_files: Files = field(default_factory=dict)
    promised: datetime | None = None
    """A deadline that the players have been given, which may be put off but not brought forward."""
    spells: Sequence[Spell] = ()
    bulletins: dict[str, list[Bulletin]] = field(default_factory=dict)


class Reached(NamedTuple):
    """Where play has got to: a question, or the end of a turn."""

    entry: Entry
    save: Save
    files: Files


def no_link(seed_chosen: bool) -> Link:
    return Link(-1, "", 0, "", "", seed_chosen)


def entry_files(
    draft: Draft, settings: Settings, before: Link, known: Recollection | None = None
) -> dict[str, str | bytes]:
    """`before` is the chain's last link. The set-up has `no_link`, and nothing `known`."""
    save, events = draft.save, draft.events
    stored = {SAVE: save_text(save), EVENTS: events_text(events)}
    _require_readable(stored[SAVE], save)
    link = _link(draft, stored, before)
    files: dict[str, str | bytes] = {**draft.inputs, **draft.other_files, **stored}
    files |= {f"orders/{player}.toml": raw for player, raw in draft.orders.items()}
    return with_reports(files, draft, settings, link, known)


def with_reports(
    files: Files, draft: Draft, settings: Settings, link: Link, known: Recollection | None = None
) -> dict[str, str | bytes]:
    """And with the record of them all, and of the deadline."""
    save, events, files = draft.save, draft.events, dict(files)
    schedule, due, reckoned, shown = settings.deadline, "", "", None
    if schedule and not save.position.winner:
        now = clock.now()
        fresh = schedule.for_an_answer(now) if save.stop else schedule.after(now)
        moment = max(fresh, draft.promised or fresh)
        reckoned = now.isoformat(timespec="minutes") if moment == fresh else ""
        due = moment.isoformat()
        shown = clear_of(moment, draft.spells, schedule.zone)
    turn = save.position.next_turn if save.stop else draft.entry.turn
    for viewer in [*save.position.players, PUBLIC]:
        tokens = known.before(turn, viewer) if known else []
        with settings.spoken_to(viewer, save.position.pack):
            view = issued_view(save, settings, events, viewer, link, tokens)
            view.deadline = schedule.in_words(shown) if schedule and shown else ""
            view.bulletins = draft.bulletins.get(viewer, [])
            for name, text in documents(view).items():
                files[f"reports/{viewer}/{name}"] = text.encode()
    return files | {RECORD: record_text(Record(link, link.head, due, checksums(files), reckoned))}


def issued_view(
    save: Save,
    settings: Settings,
    events: list[Event],
    viewer: str,
    link: Link,
    tokens: Sequence[Pool] = (),
) -> View:
    """`tokens` is what the viewer knew of them when the season began."""
    view = addressed_view(save, settings, viewer, events)
    seed = save.ledger.seed if save.position.winner else ""
    view.opening = link.turn == 0 and not save.stop
    view.audit = audit_of(link, seed)
    add_briefing(view, tokens)
    return view


def audit_of(link: Link, seed: str = "") -> Audit:
    return Audit(link.number, link.head, link.seed_hash, link.seed_chosen, seed)


def _link(draft: Draft, stored: dict[str, str], before: Link) -> Link:
    seed, keys = draft.save.ledger.seed, draft.save.ledger.keys
    chained = {
        **draft.inputs,
        SAVE: without_keys(stored[SAVE].encode()),
        EVENTS: open_lines(stored[EVENTS].encode(), draft.events),
    }
    seals = {
        f"orders/{name}.toml": seal(keys[name.rpartition("/")[2]], sha256(raw))
        for name, raw in draft.orders.items()
    }
    link = Link(
        number=before.number + 1,
        kind=draft.entry.kind,
        turn=draft.entry.turn,
        version=__version__,
        seed_hash=sha256(seed),
        seed_chosen=before.seed_chosen,
        previous=before.head if before.number >= 0 else "",
        digests={name: digest(seed, content) for name, content in chained.items()},
        seals=seals | {EVENTS: seal(all_keys(keys), checksum(stored[EVENTS]))},
        formats={"events": formats.EVENTS.number},
    )
    return with_head(link)


def _require_readable(text: str, save: Save) -> None:
    """A save that would not open must never become the present: the game could not go on."""
    try:
        parse_save(text.encode(), "the new save", save.position.pack)
    except Refusal as refused:
        raise Refusal(refused.problems, "This is a fault in pbem. Nothing has changed.") from None
