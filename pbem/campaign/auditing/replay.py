"""Makes an entry again from the one before it, and compares."""

from dataclasses import replace
from typing import NamedTuple

from pbem import __version__
from pbem.campaign.auditing.digests import stored
from pbem.campaign.auditing.findings import Discrepancy
from pbem.campaign.corrections.amendment import PATCH, amended
from pbem.campaign.corrections.filing import REQUEST, Request, request_in
from pbem.campaign.corrections.rollback import rolled_back
from pbem.campaign.corrections.seat import reseated
from pbem.campaign.founding import SCENARIO, WISHES
from pbem.campaign.next_save import advance, bot_file_name, plan_name, plan_of
from pbem.campaign.storage.archive import Entry
from pbem.campaign.storage.event_file import EVENTS, announced, events_text, open_events
from pbem.campaign.storage.record import Link, checksum
from pbem.campaign.storage.save import SAVE, Save
from pbem.engine.setup.new_game import from_scenario, new_game
from pbem.engine.views import view_of
from pbem.orders.model import Orders
from pbem.orders.reader import parse_orders, read_orders
from pbem.reading.document import Document, parse_document
from pbem.reading.fields import Keyed, Label, Many
from pbem.reading.tables import convert
from pbem.rules.events import Event
from pbem.rules.loading import read_position
from pbem.rules.position import Position

DIFFERENT = "A replay gives another result."


class State(NamedTuple):
    save: Save
    events: list[Event]


def request_of(entry: Entry) -> Request:
    return request_in(_input(entry, REQUEST))


def replay_setup(entry: Entry, link: Link, found: State) -> None:
    position, ledger = found.save
    if SCENARIO in link.digests:
        start = read_position(Position, _input(entry, SCENARIO), position.pack)
        turn = from_scenario(start, bytes.fromhex(ledger.seed))
    else:
        paper = _input(entry, WISHES)
        wishes = convert(Keyed[Label, Many[Label]], paper.data, paper.locate, {})
        if sorted(wishes) != sorted(position.players):
            raise Discrepancy(WISHES, "These are not the game's players.")
        turn = new_game(position.pack, wishes, position.rules, bytes.fromhex(ledger.seed))
    _compare(State(Save(turn.position, replace(ledger, shuffle="")), turn.events), found)


def replay_season(entry: Entry, link: Link, before: State, found: State) -> None:
    """Bots improve from one version to the next, so only this version's are asked again."""
    save = before.save
    if save.position.winner or save.position.next_turn != entry.turn:
        raise Discrepancy(SAVE, "This turn does not follow the one before it.")
    sent = {
        name: _orders(entry, link, save, name)
        for name in save.people
        if plan_name(name) in link.digests
    }
    scripts = {
        name: stored(entry, bot_file_name(name)).decode(errors="replace")
        for name in save.position.players
        if bot_file_name(name) in link.digests and link.version != __version__
    }
    played = advance(save, sent, scripts)
    for name in map(bot_file_name, save.position.players):
        if name in played.inputs and checksum(stored(entry, name)) != checksum(played.inputs[name]):
            raise Discrepancy(name, "The bot would have written other orders.")
    _compare(State(played.save, announced(before.events) + played.events), found)


def replay_correction(entry: Entry, before: State, found: State, shuffle: str) -> None:
    """For a rollback, `before` is the entry that it went back to."""
    request, ledger = request_of(entry), found.save.ledger
    if entry.kind == "amendment":
        save, notices = amended(before.save, _input(entry, PATCH), request)
    elif entry.kind == "seat":
        save, notices = reseated(before.save, request, "")
    else:
        latest = getattr(found.events[-1].fact, "latest", 0) if found.events else 0
        save, notices = rolled_back(before.save, ledger, request, (entry.turn, latest), shuffle)
    told = open_events(found.events)
    _compare(State(save, told[: -len(notices)] + notices), found)


def _orders(entry: Entry, link: Link, save: Save, player: str) -> Orders:
    view, name = view_of(save.position, player), plan_name(player)
    orders = read_orders(_input(entry, name), view)
    if save.ledger.keys and link.version == __version__:
        typed = parse_orders(stored(entry, sent := f"orders/{player}.toml"), sent)
        view.game, view.key = str(typed.get("game") or ""), save.ledger.keys[player]
        if plan_of(read_orders(typed, view)) != plan_of(orders):
            raise Discrepancy(name, "These are not the orders that the player sent.")
    return orders


def _input(entry: Entry, name: str) -> Document:
    return parse_document(stored(entry, name), name)


def _compare(replayed: State, found: State) -> None:
    (position, ledger), save = replayed.save, found.save
    if position != save.position or replace(ledger, keys=save.ledger.keys) != save.ledger:
        raise Discrepancy(SAVE, DIFFERENT)
    if events_text(open_events(replayed.events)) != events_text(open_events(found.events)):
        raise Discrepancy(EVENTS, DIFFERENT)
