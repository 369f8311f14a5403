"""Any id may be used in any deck. What cannot work is refused when the game is set up."""

import pytest

from tests.support.driving import done, pbem
from tests.support.house_packs import play_out, renamed, standard, written

pytestmark = pytest.mark.usefixtures("rough_odds")


@pytest.mark.parametrize(("seed", "level"), [(1, "general"), (2, "random")])
def test_a_game_is_played_with_awkward_ids(game, tmp_path, seed, level):
    house = written(tmp_path / "house", renamed(seed))
    done("reference", "--pack", house)
    seats = ["--player=ann", "--player=bob", "--bot=harvest"]
    done("new", game.path, "--pack", house, *seats, "--years=2", f"--seed={seed}")
    play_out(game, ["ann", "bob"], level)
    done("history", game.path, tmp_path / "site", "--reveal")


def test_a_season_card_and_a_hero_may_be_called_after_order_cards(game):
    pack = standard()
    game.start(
        rules={"events": True, "years": 1},
        season_card="harvest",
        pack={
            "seasons": {
                "harvest": {"season": "spring", "effects": [{"do": "tactics", "amount": 1}]}
            },
            "heroes": {"recruit": next(iter(pack["heroes"].values())) | {"alignment": "good"}},
        },
        heroes={"recruit": {"owner": "ann", "area": "HA"}},
    )
    game.play(ann={"card": "harvest"}, bob={"card": "recruit"})
    assert game.view()["players"]["ann"]["tactics_count"] == 1
    play_out(game)


def duel(game, hero, reward, power):
    """A hero whose own weapon deals 3 meets a giant. Every fate card is a special."""
    specials = dict.fromkeys(["triangle", "circle", "rectangle", "hexagon"], "special")
    scores = {"strength": 1, "agility": 1, "wisdom": 1, "health": 2, "alignment": "good"}
    game.start(
        next_turn=2,
        pack={
            "fate": [{"number": n, "destiny": "red", **specials} for n in range(1, 7)],
            "units": {"giant": {"health": 3}},
            "heroes": {hero: scores | {"effects": [{"do": "weapon", "amount": power[0]}]}},
            "rewards": {reward: {"effects": [{"do": "weapon", "amount": power[1]}]}},
            "quests": {"slay": {"area": "1A", "foe": "giant"}},
        },
        players={"ann": {"quests": ["slay"]}},
        heroes={hero: {"owner": "ann", "area": "HA", "rewards": [reward]}},
    )
    game.play(ann={"hero": [{"name": hero, "to": "1A", "quest": "slay"}]})
    return game.view()["players"]["ann"].get("deeds", {}).get("quests-done", 0)


@pytest.mark.parametrize("reward", ["ability", "none"])
@pytest.mark.parametrize("power", [(3, 1), (1, 3)], ids=["its own", "the reward"])
def test_a_hero_wields_the_better_weapon_whatever_it_is_called(game, reward, power):
    assert duel(game, "jack", reward, power) == 1
    assert game.verdict()["verdict"] == "verified"


def test_a_duel_between_namesakes_is_told_rightly(game):
    assert duel(game, "giant", "stick", (1, 1)) == 0
    assert "The giant won." in game.report("ann")


def test_spaces_round_an_id_do_not_count(game, tmp_path):
    pack = standard()
    pack["units"][" footman "] = pack["units"].pop("footman")
    done("new", game.path, "--pack", written(tmp_path / "house", pack), "--bot=ann", "--bot=bob")
    done("run", game.path)


def copy(table, old, new):
    return lambda pack: pack[table].update({new: pack[table][old]})


def recode(new):
    return lambda pack: pack["tiles"]["2"].update({new: {"hex": [1, 1]}})


def faction_called_neutral(pack):
    pack["factions"]["neutral"] = pack["factions"].pop("orcs")
    for unit in pack["units"].values():
        unit["side"] = unit["side"].replace("orcs", "neutral")


@pytest.mark.parametrize(
    ("change", "told"),
    [
        (copy("units", "giant", "influence"), "does not mean a unit"),
        (copy("units", "giant", "tactics"), "does not mean a unit"),
        (faction_called_neutral, "does not mean a faction"),
        (copy("units", "giant", ""), "cannot be empty"),
        (lambda pack: pack["rewards"].update({"": {}}), "cannot be empty"),
        (recode("1-a"), 'could not tell this code from "1A"'),
        (recode("-"), "needs a letter"),
    ],
    ids=range(7),
)
def test_an_id_that_cannot_work_is_refused_at_its_line(game, tmp_path, change, told):
    change(pack := standard())
    house = written(tmp_path / "house", pack)
    result = pbem("new", game.path, "--pack", house, "--player=ann", "--player=bob")
    assert result.status == 1
    assert any("house.toml, line " in line and told in line for line in result.err.splitlines())
    assert not game.path.exists()
