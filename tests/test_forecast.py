"""The forecast: its branches, its odds, its warnings, and that it agrees with the run."""

import re
from collections import Counter
from dataclasses import replace
from functools import partial
from typing import get_args

import pytest

from pbem.advice.odds import odds_of
from pbem.engine.setup.new_game import reshuffled
from pbem.engine.views import view_of
from pbem.forecast import duel_odds, march_steps
from pbem.forecast.checking import check_orders
from pbem.forecast.imagining import imagined
from pbem.pack.loader import STANDARD, load_pack
from pbem.pack.terms import Measure
from pbem.reading.writing import toml_text
from pbem.rules.events import cards, facts, heroes, orders, war
from pbem.rules.measures import measure
from pbem.text.forecast import foretold
from pbem.text.voice import Voice
from tests.support.whole_games import play, scenario, whole_game

pytestmark = pytest.mark.usefixtures("no_pages")

PACK = load_pack(STANDARD)
GOLD = [card for card, destiny in PACK.destinies.items() if destiny == "gold"]
RED = [card for card, destiny in PACK.destinies.items() if destiny == "red"]
ARMY = {"HA": {"units": {"footman": 3}}, "1A": {"units": {"beastman": 2}}}
ATTACK = {"to": "1A", "from": {"HA": "all"}}
MAREN = {"maren": {"owner": "ann", "area": "1B"}}


def check(position, card="fortify", player="ann", **table):
    text = toml_text({"turn": position.next_turn, "card": card, **table})
    verdict = check_orders(text.encode(), "", view_of(position, player)).as_json()
    assert verdict["ok"], verdict["errors"]
    return verdict


def said(verdict):
    return "\n".join(line for step in verdict["steps"] for line in (step["text"], *step["details"]))


def warned(verdict):
    return [warning["id"] for warning in verdict["warnings"]]


def figure(verdict, key):
    return next(step[key] for step in verdict["steps"] if key in step)


def winter(card, areas=None, bob=5):
    players = {"ann": {"influence": 3}, "bob": {"influence": bob}}
    rules = {"events": True}
    return scenario(next_turn=4, rules=rules, season_card=card, players=players, areas=areas or {})


@pytest.mark.parametrize(("discards", "warnings"), [([], []), (RED, ["comes-to-nothing"])])
def test_a_battle_card_behind_a_parley_is_wasted_only_if_the_parley_cannot_fail(discards, warnings):
    ann = {"influence": 6, "tactics": ["war-cry"]}
    position = scenario(players={"ann": ann}, areas=ARMY, discards={"fate": discards})
    verdict = check(position, "conquer", march=ATTACK | {"parley": 6}, tactic={"card": "war-cry"})
    assert warned(verdict) == warnings


@pytest.mark.parametrize(("to", "warnings"), [("1C", []), ("1A", ["comes-to-nothing"])])
def test_a_second_hero_may_try_the_quest_that_the_first_fails(to, warnings):
    able = {"trained": {"wisdom": 2}, "rewards": ["owl-feather-cap", "loaded-dice"]}
    position = scenario(
        next_turn=2,
        players={"ann": {"quests": ["the-millers-debt"]}},
        heroes={"maren": MAREN["maren"] | able, "wren": MAREN["maren"]},
    )
    tasks = [{"name": n, "to": c, "then": "quest"} for n, c in (("maren", "1C"), ("wren", to))]
    verdict = check(position, "harvest", hero=tasks)
    assert warned(verdict) == warnings
    assert ("fails the quest: Wren" in said(verdict)) == (not warnings)


@pytest.mark.parametrize(("bob", "warnings"), [(5, []), (1, ["comes-to-nothing"])])
def test_an_order_that_works_if_a_rival_can_outbid_is_no_waste(bob, warnings):
    position = winter("the-dragons-price", {"1A": {"owner": "ann", "units": {"footman": 1}}}, bob)
    verdict = check(position, event={"bid": 2}, fortify={"build": "1A"})
    assert warned(verdict) == warnings


def test_a_march_says_how_it_goes_on_another_branch():
    areas = {"HA": {"units": {"footman": 1, "knight": 2}}, "1A": {"units": {"beastman": 1}}}
    position = scenario(areas=areas)
    first = {"to": "1A", "from": {"HA": {"footman": 1}}}
    verdict = check(position, "mobilize", march=[first, {"to": "1B", "from": {"HA": "all"}}])
    assert warned(verdict) == []
    assert "Depending on chance: March 2, to 1B, does not happen" in said(verdict)


def test_a_march_that_goes_ahead_on_every_branch_has_no_condition():
    first = {"to": "1A", "from": {"HA": {"footman": 1}}, "parley": 1}
    second = {"to": "HB", "from": {"HA": {"footman": 1}}}
    position = scenario(
        players={"ann": {"influence": 3}}, areas=ARMY | {"HB": {"hex": [-1, 0], "home": "ann"}}
    )
    step = check(position, "mobilize", march=[first, second])["steps"][-1]
    assert (step["text"], step["details"]) == ("March 2, to HB, goes ahead with a footman.", [])


def test_a_second_parley_says_when_it_cannot_be_fought_out():
    areas = ARMY | {"HB": {"hex": [-1, 0], "units": {"dragon": 1}}}
    marches = [{"to": to, "from": {"HA": {"footman": 1}}, "parley": 1} for to in ("1A", "HB")]
    position = scenario(players={"ann": {"influence": 3}}, areas=areas)
    text = said(check(position, "mobilize", march=marches))
    assert "If the parley of march 1 fails: If this parley fails you retreat" in text


def test_what_needs_the_bid_says_so_and_the_other_branch_is_told():
    position = winter("under-the-ice", {"HA": {"units": {"footman": 8}}})
    position.players["ann"].dials["food"] = 4
    steps = [step["text"] for step in check(position, event={"bid": 3})["steps"]]
    assert steps[0].startswith("You bid")
    assert steps[1] == "If you win the bid: You lose a footman in HA."
    assert steps[2].startswith("If you win the bid: You gain a rune")
    assert steps[3:5] == [
        "If you win the bid: With food for 4, you lose 3 footmen to hunger in HA.",
        "If a rival wins the bid: With food for 4, you lose 4 footmen to hunger in HA.",
    ]


@pytest.mark.parametrize(("paid", "discards"), [(2, []), (6, []), (2, RED)])
def test_the_odds_of_a_parley_add_up_and_are_0_only_if_it_cannot_fail(paid, discards):
    position = scenario(players={"ann": {"influence": 9}}, areas=ARMY, discards={"fate": discards})
    text = said(check(position, "conquer", march=ATTACK | {"parley": paid}))
    *_, gold, grey, red = map(int, re.findall(r"(\d+)% that", text))
    assert gold + grey + red == 100
    assert (red == 0) == ("If it fails" not in text) == bool(discards)


@pytest.mark.parametrize(
    ("count", "told"),
    [
        (9, "You ask for 9 footmen in HB, but it gets only 4 footmen"),
        (0, "A count of 0 is ignored, so HB still gets 4 footmen"),
    ],
)
def test_a_count_of_the_set_up_that_is_not_followed_says_what_is_placed(count, told):
    areas = {"HB": {"hex": [-1, 0], "home": "ann", "units": {"footman": 4}}}
    setup = {"place": {"HB": {"footmen": count}}}
    (warning,) = check(scenario(setup_open=True, areas=areas), "harvest", setup=setup)["warnings"]
    assert told in warning["cause"]


def share(position, table, happened, runs=150):
    """The per cent of real seasons in which something happened."""
    tables = {"ann": {"turn": position.next_turn, **table}}
    seeds = [str(number).encode() for number in range(runs)]
    return (
        100 * sum(happened(play(reshuffled(position, s), s, tables).events) for s in seeds) / runs
    )


def test_the_informed_odds_are_those_of_the_run():
    hits = [card for card, face in PACK.faces["triangle"].items() if face.text != "blank"]
    position = scenario(
        next_turn=2,
        players={"ann": {"tactics": ["flank-march"]}},
        areas=ARMY | {"1A": {"units": {"beastman": 3}}},
        discards={"fate": hits[:12]},
    )
    table = {"card": "conquer", "march": ATTACK, "tactic": {"card": "flank-march"}}
    verdict = check(position, **table)
    informed = figure(verdict, "informed_wins_percent")
    assert informed > figure(verdict, "attacker_wins_percent") + 20
    assert f"With Flank March, and given the fate cards already drawn, you win {informed}%" in said(
        verdict
    )
    won = share(position, table, lambda events: facts(events, war.BattleEnded)[0].winner == "ann")
    assert informed == pytest.approx(won, abs=10)


@pytest.mark.parametrize(
    ("turn", "discards", "gold"),
    [
        (2, GOLD, 0),
        (3, GOLD, 25.3),
        # One red card is left, and the second is one of the other 29.
        (2, [card for card in PACK.destinies if card != RED[0]], 13.8),
    ],
)
def test_a_parley_allows_for_the_discards_until_they_are_shuffled_in(turn, discards, gold):
    players, piles = {"ann": {"influence": 2}}, {"fate": discards}
    position = scenario(next_turn=turn, players=players, areas=ARMY, discards=piles)
    verdict = check(position, "conquer", march=ATTACK | {"parley": 2})
    assert figure(verdict, "parley_percent")["gold"] == 25.3
    assert figure(verdict, "informed_parley_percent")["gold"] == gold


def test_the_odds_of_a_duel_are_those_of_the_run():
    armed = MAREN["maren"] | {"rewards": ["greatsword"], "damage": 1}
    position = scenario(
        next_turn=2, heroes={"maren": armed, "wren": {"owner": "bob", "area": "1C"}}
    )
    table = {"card": "harvest", "hero": {"name": "maren", "to": "1C", "target": "wren"}}
    won = share(
        position, table, lambda events: facts(events, heroes.DuelEnded)[0].winner == "maren"
    )
    assert figure(check(position, **table), "duel_wins_percent") == pytest.approx(won, abs=10)


@pytest.mark.parametrize(
    ("standing", "told"),
    [
        ({"hide_real": "1C"}, ["will lie outside your realm, in 1C"]),
        ({"hide_real": "HA"}, []),
        ({"hide_real": "1A"}, []),  # the march takes it
    ],
)
def test_a_rune_that_will_not_count_is_a_warning(standing, told):
    position = winter("the-pedlars-relic", {"HA": {"units": {"footman": 1}}})
    verdict = check(position, "conquer", event={"bid": 2}, standing=standing, march=ATTACK)
    assert len(verdict["warnings"]) == len(told)
    assert all(words in w["cause"] for words, w in zip(told, verdict["warnings"], strict=True))


@pytest.mark.parametrize(
    ("home", "other", "warnings"),
    [
        (3, 1, []),
        (1, 1, ["setup-surplus"]),
        (3, 3, ["setup-shortfall"]),
        (4, 1, ["comes-to-nothing"]),
    ],
)
def test_counts_of_the_set_up_that_cannot_be_met_are_a_warning(home, other, warnings):
    areas = {"HB": {"hex": [-1, 0], "home": "ann", "units": {"footman": 4}}}
    place = {"HA": {"footman": home}, "HB": {"footman": other}}
    verdict = check(scenario(setup_open=True, areas=areas), "harvest", setup={"place": place})
    assert sorted(set(warned(verdict))) == warnings


@pytest.mark.parametrize(("player", "gains"), [("ann", False), ("bob", True)])
def test_an_event_counts_the_rewards_that_are_face_down(player, gains):
    laden = {"owner": "bob", "area": "EA", "rewards": ["greatsword", "grey-mare"]}
    position = scenario(
        next_turn=2,
        rules={"events": True},
        season_card="market-season",
        heroes={"maren": MAREN["maren"] | {"rewards": ["mail-shirt"]}, "wren": laden},
    )
    event = replace(PACK.seasons["market-season"], most="rewards")
    position.pack = replace(PACK, seasons={**PACK.seasons, "market-season": event})
    assert ("You gain 1 influence" in said(check(position, player=player))) == gains


def test_every_measure_is_imagined_as_it_is():
    for season in whole_game(3, "measures"):
        position = imagined(view_of(season.before, "ann"))
        for player in position.players:
            for what in get_args(get_args(Measure)[0]):
                assert measure(position, player, what) == measure(season.before, player, what)


def until_chance(events, name):
    """The events before a fate card, a lost bid, or a face-down card that may take effect."""
    for event in events:
        fact = event.fact
        if isinstance(fact, cards.BidsShown) and fact.winner != name:
            return
        if isinstance(fact, heroes.PowerUsed) and fact.player != name and fact.reward:
            return
        if event.is_public or name in event.audience:
            yield event
        if isinstance(fact, war.BattleBegan | war.Parleyed | heroes.DuelBegan | heroes.QuestTested):
            return
        if isinstance(fact, heroes.RewardsTaken):
            return


def second_marches(table):
    return table.get("second-card", {}).get("march", [])


def idle(position, name):
    left = [c for c in ("fortify", "conquer", "mobilize") if c not in position.players[name].played]
    return {"turn": position.next_turn, "card": [*left, "strategize"][0]}


def test_every_open_outcome_is_foretold_when_rivals_do_nothing(monkeypatch):
    # The odds that are only shown take most of the time, and are not compared here.
    monkeypatch.setattr(march_steps, "odds_of", partial(odds_of, battles=1))
    monkeypatch.setattr(duel_odds, "BATTLES", 1)
    compared = Counter()
    for season in (season for number in range(2) for season in whole_game(2, f"forecast {number}")):
        for name, table in season.tables.items():
            before = reshuffled(season.before, season.seed)
            rivals = [rival for rival in before.in_play if rival != name]
            for rival in rivals:
                before.players[rival].standing = type(before.players[rival].standing)()
                before.players[rival].objective = ""
            for order in [*table.get("march", []), *table["tactic"], *second_marches(table)]:
                order.get("if", {}).pop("revealed", None)  # a forecast has the rival play that
            tables = {rival: idle(before, rival) for rival in rivals} | {name: table}
            events = play(before, season.seed, tables).events
            is_second = bool(facts(events, orders.SecondCardPlayed))
            steps = check(before, **table | {"player": name})["steps"]
            marches = {
                step["march"]: step
                for step in steps
                if "march" in step and ("under" in step) == is_second
            }
            texts = iter(step["text"] for step in steps)
            voice = Voice(view_of(before, name))
            for event in until_chance(events, name):
                if isinstance(fact := event.fact, orders.MarchTried):
                    step = marches[fact.number]
                    assert (step["happens"], step["units"]) == (not fact.bar, fact.units)
                elif isinstance(fact, orders.MarchPassedOver | orders.ConditionFailed):
                    assert not marches[fact.number]["happens"]
                elif text := foretold(fact, voice, event.cause):
                    assert any(step.endswith(text) for step in texts), (text, steps)
                else:
                    continue
                compared[type(fact)] += 1
    assert len(compared) > 18
    assert compared.total() > 250


def test_a_hero_who_stops_at_a_quest_and_tries_nothing_is_warned_of():
    position = scenario(
        next_turn=2, players={"ann": {"quests": ["the-millers-debt"]}}, heroes=MAREN
    )
    order = {"name": "maren", "to": "1C"}
    assert warned(check(position, "harvest", hero=[order])) == ["quest-untried"]
    assert warned(check(position, "harvest", hero=[order | {"then": "quest"}])) == []
    assert warned(check(position, "harvest", hero=[order | {"to": "1A"}])) == []


def test_acquire_power_that_gains_nothing_is_warned_of():
    poor, rich = ({"ann": {"dials": dict.fromkeys(("food", "wood", "ore"), n)}} for n in (0, 8))
    assert warned(check(scenario(players=poor), "acquire-power")) == ["no-power-gained"]
    assert warned(check(scenario(players=rich), "acquire-power")) == []


def test_what_no_order_asked_for_is_told_with_its_cause():
    told = said(check(scenario(next_turn=3), "recruit", recruit={"dials": ["ore"]}))
    assert "As in every autumn: You gain" in told
    assert "You leave a dial unpicked" in told
    assert "From the season's card, Bitter Cold: Your" in said(check(winter("bitter-cold")))


def test_a_long_shot_does_not_silence_the_warning_of_a_stray_rune():
    """Only a win over the dragons would bring its area into the realm."""
    areas = {"HA": {"units": {"footman": 4}, "rune": "real"}, "1A": {"units": {"dragon": 2}}}
    position = winter("under-the-ice", areas, bob=0)
    table = {"event": {"bid": 1}, "standing": {"hide_real": ["1A"]}}
    verdict = check(position, "conquer", march=ATTACK | {"parley": 1}, **table)
    assert "rune-outside-realm" in warned(verdict)


def test_a_long_shot_does_not_silence_the_warning_of_a_blocked_march():
    areas = {"HA": {"units": {"footman": 3, "knight": 1}}, "1A": {"units": {"giant": 4}}}
    areas["1B"] = {"owner": "ann", "units": {"footman": 1}}
    marches = [ATTACK | {"from": {"HA": {"footman": 3}}}, {"to": "1B", "from": {"HA": "all"}}]
    verdict = check(scenario(areas=areas), "mobilize", march=marches)
    assert warned(verdict) == ["but-for-luck"]


@pytest.mark.parametrize(("played", "warnings"), [([], []), (["harvest"], ["comes-to-nothing"])])
def test_strategize_with_no_march_is_wasted_unless_it_draws_cards(played, warnings):
    ann = {"played": played, "dials": {"food": 8, "wood": 8, "ore": 8}}
    assert warned(check(scenario(next_turn=2, players={"ann": ann}), "strategize")) == warnings


@pytest.mark.parametrize(("footmen", "is_told"), [(3, False), (4, True)])
def test_an_attack_with_more_than_can_stay_says_so(footmen, is_told):
    areas = {
        "HA": {"units": {"bowman": 5}},
        "1A": {"owner": "ann", "units": {"footman": footmen}},
        "1B": {"units": {"beastman": 1}},
    }
    march = {"to": "1B", "from": {"HA": "all", "1A": "all"}}
    told = said(check(scenario(areas=areas), "conquer", march=march))
    assert ("more than 8 units left, the rest retreat" in told) == is_told


@pytest.mark.parametrize(("hex_", "is_told"), [([1, 1], True), ([-1, 0], False)])
def test_a_second_march_is_told_of_those_whom_the_first_drives_off(hex_, is_told):
    """2A is next to 1A, and the only refuge from it; or else it lies behind HA."""
    areas = {
        "HA": {"units": {"footman": 6}},
        "1A": {"units": {"beastman": 1}},
        "1B": {"owner": "bob", "units": {"archer": 1}},
        "2A": {"hex": hex_},
    }
    first = {"to": "1A", "from": {"HA": {"footman": 4}}, "parley": 1}
    position = scenario(areas=areas, players={"ann": {"influence": 1}})
    told = said(check(position, "mobilize", march=[first, {"to": "2A", "from": {"HA": "all"}}]))
    assert ("may retreat to 2A" in told) == is_told


@pytest.mark.parametrize(("turn", "going", "lost"), [(3, 3, 2), (3, 1, 0), (2, 3, 0)])
def test_autumns_orders_say_what_they_leave_to_starve(turn, going, lost):
    """Ann has food for 3."""
    areas = {"HA": {"units": {"footman": 3}}, "1A": {"owner": "ann", "units": {"bowman": 2}}}
    march = {"to": "1A", "from": {"HA": {"footman": going}}}
    verdict = check(scenario(next_turn=turn, areas=areas), "strategize", march=march)
    assert re.findall(r"to starve: (\d) in 1A", said(verdict)) == ([str(lost)] if lost else [])
    assert warned(verdict) == (["marches-into-hunger"] if lost else [])


def test_hunger_that_a_march_only_shifts_is_no_warning():
    areas = {"HA": {"units": {"footman": 8}}}
    march = {"to": "1A", "from": {"HA": {"footman": 4}}}
    verdict = check(scenario(next_turn=3, areas=areas), "strategize", march=march)
    assert "to starve: 1 in HA and 1 in 1A" in said(verdict)
    assert warned(verdict) == []


@pytest.mark.parametrize(("footmen", "is_told"), [(3, False), (8, True)])
def test_an_autumn_attack_is_told_of_the_food_but_of_no_count_that_rests_on_chance(
    footmen, is_told
):
    areas = {"HA": {"units": {"footman": footmen}}, "1A": {"units": {"beastman": 1}}}
    told = said(check(scenario(next_turn=3, areas=areas), "conquer", march=ATTACK))
    assert ("will feed only 3 of those" in told) == is_told
    assert "to starve" not in told


def test_a_bids_prize_is_told_whole():
    position = scenario(
        next_turn=4,
        rules={"events": True},
        season_card="the-scholars-conclave",
        players={"ann": {"influence": 3}},
        heroes=MAREN,
    )
    told = said(check(position, event={"bid": 1}))
    assert re.search("Maren.* gains 1 reward", told)
    assert "You draw 1 tactics card" in told
