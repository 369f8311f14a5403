"""The briefing: the rune race first, then losses, then dangers."""

import json

import pytest

from tests.race import checked, generals_game
from tests.support.driving import Game, done, pbem
from tests.support.post import configure, outbox, text_of
from tests.support.released import unpack
from tests.support.whole_games import set_up, whole_game


def brief(game, viewer="ann", *flags):
    return done("show", game.path, "--brief", "--as", viewer, *flags)


def attack(to, origin):
    return {"card": "conquer", "march": [{"to": to, "from": {origin: "all"}}]}


def bobs(units=None, **more):
    return {"owner": "bob", "units": units or {"archer": 1}, **more}


def anns(units=None, **more):
    return {"owner": "ann", "units": units or {"footman": 1}, **more}


@pytest.mark.parametrize("players", [2, 3, 4])
def test_in_random_games_each_range_is_true_and_each_rune_is_told(players):
    opening = set_up(players, "briefing")[1]
    turns = [opening, *((s.after, s.events) for s in whole_game(players, "briefing"))]
    assert checked(turns)["ranges"] > len(turns)


def test_so_it_is_between_generals():
    assert checked(generals_game(4, 0))["changes"] > 4


@pytest.mark.parametrize("turn", [1, 6])
def test_a_rune_that_changes_hands_heads_both_briefings(game, turn):
    game.start(next_turn=turn, areas={"1A": anns(rune="real"), "1B": bobs({"warrior": 8})})
    game.play(bob=attack("1A", "1B"))
    assert brief(game).startswith("- You lost your real rune in 1A to bob, in battle.\n")
    assert "bob holds 1 real rune." in brief(game)
    assert brief(game, "bob").startswith("- You took the real rune in 1A from ann, in battle.\n")


def test_a_rune_that_is_about_to_fall_is_placed(game):
    areas = {"1A": anns(), "1D": bobs(), "1C": {"rune": "decoy"}}
    game.start(rules={"events": True}, season_card="a-star-comes-down", areas=areas)
    assert "A real rune will fall in 1B this season" in brief(game)


def test_a_question_tells_of_a_rune_that_has_just_changed_hands(game):
    areas = {"1A": anns(rune="real"), "1B": bobs({"warrior": 8})}
    game.start(rules={"ask": ["turn"]}, areas=areas | {"HA": {"units": {"footman": 2}}})
    game.play(bob=attack("1A", "1B") | {"card": "mobilize"}, ann={"card": "conquer"})
    assert "You lost your real rune in 1A to bob, in battle." in brief(game)


def test_a_battle_is_told_with_its_toll(game):
    game.start(areas={"1A": anns(), "1B": bobs({"warrior": 8})}).play(bob=attack("1A", "1B"))
    assert "bob beat you in 1A. You lost 1 unit in the fight." in brief(game)


def test_a_rune_that_is_left_behind_is_pointed_out_until_it_is_held_again(game):
    game.start(areas={"1A": anns(rune="real")}).play(ann=attack("1B", "1A"))
    assert "You lost your real rune in 1A: your units marched away" in brief(game)
    assert "A real rune lies in 1A, outside your realm" in brief(game.play())


def test_a_lost_decoy_is_no_lost_rune(game):
    game.start(areas={"1A": anns(rune="decoy")}).play(ann=attack("1B", "1A"))
    assert "real rune in 1A" not in brief(game)


def test_the_race_rests_on_all_that_was_seen_until_the_moderator_steps_in(game):
    areas = {"1A": anns(rune="decoy"), "1B": bobs({"warrior": 8}), "EA": {"rune": "real"}}
    game.start(areas=areas).play(bob=attack("1A", "1B"))
    assert "bob holds 0 to 1 real runes." in brief(game)
    assert "bob holds 0 to 2 real runes." in brief(game, "public")
    game.play(bob={"card": "fortify", "fortify": {"runes": ["1A", "EA"], "swap": True}})
    assert game.view("moderator")["areas"]["1A"]["rune"] == "real"
    assert "bob holds 0 to 1 real runes." in brief(game.play())
    assert game.amend('areas.EA.rune = "real"').status == 0
    assert game.view("ann")["race"]["bob"]["most"] == 2


def test_an_amendment_names_the_runes_that_it_moves_and_only_once(game):
    game.start(areas={"HA": {"rune": "real"}, "1A": anns(rune="real"), "1B": bobs({"warrior": 8})})
    assert game.amend('areas.HA.rune = "decoy"').status == 0
    assert "You lost your real rune in HA, by the moderator's correction." in brief(game)
    text = brief(game.play(bob=attack("1A", "1B")))
    assert ("moderator" in text, "bob holds 1 real rune." in text) == (False, True)


def test_a_rival_who_picks_up_a_known_rune_is_named(game):
    game.start(areas={"1A": anns(rune="real"), "1C": bobs()})
    game.play(ann=attack("HA", "1A") | {"card": "mobilize"}, bob=attack("1A", "1C"))
    assert "bob took the real rune in 1A." in brief(game)


def test_in_the_last_turn_the_alarm_is_for_whoever_may_have_most(game):
    game.start(next_turn=24, areas={"HA": {"rune": "real"}, "1D": bobs(rune="real")})
    assert "Danger: bob may win this season." in brief(game)


def test_a_desertion_does_not_by_default_give_up_a_rune(game):
    areas = {"1A": anns(rune="real"), "1C": anns(), "EA": {"units": {"archer": 2}}}
    game.start(next_turn=3, rules={"events": True}, season_card="back-pay", areas=areas).play()
    assert [game.view()["areas"][code].get("owner") for code in ("1A", "1C")] == ["ann", None]


def test_the_set_up_is_known_to_give_everyone_two(game):
    done("new", game.path, "--player", "ann", "--player", "bob")
    assert "bob holds 2 real runes." in (first := brief(game))
    for lesson in ("up to 2 steps", "pins your units", "supremacy", "In winter", "objective"):
        assert lesson in first
    assert len(first) <= 2000


@pytest.mark.parametrize(("guard", "is_alarm"), [(1, True), (8, False)])
def test_the_alarm_is_for_a_win_that_is_likely(game, guard, is_alarm):
    areas = {"1A": anns({"knight": guard}, rune="real"), "1B": bobs({"archer": 3}, rune="real")}
    game.start(
        rules={"runes_to_win": 2}, areas=areas, players={"bob": {"fulfilled": "breadbasket"}}
    )
    text = brief(game)
    assert "bob holds 0 to 1 real runes." in text
    assert ("Danger: bob may win this season." in text, "taking 1A" in text) == (is_alarm, is_alarm)


@pytest.mark.parametrize(("food", "is_alarm"), [(8, True), (1, False)])
def test_a_spectators_alarm_allows_for_hunger_too(game, food, is_alarm):
    areas = {"1A": anns({"knight": 2}, rune="real"), "1B": bobs({"archer": 8}, rune="real")}
    players = {"ann": {"dials": {"food": 8}}, "bob": {"dials": {"food": food}}}
    players["bob"]["fulfilled"] = "breadbasket"
    game.start(next_turn=4, rules={"runes_to_win": 2}, areas=areas, players=players)
    assert ("Danger: bob may win this season." in brief(game, "public")) == is_alarm


def test_the_warning_of_hunger_allows_for_blight(game):
    food = {"ann": {"dials": {"food": 3}}}
    army = {"HA": {"units": {"footman": 3}}}
    game.start(next_turn=3, rules={"events": True}, season_card="blight", areas=army, players=food)
    assert "Winter feeds 2 to an area, so units will starve as things stand: 1 in HA." in brief(
        game
    )


def test_a_threat_allows_for_hunger_on_both_sides_and_for_damage(game):
    game.start(
        next_turn=4,
        players={"ann": {"dials": {"food": 1}}, "bob": {"dials": {"food": 7}}},
        areas={
            "HA": {"units": {"footman": 4}, "stronghold": "damaged"},
            "1A": bobs({"archer": 8}),
        },
    )
    assert (
        "Your army in HA can be reached by bob with 7 units, with good odds. "
        "You will have 1 unit and a damaged stronghold there."
    ) in brief(game)


def test_hunger_and_a_cut_dial_come_after_the_runes_and_before_other_news(game):
    game.start(
        next_turn=4,
        players={"ann": {"dials": {"food": 3, "ore": 5}}},
        areas={"HA": {"units": {"footman": 5}}},
    )
    text = brief(game.play(ann={"card": "harvest"}))
    places = [
        text.index(words)
        for words in ("bob holds", "to hunger", "cut your ore dial from 5 to 0", "You played")
    ]
    assert places == sorted(places)


def test_what_does_not_fit_is_counted_and_is_in_the_report(game):
    areas = {f"A{n}": anns(hex=[0, n], city={}) for n in range(1, 17)}
    areas |= {f"B{n}": bobs({"archer": 2}, hex=[1, n]) for n in range(1, 17, 2)}
    text = brief(game.start(areas=areas, players={"bob": {"titles": {"marshal": 1}}}))
    assert (len(text) <= 2000, text.endswith("more points in the full report.\n")) == (True, True)
    assert all(f"Your city in A{n} can be reached" in game.report("ann") for n in range(1, 17))


def test_it_opens_the_report_and_the_mail_and_is_kept_as_issued(road, no_pictures):
    first = brief(road)
    road.play(ann=attack("1B", "HA"))
    done("mail", "send", configure(road).path)
    letter = text_of([each for each in outbox(road) if each["To"].startswith("ann")][-1])
    for text in (letter, road.report("ann")):
        assert brief(road) in text.partition("##")[0]
    assert ("Battle" in letter, "Reference" in letter, "turn 2" in letter) == (True, False, True)
    assert brief(road, "ann", "--turn", "0") == first != brief(road)
    assert pbem("show", road.path, "--brief", "--json").status == 2


def test_a_game_of_format_1_is_briefed_from_its_set_up_on(tmp_path):
    game = Game(unpack("format-1-full", tmp_path) / "running")
    assert "real rune" in brief(game, "ann", "--turn", "3")
    done("run", game.path, "--allow-missing")
    truth = game.view("moderator")["areas"].values()
    race = json.loads(game.file("ann", "report.json").read_bytes())["race"]
    for rival, runner in race.items():
        held = sum(a.get("owner") == rival and a.get("rune") == "real" for a in truth)
        assert runner.get("fewest", 0) <= held <= runner.get("most", 0)
    assert race


@pytest.mark.parametrize(
    ("flags", "said", "unsaid"),
    [
        ([], "highest bidder in the winter of years 2, 4 and 6.", "may put a rune"),
        (["--years=1"], "falls on open ground in the spring and summer of year 1.", "bidder"),
        (["--no-events"], "You win at once", "open ground"),
    ],
)
def test_the_first_report_says_when_the_packs_runes_come(game, no_pages, flags, said, unsaid):
    done("new", game.path, "--player=ann", "--player=bob", *flags)
    briefing = done("show", game.path, "--brief", "--as=ann")
    assert said in briefing
    assert unsaid not in briefing
