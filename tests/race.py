"""Checks briefings in games between generals against the truth: `python -m tests.race GAMES`."""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from pbem.adjudication import play_turn
from pbem.briefing import add_briefing
from pbem.engine.views import view_of
from pbem.orders.reader import read_orders
from pbem.orders.writing import bare
from pbem.reading.document import Document
from pbem.rules.events import facts, realm
from pbem.search.levels import bot_orders
from tests.support.whole_games import set_up


def generals_game(players, number):
    """Each position from the set-up on, with the events that led to it."""
    seed, (position, events) = set_up(players, f"race {number}")
    yield position, events
    while not position.winner:
        orders = {}
        for name in position.in_play:
            view = view_of(position, name)
            view.key = f"{name} {number}"
            orders[name] = read_orders(Document(name, bare(bot_orders(view, "general"))), view)
        position, events = play_turn(position, seed, orders)
        yield position, events


def real_runes(position, player):
    return {code for code, area in position.realm(player).items() if area.rune == "real"}


def checked(turns):
    """Fails on a wrong range or an untold rune, and tallies the alarms."""
    tally, tokens, alarms, before = Counter(), {}, {}, None
    for position, events in turns:
        for won in facts(events, realm.Won):
            rivals = [name for name in before.in_play if name != won.player]
            if won.how == "runes":
                tally["wins"] += 1
                tally["wins warned of"] += all(won.player in alarms[name] for name in rivals)
        for name in position.players:
            view = view_of(position, name, events)
            view.opening = before is None
            add_briefing(view, tokens.get(name, []))
            tokens[name], text = view.tokens, "".join(f"- {line}\n" for line in view.briefing)
            assert len(text) <= 2000, text
            for rival, runner in view.race.items():
                assert runner.fewest <= position.runes(rival) <= runner.most, text
                assert f"{rival} holds {runner.fewest} " in text, text
                tally["ranges"] += 1
                tally["exact ranges"] += runner.fewest == runner.most
            if before:
                _check_changes(name, before, position, events, view.briefing, tally)
            alarms[name] = [rival for rival in view.race if f"Danger: {rival} " in text]
            if view.owes_orders:
                tally["briefings"] += 1
                tally["briefings with an alarm"] += bool(alarms[name])
        before = position
    return tally


def _check_changes(name, before, after, events, lines, tally):
    had, has = real_runes(before, name), real_runes(after, name)
    came = [
        line for line in lines if line.startswith(("You took the real", "The real rune in"))
        or (line.startswith("You gained a real") and "hidden" in line and "outside" not in line)
    ]  # fmt: skip
    went = [line for line in lines if line.startswith("You lost your real")]
    assert len(came) - len(went) == len(has) - len(had), lines
    moved = {
        c for each in facts(events, realm.RunesMoved) if each.player == name for c in each.areas
    }
    for codes, told in ((has - had, came), (had - has, went)):
        for code in () if before.setup_open else codes - moved:
            assert any(f" {code}" in line for line in told), lines
    tally["changes"] += len(came) + len(went)


def _game(number):
    return checked(generals_game(4, number))


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        total = sum(pool.map(_game, range(int(sys.argv[1]))), Counter())
    for what, count in total.items():
        print(f"{count:8,} {what}")
