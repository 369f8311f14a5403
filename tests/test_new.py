"""`pbem new`, from players and from scenarios."""

import pytest

from pbem import __version__
from tests.support.driving import Game, done, pbem


def test_version():
    assert done("--version") == f"pbem {__version__}\n"


def test_a_new_game_has_a_folder_for_each_viewer_and_says_what_to_do(game):
    said = done("new", game.path, "--player", "ann", "--player", "bob:Elves")
    files = set(game.snapshot())
    reports = {"report.md", "report.html", "report.json", "map.svg"}
    assert {f"turns/00/reports/ann/{name}" for name in reports | {"orders.toml"}} <= files
    assert {name for name in files if "/public/" in name} == {
        f"turns/00/reports/public/{name}" for name in reports
    }
    assert {"game.toml", "pack/units.toml", "turns/00/save.toml"} <= files
    assert game.view()["players"]["bob"]["faction"] == "elves"
    assert "pbem run" in said


def test_the_earlier_seat_gets_a_contested_faction(game):
    done("new", game.path, "--player", "ann:orcs,elves", "--player", "bob:orcs,elves")
    assert [seat["faction"] for seat in game.view()["players"].values()] == ["orcs", "elves"]


def test_games_without_a_seed_differ(tmp_path):
    games = [Game(tmp_path / name) for name in "ab"]
    for game in games:
        done("new", game.path, "--player", "ann", "--player", "bob")
    assert games[0].view("moderator")["decks"] != games[1].view("moderator")["decks"]
    assert games[0].view("ann")["key"] != games[1].view("ann")["key"]


@pytest.mark.parametrize(
    ("players", "cause"),
    [
        (["ann"], "2 to 4 players"),
        (["a", "b", "c", "d", "e"], "2 to 4 players"),
        (["ann", "Ann"], "Two players"),
        (["ann", "Public"], "reserved"),
        (["ann", "nul"], "reserved"),
        (["ann", "../bob"], "cannot be a player's name"),
        (["ann", ""], "cannot be a player's name"),
        (["ann", "b" * 25], "too long"),
        (["ann", "bob:elvs"], 'Did you mean "elves"?'),
    ],
)
def test_bad_players_are_refused(game, players, cause):
    result = pbem("new", game.path, *(f"--player={player}" for player in players))
    assert (result.status, result.out) == (1, "")
    assert cause in result.err
    assert not any(game.path.parent.iterdir())


def test_players_and_a_scenario_are_wrong_usage(game):
    assert pbem("new", game.path).status == 2
    assert pbem("new", game.path, "--player", "ann", "--scenario", "x.toml").status == 2


def test_a_game_is_never_written_over(road):
    before = road.snapshot()
    assert "already exists" in pbem("new", road.path, "--player", "a", "--player", "b").err
    assert road.snapshot() == before


def test_names_in_any_script_play(game):
    done("new", game.path, "--player", "小明", "--player", "Mary O'Neil")
    for player in ("小明", "Mary O'Neil"):
        game.write(f"{player}.toml", game.file(player, "orders.toml").read_bytes())
    assert game.run().status == 0


@pytest.mark.parametrize(
    ("changes", "told"),
    [
        ({"areas": {"1A": {"units": {"fotman": 1}}}}, 'Did you mean "footman"?'),
        ({"areas": {"1A": {"units": {"footman": 9}}}}, "8 units at most"),
        ({"areas": {"1A": {"units": {"footman": 1, "archer": 1}}}}, "one faction's units"),
        ({"areas": {"1A": {"units": {"berserker": 1}}}}, "Nobody plays the orcs"),
        ({"areas": {"1A": {"units": {"dragon": 5}}}}, "5 of the 4 dragon pieces"),
        ({"areas": {"1A": {"owner": "ann"}}}, "this area is nobody's"),
        ({"areas": {"1A": {"owner": "zed"}}}, 'no player called "zed"'),
        ({"areas": {"1A": {"stronghold": "intact"}}}, "Nobody owns"),
        ({"areas": {"1A": {"hex": [0, 0]}}}, "HA lies here too"),
        ({"areas": {"1A": {"hex": [0]}}}, "areas.1A.hex"),
        ({"areas": {"9Z": {"hex": [9, 9]}}}, "not connected"),
        ({"areas": {"HA": {"rune": "hidden"}}}, '"real" or "decoy"'),
        ({"areas": {"HA": {"stronghold": "intact", "city": {"influence": 1}}}}, "(A5)"),
        ({"players": {"bob": {"faction": "humans"}}}, "Two players have the humans"),
        ({"players": {"bob": {"dials": {"food": 9}}}}, "stops at 8"),
        ({"decks": {"fate": [1, 1]}}, "listed twice"),
        ({"decks": {"fate": [31]}}, "no fate card 31"),
        ({"players": {"ann": {"out": True}, "bob": {"out": True}}}, "Fewer than two"),
        ({"setup_open": True, "players": {"ann": {"other_hero": "varrick"}}}, "(H8)"),
        ({"players": {"ann": {"tactics": ["turncoat", "turncoat"]}}}, "than the pack has"),
        ({"players": {"ann": {"quests": ["the-hollow-oak"]}}}, "not on this map"),
        ({"heroes": {"wren": {"owner": "ann", "area": "HA", "damage": 4}}}, "fatal"),
        ({"next_turn": 25}, "ends with turn 24"),
        ({"pack": {"factions": {"humans": {"tracks": {"food": ["footman"]}}}}}, "8 spaces"),
        ({"arees": {}}, 'Did you mean "areas"?'),
    ],
)
def test_a_bad_scenario_is_refused_with_its_line(game, changes, told):
    result = game.try_start(**changes)
    assert result.status == 1
    assert told in result.err
    assert "war-scenario.toml, line " in result.err
    assert not game.path.exists()


def test_a_scenario_gets_nothing_that_it_does_not_list(game):
    view = game.start().view("moderator")
    assert view["areas"]["HA"] == {"hex": [0, 0], "home": "ann", "owner": "ann"}
    assert view["players"]["ann"].keys() == {"faction", "dials", "tactics_count"}


def test_a_save_serves_as_a_scenario(road, tmp_path):
    road.play(ann={"card": "harvest"})
    copy = Game(tmp_path / "copy")
    done("new", copy.path, "--scenario", road.path / "turns/01/save.toml")
    for part in ("players", "areas", "decks", "next_turn"):
        assert copy.view("moderator")[part] == road.view("moderator")[part]


def test_a_game_plays_by_its_own_copy_of_the_pack(road):
    units = road.path / "pack" / "units.toml"
    units.write_text(units.read_text("utf-8").replace("fast = true", ""), "utf-8")
    road.play(ann={"card": "conquer", "march": [{"to": "1A", "from": {"HA": "all"}}]})
    assert "fast" not in road.view()["pack"]["units"]["knight"]
