"""A report says what decided a battle, why an order failed, and which key changes a default."""

from itertools import chain

import pytest

from pbem.engine.views import view_of
from pbem.reports.sections.review import review
from pbem.rules.events import facts, war
from pbem.text.voice import Voice
from tests.support.whole_games import whole_game

ON_1B = {"card": "conquer", "march": [{"to": "1B", "from": {"HA": "all"}}]}


def told(game, viewer="ann"):
    return game.report(viewer).replace("\\", "")


def test_no_battle_has_an_unexplained_bonus_and_no_key_is_offered_twice():
    battles = []
    for season in chain(whole_game(4, 2), whole_game(4, 3)):
        battles += facts(season.events, war.BattleEnded)
        voice = Voice(view_of(season.after, "ann", season.events))
        keys = [(r.heading, r.line) for r in review(voice, []).defaults if r.line]
        assert len(keys) == len(set(keys))
        assert not any("=" in key for _, key in keys)
    assert any(ended.attack["bonus"] or ended.defence["bonus"] for ended in battles)
    for ended in battles:
        totals = [
            max(0, sum(share["amount"] for share in shares))
            for shares in (ended.attack_bonus, ended.defence_bonus, ended.walls)
        ]
        assert totals == [
            ended.attack["bonus"],
            ended.defence["bonus"],
            ended.defence["stronghold"],
        ]


def test_a_battle_names_each_thing_that_decided_it(game):
    game.start(
        next_turn=4,
        rules={"events": True},
        season_card="walls-of-ice",
        players={"ann": {"titles": {"marshal": 1}, "tactics": ["flank-march", "sappers"]}},
        areas={
            "HA": {"units": {"footman": 1}},
            "1B": {"owner": "bob", "stronghold": "damaged"},
        },
    ).play(ann=ON_1B | {"tactic": [{"card": "flank-march"}, {"card": "sappers"}]})
    for words in (
        "4 (1 unit, 2 for the title of Marshal, 1 for Flank March) to 0.",
        "The stronghold counted 0: 3 for a damaged stronghold, 2 more for Walls of Ice, "
        "3 less for Conquer with supremacy and 2 less for Sappers.",
        "deal 1 rout; then gain 1 strength.)",
        "Part of that did nothing: no enemy unit was left.",
        "(B3, B7, K2, K3, O3",
    ):
        assert words in told(game, "public")


def test_an_ability_cites_the_rule_for_powers(game):
    game.start(heroes={"dagny": {"owner": "ann", "area": "HA"}}).play(ann={"card": "harvest"})
    (line,) = (line for line in told(game).splitlines() if "Dagny used an ability" in line)
    assert line.endswith("(H7)")


@pytest.mark.parametrize(
    ("card", "orders", "why"),
    [
        ("young-blood", {"event": {"at": "HA"}}, "(HA): there was no room"),
        ("young-blood", {"event": {"at": "EA"}}, "(EA): you did not control that area"),
        ("young-blood", {"event": {"bid": 1}}, "this season's card called for no bid"),
        ("the-underdogs-cause", {"event": {"at": "1A"}}, "this season's card did not fall on you"),
        ("the-houndmasters-fair", {"event": {"at": "1A"}}, "you did not win the bid"),
        (
            "the-masons-return",
            {"event": {"choice": "build", "at": "HA"}},
            "no stronghold of the realm was damaged",
        ),
        (
            "dry-fords",
            {"tactic": [{"card": "sellswords", "at": "HA"}]},
            "(Sellswords, HA): there was no room",
        ),
        (
            "dry-fords",
            {"tactic": [{"card": "sellswords", "with": "conquer"}]},
            "you ordered it only with another order card",
        ),
        (
            "dry-fords",
            {"card": "recruit", "recruit": {"dials": "food", "place": {"HA": {"footman": 1}}}},
            "(HA, footman): there was no room",
        ),
    ],
)
def test_an_order_that_fails_is_given_its_true_reason(game, card, orders, why):
    game.start(
        rules={"events": True},
        season_card=card,
        players={"ann": {"influence": 2, "tactics": ["sellswords"]}, "bob": {"influence": 3}},
        areas={
            "HA": {"units": {"footman": 8}, "stronghold": "intact"},
            "1A": {"owner": "ann", "units": {"footman": 1}},
        },
    ).play(ann=orders)
    assert why in told(game)


def test_standing_orders_are_shown_in_words(road):
    habit = {"card": "ambush", "when": ["defending"], "against": ["bob"]}
    standing = {"lose_first": ["footman", "knight"], "sacrifice": "never", "tactic": [habit]}
    road.play(ann={"standing": standing})
    for words in (
        "In battle, damage falls first on your footmen, then knights. Set by `lose_first`.",
        "You never sacrifice a unit to deal damage.",
        "You play Ambush when: you defend. It is played only against bob.",
    ):
        assert words in told(road)


def test_winners_who_retreat_are_told_why(game):
    areas = {
        "HA": {"units": {"bowman": 5}},
        "1A": {"owner": "ann", "units": {"footman": 4}},
        "1B": {"owner": "bob", "routed": {"archer": 1}},
    }
    march = {"to": "1B", "from": {"HA": "all", "1A": "all"}}
    game.start(next_turn=2, areas=areas).play(ann={"card": "conquer", "march": [march]})
    why, _, after = told(game).partition("Only 8 units can stay in 1B")
    assert "You retreated from 1B" in after
    assert "You retreated from 1B" not in why
