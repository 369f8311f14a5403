"""Whole games that stop at every question: what answers can change, and what they tell."""

from copy import deepcopy
from dataclasses import replace
from functools import cache
from itertools import islice

import pytest

from pbem.campaign.storage.save import Stop
from pbem.orders.revising import as_table
from pbem.reading.writing import toml_text
from tests import test_secrecy as secrecy
from tests.support import stopping
from tests.support.stopping import at_random, played_with, stopping_game, unchanged

pytestmark = pytest.mark.xdist_group("stopping")


def test_answers_that_change_nothing_give_the_one_file_result():
    assert set(stopping.check_unchanged(3, "b")) == set(stopping.IN_A_SEASON)


def test_random_answers_break_no_law_and_change_nothing_that_was_shown():
    assert set(stopping.check_at_random(4, "random")) == set(stopping.IN_A_SEASON)


class World(secrecy.World):
    def __init__(self, stop):
        super().__init__(*stop.so_far)
        self.question = stop.question
        self.orders = {name: as_table(orders) for name, orders in stop.orders.items()}

    @property
    def stop(self):
        return Stop(self.question, self.orders, self.events)


def rivals_orders(world, viewer):
    """And whether they have waived the question."""
    world.orders = {name: orders for name, orders in world.orders.items() if name == viewer}


@cache
def one_of_each_kind():
    found = {}
    for number in range(5):
        for _ in stopping_game(3, f"secret stops {number}", at_random("secrets"), stops := []):
            pass
        found |= {(s.question.kind, bool(s.question.attacker)): s for s in stops[:-8]}
        if len(found) == 5:
            break
    return list(found.values())


@pytest.mark.parametrize("viewer", ["ann", "bob", "public"])
def test_no_secret_changes_a_file_at_any_kind_of_stop(viewer):
    assert len(one_of_each_kind()) == 5
    for stop in one_of_each_kind():
        twin = World(stop)
        for secret in [*secrecy.SECRETS, rivals_orders]:
            secret(twin, viewer)
        assert twin.position != stop.so_far.position
        assert twin.files(viewer) == World(stop).files(viewer)


def stops_of(position, seed, tables):
    orders = {
        name: stopping.read(toml_text(table), secrecy.views.view_of(position, name))
        for name, table in tables.items()
    }
    played_with(position, seed, orders, unchanged, stops := [])
    return stops


@pytest.mark.parametrize(
    "choice",
    [
        secrecy.bluffed_swap,
        secrecy.unplayed_card,
        secrecy.untriggered_fallback,
        secrecy.unplayed_second_card,
    ],
)
def test_twins_stop_at_the_same_points_and_give_a_rival_the_same_bytes(choice):
    def twins():
        for number in range(40):
            for season in secrecy.whole_game(3, f"hidden {number}"):
                rules = replace(season.before.rules, ask=stopping.IN_A_SEASON)
                true = replace(season.before, rules=rules), season.seed, deepcopy(season.tables)
                for table in true[2].values():
                    stopping.unwaived(table)
                position, seed, tables = deepcopy(true)
                if "bob" in tables and choice(position, tables["bob"], season.stored):
                    yield stops_of(*true), stops_of(position, seed, tables)

    pairs = list(islice((pair for pair in twins() if pair[0]), 2))
    assert len(pairs) == 2
    for stops, others in pairs:
        assert [stop.question for stop in stops] == [stop.question for stop in others]
        for stop, other in zip(stops, others, strict=True):
            assert World(stop).files("ann") == World(other).files("ann")
