"""Checks the reports and order files that a player has kept against the archive."""

import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from pbem.campaign.auditing.outcomes import same_outcomes
from pbem.campaign.auditing.replay import State
from pbem.campaign.next_save import as_played, plan_name, plan_of
from pbem.campaign.storage.archive import Entry
from pbem.campaign.storage.course import answer_name
from pbem.campaign.storage.record import Link, seal
from pbem.campaign.storage.save import position_table
from pbem.engine.views import view_of
from pbem.orders.model import MOST_BYTES
from pbem.orders.reader import parse_orders, understood
from pbem.orders.setup_answers import ANSWERING
from pbem.reading.decoding import recoded
from pbem.reading.document import read_bytes
from pbem.reading.problems import Refusal
from pbem.reading.spelling import meanings
from pbem.reading.tables import keys_of, plain
from pbem.rules.events import facts
from pbem.rules.events.orders import OrdersUsed
from pbem.rules.position import Position
from pbem.text.languages import code_page_of, tags
from pbem.view.view import MOST_REPORT_BYTES, View, read_view

Seasons = dict[int, tuple[Entry, State | None]]
"""By turn: its entry, and the state that it was played from."""


def read_report(path: Path) -> View:
    kept = read_view(read_bytes(path, MOST_REPORT_BYTES), str(path))
    if not kept.audit:
        raise Refusal.because("This is not a report as it was issued.", "Use one that was.", path)
    if kept.question:
        fix = "Use the report from that season's end, which tells it all."
        raise Refusal.because("This is a report of a season that had stopped.", fix, path)
    return kept


def check_orders(path: Path, seasons: Seasons) -> tuple[int, str]:
    """The turn, and what is wrong if anything is. An export has only the plans to go by."""
    raw = read_bytes(path, MOST_BYTES)
    for text, encoding in () if raw.isascii() else (recoded(raw, code_page_of(t)) for t in tags()):
        with suppress(Refusal):  # an export does not say what language a seat had
            if encoding and not (found := _compared(text, path, seasons))[1]:
                return found
    return _compared(raw, path, seasons)


def _compared(raw: bytes, path: Path, seasons: Seasons) -> tuple[int, str]:
    document = parse_orders(raw, str(path))
    if isinstance(table := document.get("setup"), dict) and table.keys() & {*ANSWERING}:
        fix = "Use turn 0's report, which tells what each player chose."
        raise Refusal.because("This is an answer in the set-up.", fix, path)
    typed = str(document.get("turn")).strip()
    entry, before = seasons.get(
        int(typed) if re.fullmatch("[0-9]{1,3}", typed) else -1, (None, None)
    )
    players = before.save.position.players if before else ()
    named = str(document.get("player") or path.name.partition(".")[0])
    # A receipt of format 1 attached a file with no player in it, or in its name.
    is_anyones = named.startswith("orders-as-read-")
    found = list(players) if is_anyones else meanings(named, players, plurals=False)
    if not (entry and before and found):
        fix = "Give an order file with its `turn` and `player`, or a report.json."
        raise Refusal.because("This is not for a turn and a player of this game.", fix, path)
    position, asked = before.save.position, str(document.get("question")).strip()
    for player in found:
        sender = answer_name(player, int(asked)) if re.fullmatch("[1-9][0-9]?", asked) else player
        if (plan := entry.file(plan_name(sender))).is_file():
            played = understood(parse_orders(plan.read_bytes(), plan.name), position, player)
            if plan_of(played) == plan_of(as_played(document, played, position, player)):
                return entry.turn, ""
    whom = "anyone" if is_anyones else found[0]
    return entry.turn, f"These are not the orders that were played for {whom}."


def check_report(
    kept: View, links: Mapping[int, Link], states: Mapping[int, State]
) -> tuple[int, str]:
    """The turn, and what is wrong if anything is."""
    return 0 if kept.opening else kept.next_turn - 1, _fault_in(kept, links, states)


def _fault_in(kept: View, links: Mapping[int, Link], states: Mapping[int, State]) -> str:
    assert kept.audit
    if not links:
        return "The archive ends before this report: turns have been taken out."
    if kept.audit.seed_hash != links[0].seed_hash:
        return "This report is of a game with another seed."
    if not (link := links.get(kept.audit.link)):
        is_lost = kept.audit.link < max(links)  # and noted as withdrawn
        return "" if is_lost else "The archive ends before this report: turns have been taken out."
    if link.head != kept.audit.head:
        return "The archive is not the game that this report came from: the chain differs."
    for used in facts(kept.events, OrdersUsed) if link.kind == "season" else ():
        sealed = link.seals.get(f"orders/{kept.viewer}.toml")
        if seal(kept.key, str(used.digest)) != sealed:
            return "The archive records another order file than this report names."
    if not (state := states.get(link.number)):
        return ""
    due = view_of(state.save.position, kept.viewer, state.events)
    if _shown(kept) != _shown(due) or not same_outcomes(kept.events, due.events, is_older=False):
        return "This report does not show what the archive says that its reader saw."
    return ""


def _shown(view: View) -> object:
    position = {key: item for key, item in position_table(view).items() if key in keys_of(Position)}
    return position, plain(view.pack)
