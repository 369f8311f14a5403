"""Whole games that stop at every question."""

from collections import Counter
from dataclasses import replace

from pbem.adjudication import Answers, Stopped, play_turn
from pbem.bots.random_bot import random_orders
from pbem.campaign.auditing.verifying import verify
from pbem.campaign.founding import Entrant, found_game
from pbem.campaign.run import run_season
from pbem.campaign.storage.folder import seen_in
from pbem.engine.views import view_of
from pbem.orders.reader import parse_orders, read_orders
from pbem.orders.revising import as_table
from pbem.orders.writing import order_file
from pbem.pack.loader import STANDARD
from pbem.reading.writing import toml_text
from pbem.reports.rendering import order_form
from pbem.rules.chance import Stream, derive
from pbem.rules.position import Rules
from tests.support import laws
from tests.support.whole_games import Season, play, seen, set_up

IN_A_SEASON = ["card", "turn", "rune", "battle"]


def read(text, view):
    return read_orders(parse_orders(text.encode(), view.viewer), view)


def view_at(stop, viewer):
    view = view_of(stop.so_far.position, viewer, stop.so_far.events)
    view.question = stop.question
    view.orders = as_table(stop.orders[viewer]) if viewer in stop.orders else {}
    return view


def played_with(position, seed, orders, answer, stops):
    """`answer` gives the text that a view is answered with. Each stop is added to `stops`."""
    answers = Answers({}, 0, list(orders))
    while True:
        try:
            return play_turn(position, seed, orders, answers=answers)
        except Stopped as stop:
            stops.append(stop)
            views = {name: view_at(stop, name) for name in stop.orders}
            given = {name: read(answer(view), view) for name, view in views.items()}
            number = stop.question.number
            answers = Answers({**answers.given, number: given}, number, answers.people)


def stopping_game(players, number, answer, stops):
    """Nobody waives a question."""
    seed, (position, _) = set_up(players, number)
    position.rules, chance = (
        replace(position.rules, ask=IN_A_SEASON),
        Stream(derive(seed, "orders")),
    )
    while not position.winner:
        views = {name: view_of(position, name) for name in position.in_play}
        tables = {name: unwaived(random_orders(view, chance)) for name, view in views.items()}
        orders = {name: read(toml_text(tables[name]), view) for name, view in views.items()}
        after, events = played_with(position, seed, orders, answer, stops)
        yield Season(seed, position, tables, after, events)
        position = after


def unwaived(table):
    for key in ("standing", "this-season"):
        table.get(key, {}).pop("waive", None)
    return table


def at_random(seed):
    chance = Stream(derive(b"answers", seed))
    return lambda view: order_file(unwaived(random_orders(view, chance)))


def unchanged(view):
    """The form that came with the question."""
    return order_form(view)


def check_unchanged(players, number):
    """Returns the stops of each kind, as the next does."""
    for season in stopping_game(players, number, unchanged, stops := []):
        assert play(season.before, season.seed, season.tables).position == season.after
    return Counter(stop.question.kind for stop in stops)


def check_at_random(players, number):
    stops, done = [], 0
    for season in stopping_game(players, number, at_random(number), stops):
        after = seen(season.after, events=season.events)
        laws.check_position(after)
        laws.check_turn(seen(season.before), after)
        for stop in stops[done:]:
            assert season.events[: len(stop.so_far.events)] == stop.so_far.events
        done = len(stops)
    return Counter(stop.question.kind for stop in stops)


def check_in_a_folder(path, players, number):
    """Every kind of question is put, the set-up's too, and answered at random."""
    entrants = [Entrant(name) for name in ("ann", "bob", "cat", "dan")[:players]]
    folder = found_game(path, entrants, Rules(ask=["all"]), str(number), STANDARD)
    answer, stops, save = at_random(number), Counter(), folder.save()
    while not save.position.winner:
        stops[save.stop.question.kind if save.stop else "seasons"] += 1
        for name in save.awaited:
            (folder.inbox / f"{name}.toml").write_text(answer(seen_in(save, name, [])), "utf-8")
        entry, save, *_ = run_season(folder)
        if entry.is_opening:
            laws.tiles_are_laid_by_s3(seen(save.position))
            laws.homes_are_laid_by_s4(seen(save.position), by_hand=True)
        if not save.stop:
            laws.check_position(seen(save.position))
    assert verify(folder).verdict == "verified"
    return stops
