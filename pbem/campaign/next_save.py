"""Takes a campaign on by one season, in memory. A run and a replay both come through here."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from pbem.adjudication import play_turn
from pbem.advice.defaults import Judge, judged
from pbem.bots.draft import order_file
from pbem.campaign.storage.answer_file import ANSWERS, Recorder, answers_text
from pbem.campaign.storage.save import Save
from pbem.engine.views import view_of
from pbem.orders.model import Orders
from pbem.orders.reader import parse_orders, understood
from pbem.reading.tables import plain
from pbem.rules.events import ANNOUNCEMENT, EVERYONE, Event, event_of
from pbem.rules.events.campaign import Resigned
from pbem.view.view import View


class Played(NamedTuple):
    save: Save
    events: list[Event]
    absent: list[str]
    inputs: dict[str, str]
    """The orders as they were understood, and the answers, by their names in the turn's folder."""


def plan_name(player: str) -> str:
    return f"plans/{player}.toml"


def bot_file_name(player: str) -> str:
    return f"orders/bots/{player}.toml"


def bot_files(save: Save, sent: Mapping[str, Orders]) -> dict[str, str]:
    """An order file for each seat that no person plays this season."""
    idle = [name for name in save.position.in_play if name not in sent or sent[name].resign]
    absent = set(save.people) - sent.keys()
    return {
        name: _bot_file(view_of(save.position, name), "steward" if name in absent else "general")
        for name in idle
    }


def advance(
    save: Save, sent: Mapping[str, Orders], scripts: Mapping[str, str], judge: Judge = judged
) -> Played:
    """`sent` has the people's orders, and `scripts` the bots' files."""
    position, ledger = save
    absent = [name for name in save.people if name not in sent]
    leaving = [name for name in save.people if name in sent and sent[name].resign]
    orders, inputs = dict(sent), {plan_name(name): plan_of(given) for name, given in sent.items()}
    for name, text in scripts.items():
        orders[name] = understood(parse_orders(text.encode(), name), position, name)
        orders[name].message = sent[name].message if name in sent else []
        inputs[bot_file_name(name)] = text
    recorder = Recorder(judge)
    after, events = play_turn(position, save.seed, orders, absent, recorder)
    inputs[ANSWERS] = answers_text(recorder.answers)
    farewells = [event_of(Resigned(name), "", ANNOUNCEMENT, [EVERYONE]) for name in leaving]
    ledger = replace(
        ledger,
        bots=[name for name in position.players if name in (*ledger.bots, *leaving)],
        missed={name: ledger.missed.get(name, 0) + 1 for name in absent},
    )
    return Played(Save(after, ledger), farewells + events, absent, inputs)


def plan_of(orders: Orders) -> str:
    """The orders with nothing that is secret for good: no key, comment or private message."""
    aloud = [replace(m, to=[EVERYONE]) for m in orders.message if EVERYONE in m.to]
    return order_file(
        plain(replace(orders, game="", player="", key="", away_until="", message=aloud))
    )


def _bot_file(view: View, level: str) -> str:
    from pbem.bots.levels import bot_orders  # a game of people alone never needs this

    return order_file(bot_orders(view, level))
