"""`pbem run`, `status`, `show` and `demo`."""

import json
import os
import subprocess
import sys

import pytest

from pbem.campaign.storage.folder import Folder
from pbem.campaign.storage.locking import locked
from tests.support.driving import ROOT, Game, done, pbem

TO_1A = [{"to": "1A", "from": {"HA": "all"}}]


def refused(game, *flags):
    before = game.snapshot()
    result = game.run(*flags)
    assert (result.status, result.out) == (1, "")
    assert game.snapshot() == before
    return result.err


def test_a_run_archives_the_orders_byte_for_byte_and_empties_the_inbox(road):
    typed = b"# mine\r\nturn = 1\r\nplayer = 'ann'\r\ncard = 4\r\n"
    road.write("whatever.txt", typed)
    road.write("bob.toml", "turn = 1\ncard = 8")
    said = done("run", road.path)
    assert road.snapshot()["turns/01/orders/ann.toml"] == typed
    assert not any(road.inbox.iterdir())
    assert "turn 1, spring of year 1" in said
    assert "turn 2" in said


def test_every_problem_of_every_player_is_listed(road):
    road.write(
        "ann.toml", 'turn = 7\ncard = "conquer"\n\n[[march]]\nto = "9Z"\nfrom.HA = { fotman = 1 }'
    )
    told = refused(road).splitlines()
    assert "bob has sent no orders" in told[0]
    assert "ann.toml, line 1 (turn): These orders are for turn 7, but turn 1 is next" in told[1]
    assert 'line 5 (march 1.to): There is no area called "9Z"' in told[2]
    assert "line 6" in told[3]
    assert 'Did you mean "footman"?' in told[3]
    assert "--allow-missing" in told[4]


@pytest.mark.parametrize(
    ("orders", "cause"),
    [
        ({"game": "another"}, 'for "another"'),
        ({"key": "guess"}, "not ann's key"),
        ({"card": "surrender"}, "no order card"),
        ({"march": [{"to": "1A"}]}, "who goes"),
        ({"march": [{**TO_1A[0], "parley": 7}]}, "too high"),
        ({"fortify": {"runes": ["HA"]}}, "two areas"),
        ({"recruit": {"dials": ["ore", "ore"]}}, "named twice"),
    ],
)
def test_bad_orders_stop_the_run(road, orders, cause):
    road.send("ann", **orders)
    road.send("bob")
    assert cause in refused(road)


def test_two_files_from_one_player_are_both_named(road):
    road.send("ann")
    road.send("bob")
    road.write("ann (2).toml", 'turn = 1\nplayer = "ann"\ncard = 1')
    for flags in ([], ["--allow-missing"]):
        told = refused(road, *flags)
        assert "ann.toml" in told
        assert "ann (2).toml" in told


def test_copies_and_clutter_do_no_harm(road):
    road.write("copy.toml", road.send("ann").read_bytes())
    road.send("bob")
    for name in (".DS_Store", "Thumbs.db", "ann.toml~"):
        road.write(name, b"\0\1")
    assert road.run().status == 0


def test_a_file_from_nobody_stops_the_run(road):
    road.send("ann")
    road.send("bob")
    road.write("new orders.toml", "turn = 1\ncard = 3")
    assert "whose orders" in refused(road)
    assert road.status()["stray_files"] == ["new orders.toml"]


def test_the_turn_flag_guards_against_running_twice(road):
    road.play()
    assert "next turn is 2, not 1" in refused(road, "--turn", 1, "--allow-missing")


def test_the_steward_plays_for_a_player_whose_orders_are_bad(road):
    road.write("ann.toml", 'turn = 1\ncard = "conquer"\nmarch = 3')
    road.send("bob")
    assert "ann had no valid orders" in done("run", road.path, "--allow-missing")
    view = road.view()
    assert len(view["players"]["ann"]["played"]) == 1
    assert [event for event in view["events"] if event["kind"] == "battle-began"] == []
    assert "could not be used" in road.report("ann")
    assert "could not be used" not in road.report("bob")
    assert str(road.path) not in road.report("ann")
    assert "turns/01/orders/unused/1-ann.toml" in road.snapshot()


def test_an_absent_player_does_not_harvest_the_dials_down(road):
    for _ in range(4):
        done("run", road.path, "--allow-missing")
    assert road.view()["players"]["ann"]["dials"] == {"food": 3, "wood": 2, "ore": 2}


def test_a_finished_game_runs_no_more(game):
    game.start(next_turn=24, areas={"EA": {"rune": "real"}}).play()
    assert "bob won" in refused(game, "--allow-missing")
    assert not game.file("ann", "orders.toml").exists()
    assert game.view()["areas"]["EA"]["rune"] == "real"


def test_last_turns_file_sent_again_is_stale(road):
    old = road.send("ann").read_bytes()
    road.send("bob")
    done("run", road.path)
    road.write("ann.toml", old)
    assert "for turn 1, but turn 2 is next" in refused(road)


def test_orders_that_came_too_early_can_be_sent_again(road):
    early = "turn = 2\ncard = 'conquer'"
    road.write("ann.toml", early)
    done("run", road.path, "--allow-missing")
    road.write("ann.toml", early)
    assert road.status()["players"]["ann"]["orders"] == "in"


def test_a_file_with_the_wrong_key_is_not_quoted_to_the_player_it_names(road):
    road.write(
        "new.toml", "turn = 1\nplayer = 'bob'\nkey = 'anns'\ncard = 1\ntactic.card = 'ambush'"
    )
    done("run", road.path, "--allow-missing")
    assert "not bob's key" in road.report("bob")
    assert "ambush" not in road.report("bob").lower()


@pytest.mark.parametrize("damage", ["", "null", "[1]", '[{"kind": "dance"}]', '[{"kind": "won"}]'])
def test_damaged_events_are_named(road, damage):
    (road.path / "turns/00/events.json").write_text(damage)
    assert "events.json" in pbem("show", road.path, "--as", "moderator").err


def test_a_second_run_at_once_is_refused(road):
    with locked(Folder(road.path)):
        assert "Another pbem command" in refused(road, "--allow-missing")


def test_status_tells_who_is_awaited_and_quotes_nothing(road):
    road.write("ann.toml", 'turn = 1\ncard = "conquer"\n[[march]]\nto = "9Z"\nfrom.HA = "all"')
    assert {name: seat["orders"] for name, seat in road.status()["players"].items()} == {
        "ann": "rejected",
        "bob": "missing",
    }
    said = done("status", road.path) + done("status", road.path, "--json")
    assert "line 4" in said
    assert "9Z" not in said
    assert "conquer" not in said
    road.send("ann")
    road.send("bob")
    assert road.status()["ready"]


def test_show_is_public_unless_asked_and_reaches_old_turns(road):
    road.play(ann={"card": "conquer", "march": TO_1A})
    assert json.loads(done("show", road.path, "--json"))["areas"]["HA"]["rune"] == "hidden"
    assert "units" not in json.loads(done("show", road.path, "--turn", 0, "--json"))["areas"]["1A"]
    assert "every secret" in road.report("moderator")
    assert pbem("show", road.path, "--turn", 2).status == 1
    assert 'Did you mean "ann"?' in pbem("show", road.path, "--as", "anne").err


@pytest.mark.parametrize("command", ["run", "status", "show"])
def test_a_folder_that_is_no_game_is_refused(tmp_path, command):
    assert "pbem new" in pbem(command, tmp_path).err


def test_game_toml_names_where_orders_and_reports_go(road):
    (road.path / "game.toml").write_text(
        'name = "war"\nsend_to = "mod@example.org"\n[players.bob]\nemail = "bob@example.org"',
        "utf-8",
    )
    assert "bob@example.org" in done("run", road.path, "--allow-missing")
    assert "mod@example.org" in road.report("ann")
    assert not any(
        b"bob@example" in raw for name, raw in road.snapshot().items() if "turns" in name
    )


def test_the_demo_plays_to_a_winner_and_shows_the_games_parts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "report.html" in done("demo")
    assert "pbem-demo-2" in done("demo")
    demo = Game(tmp_path / "pbem-demo")
    files = [raw for name, raw in demo.snapshot().items() if name.endswith("events.json")]
    kinds = {event["kind"] for raw in files for event in json.loads(raw)}
    assert {"parleyed", "battle-began", "quest-done", "duel-began", "bids-shown", "won"} <= kinds
    assert not {"unmet", "absent"} & kinds


def test_the_same_seed_gives_the_same_bytes_whatever_the_hash_seed(tmp_path):
    script = """
import sys
from pathlib import Path
from tests.support.whole_games import play_by_files
play_by_files(Path(sys.argv[1]), players=4, years=2)
"""
    games = [Game(tmp_path / hash_seed / "war") for hash_seed in ("1", "2")]
    for game in games:
        env = os.environ | {"PYTHONHASHSEED": game.path.parent.name}
        subprocess.run([sys.executable, "-c", script, game.path], env=env, check=True, cwd=ROOT)
    assert "turns/08/save.toml" in games[0].snapshot()
    assert games[0].snapshot() == games[1].snapshot()
