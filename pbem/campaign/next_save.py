"""Takes a campaign on by one season, in memory. A run and a replay both come through here."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from typing import NamedTuple

from pbem.adjudication import Answers, Stopped, play_turn
from pbem.advice.defaults import Judge, judged
from pbem.campaign.storage.answer_file import ANSWERS, Recorder, answers_text
from pbem.campaign.storage.course import SEATS, Course, answer_name, seats_text
from pbem.campaign.storage.save import Save, Stop
from pbem.orders.model import Orders
from pbem.orders.reader import parse_orders, understood
from pbem.orders.revising import KEPT_IF_NOT_GIVEN, as_table
from pbem.orders.writing import order_file
from pbem.reading.document import Document
from pbem.reading.tables import plain
from pbem.rules.events import ANNOUNCEMENT, EVERYONE, Event, event_of
from pbem.rules.events.campaign import Resigned
from pbem.rules.position import Position
from pbem.view.view import View


class Played(NamedTuple):
    save: Save
    events: list[Event]
    inputs: dict[str, str]
    """The orders as they were understood, and the answers, by their names in the turn's folder."""


def plan_name(player: str) -> str:
    return f"plans/{player}.toml"


def bot_file_name(player: str) -> str:
    return f"orders/bots/{player}.toml"


def answer_name_in(view: View) -> str:
    return answer_name(view.viewer, view.occasion["question"])


def begun(save: Save, sent: Mapping[str, Orders]) -> Course:
    """As yet without the bots' files."""
    absent = [name for name in save.people if name not in sent]
    leaving = [name for name in save.people if name in sent and sent[name].resign]
    return Course(sent, {}, absent, leaving)


def advance(
    save: Save,
    course: Course,
    bot_answer: Callable[[View], str],
    judge: Judge = judged,
    asking: Collection[str] = (),
) -> Played:
    """To the season's end; or to a new question for any of `asking`, which the save then has.

    `bot_answer` gives the file, if any, with which a bot answers the question in its view.
    """
    position, ledger, sent = save.position, save.ledger, course.sent
    orders, inputs = dict(sent), {plan_name(name): plan_of(given) for name, given in sent.items()}

    def read(name: str, text: str) -> Orders:
        return understood(parse_orders(text.encode(), name), position, name)

    def at_once(view: View) -> Orders | None:
        if not (text := bot_answer(view)):
            return None
        inputs[bot_file_name(answer_name_in(view))] = text
        return read(view.viewer, text)

    for name, text in course.scripts.items():
        orders[name] = read(name, text)
        orders[name].message = sent[name].message if name in sent else []
        inputs[bot_file_name(name)] = text
    for number, given in course.answers.items():
        inputs |= {plan_name(answer_name(name, number)): plan_of(given[name]) for name in given}
    if course.closed:
        inputs[SEATS] = seats_text(course)
    farewells = [event_of(Resigned(name), "", ANNOUNCEMENT, [EVERYONE]) for name in course.leaving]
    recorder, answers = Recorder(judge), Answers(course.answers, course.closed, asking, at_once)
    try:
        after, events = play_turn(position, save.seed, orders, course.absent, recorder, answers)
    except Stopped as stopped:
        (after, events), asked = stopped.so_far, stopped.orders
        stop = Stop(stopped.question, {name: as_table(asked[name]) for name in asked}, [])
        save = Save(after, ledger, stop)
    else:
        bots = [name for name in position.players if name in (*ledger.bots, *course.leaving)]
        missed = {
            name: ledger.missed.get(name, 0) + 1 for name in course.absent if name not in bots
        }
        save = Save(after, replace(ledger, bots=bots, missed=missed))
    inputs[ANSWERS] = answers_text(recorder.answers)
    return Played(save, farewells + events, inputs)


def plan_of(orders: Orders) -> str:
    """The orders with nothing that is secret for good: no key, comment or private message."""
    aloud = [replace(m, to=[EVERYONE]) for m in orders.message if EVERYONE in m.to]
    return order_file(
        plain(replace(orders, game="", player="", key="", away_until="", message=aloud))
    )


def as_played(typed: Document, plan: Orders, position: Position, player: str) -> Orders:
    """An answer with no card has kept whatever it does not give, and its plan says what."""
    if plan.question and typed.get("card") is None:
        kept = {key: table for key, table in plain(plan).items() if key in KEPT_IF_NOT_GIVEN}
        typed = Document(
            typed.name, {k: kept[k] for k in kept if typed.get(k) is None} | typed.data
        )
    return understood(typed, position, player)
