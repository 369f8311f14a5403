"""Lays a small patch over the present position."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import fields
from pathlib import Path
from typing import Any

from pbem.campaign.bulletins import old_orders
from pbem.campaign.corrections.filing import (
    Corrected,
    Filed,
    Request,
    file,
    notice,
    reason_from,
)
from pbem.campaign.corrections.restarting import restart_notice, undoing
from pbem.campaign.publishing import Draft
from pbem.campaign.storage.folder import Folder, require_original
from pbem.campaign.storage.locking import locked
from pbem.campaign.storage.save import Save, lawful, position_table
from pbem.engine.views import view_of
from pbem.pack.content import DECKS
from pbem.reading.document import Document, read_document
from pbem.reading.problems import Refusal
from pbem.reading.spelling import meanings
from pbem.reading.tables import plain, refusal
from pbem.reading.writing import toml_text
from pbem.rules.control import controller
from pbem.rules.events.campaign import Amended, AmendedInSecret, Change
from pbem.rules.holdings import whereabouts
from pbem.rules.loading import read_position
from pbem.rules.position import Area, Hero, Player, Position
from pbem.view.view import PUBLIC

PATCH = "patch.toml"


def amend(folder: Folder, path: Path, reason: str) -> Filed:
    with locked(folder):
        present, request = folder.present, Request(reason_from(reason))
        old, patch = folder.save(present), read_document(path)
        require_original(old, folder)
        if present.is_in_setup:
            fix = "Amend turn 0 once it is, or start it again with `pbem rollback --to 0`."
            raise Refusal.because("The set-up is not finished.", fix)
        if old.position.winner:
            fix = "Take back the last turn with `pbem rollback` first."
            raise Refusal.because("The game is over.", fix)
        save, notices = amended(old, patch, request)
        entry, events = folder.new_correction("amendment", present.turn), folder.events(present)
        draft = Draft(
            entry, save, events + restart_notice(folder) + notices, {PATCH: toml_text(patch.data)}
        )
        sent, draft.other_files = undoing(folder, folder.question, save)
        told = old_orders(folder, save, sent)
        draft.bulletins = {name: told[name] for name in told if name in sent}
        return file(folder, draft, request, folder.record(present).link)


def amended(old: Save, patch: Document, request: Request) -> Corrected:
    before = old.position
    if fixed := [key for key in ("pack", "format", "campaign") if patch.get(key) is not None]:
        raise refusal(patch.problem([key], _CANNOT, "Take it out.") for key in fixed)
    merged = Document(patch.name, _patched(position_table(before), patch.data), patch.text)
    after = read_position(Position, merged, before.pack)
    if problems := [
        patch.problem(path, _CANNOT, "Take it out.") for path in _untouchable(before, after)
    ]:
        raise refusal(problems)
    stacked = [deck for deck, pile in vars(after.decks).items() if pile != vars(before.decks)[deck]]
    _follow_through(before, after)
    if lawful(after, merged) == before:
        raise Refusal.because("This changes nothing.", "Check its keys and values.", patch.name)

    public = _changes(before, after, PUBLIC)
    notices = [notice(Amended(public, stacked, request.reason))]
    for name in after.players:
        if more := [change for change in _changes(before, after, name) if change not in public]:
            notices.append(notice(AmendedInSecret(name, more), name))
    return Corrected(Save(after, old.ledger), notices)


_CANNOT = "An amendment cannot change this."
_DETAILS = [detail.name for kind in (Area, Hero, Player) for detail in fields(kind)]


def _patched(table: dict[str, Any], patch: dict[str, Any]) -> dict[str, Any]:
    """Tables merge key by key, however the keys are spelt. `false` removes what is no flag."""
    result = dict(table)
    for typed, value in patch.items():
        found = meanings(typed, table)
        key = found[0] if len(found) == 1 else typed
        is_gone = key not in table and meanings(typed, _DETAILS)
        if value is False and (is_gone or not isinstance(table.get(key, True), bool)):
            result.pop(key, None)
        elif isinstance(value, dict) and isinstance(table.get(key), dict):
            result[key] = _patched(table[key], value)
        else:
            result[key] = value
    return result


def _untouchable(before: Position, after: Position) -> Iterator[list[str]]:
    """Stored turns, and the charts made from them, rest on these."""
    yield from ([key] for key in ("next_turn", "winner") if vars(before)[key] != vars(after)[key])
    yield from (["players", name] for name in before.players.keys() ^ after.players.keys())
    yield from (["areas", code] for code in before.areas.keys() - after.areas.keys())


def _follow_through(before: Position, after: Position) -> None:
    """Does what the patch implies, so that the moderator need not look at any deck."""
    for code, area in after.areas.items():
        if code not in before.areas or area.owner == before.areas[code].owner:
            area.owner = controller(after, area, area.owner or area.home)
    for player in after.players.values():
        player.tactics.sort()
        player.quests.sort()
        player.seen = {code: seen for code, seen in player.seen.items() if after.areas[code].rune}
    for deck in DECKS:
        had, has = (Counter(card for _, card in whereabouts(p, deck)) for p in (before, after))
        pile = after.decks.of(deck)
        for card in (has - had).elements():
            if card in pile:
                del pile[len(pile) - 1 - pile[::-1].index(card)]  # the lowest copy
        pile += sorted((had - has).elements())
    listed = after.decks.fate + after.discards.fate
    after.decks.fate += [
        card for card in before.decks.fate + before.discards.fate if card not in listed
    ]


def _changes(before: Position, after: Position, viewer: str) -> list[Change]:
    """The difference between two views can hold nothing that the viewer may not see."""
    old, new = (plain(view_of(position, viewer), omit=["pack"]) for position in (before, after))
    return list(_differences([], old, new))


def _differences(path: list[str], old: Any, new: Any) -> Iterator[Change]:
    if isinstance(old or new, dict):
        old, new = old or {}, new or {}
        for key in old | new:
            yield from _differences([*path, key], old.get(key), new.get(key))
    elif old != new:
        yield path, old, new
