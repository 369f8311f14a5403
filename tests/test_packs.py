"""The standard pack, house packs, and the reference made from them."""

import re

import pytest

from pbem.engine.effects import VERB_ACTIONS
from pbem.pack import effects
from pbem.pack.loader import STANDARD, load_pack
from pbem.rules.battle import specials
from tests.support.driving import ROOT, done, pbem

PLAYERS = ["--player=ann", "--player=bob", "--player=cat", "--player=dan"]


@pytest.fixture
def house(tmp_path):
    done("pack", tmp_path / "house")
    return tmp_path / "house"


def edit(file, old, new):
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new, 1), "utf-8")


def test_the_standard_pack_is_complete():
    pack = load_pack(STANDARD)
    counts = {
        "seasons": 35,
        "tactics": 50,
        "heroes": 12,
        "quests": 24,
        "rewards": 25,
        "objectives": 16,
    }
    assert {deck: len(pack.cards(deck)) for deck in counts} == counts
    assert (len(pack.titles), len(pack.cities), len(pack.tiles)) == (3, 7, 9)
    assert len({str(card.effects) for card in pack.tactics.values()}) >= 20
    assert sum(quest.setup for quest in pack.quests.values()) == 9


def test_the_reference_in_the_docs_is_the_packs():
    assert (ROOT / "docs/cards.md").read_text("utf-8") == done("reference"), "run: make docs"


def test_every_verb_does_something_and_is_documented():
    assert specials.VERBS.keys() == effects.IN_BATTLE.keys() | {"tactics"}
    assert VERB_ACTIONS.keys() == effects.IN_THE_REALM.keys() | effects.BOONS.keys()
    documented = re.findall(r"(?m)^\| `([a-z-]+)`", (ROOT / "docs/packs.md").read_text("utf-8"))
    assert effects.VERBS.keys() <= set(documented)


def test_a_house_card_plays_as_its_text_says(house, game):
    (house / "mine.toml").write_text(
        '[tactics.tithe]\nwhen = "order"\neffects = [{ do = "influence", amount = 3, per = "areas" }]'
    )
    assert "gain 3 influence for each area that you have" in done("reference", "--pack", house)
    game.start("--pack", house, players={"ann": {"tactics": ["tithe"]}})
    game.play(ann={"tactic": [{"card": "tithe"}]})
    assert game.view()["players"]["ann"]["influence"] == 3


def test_a_game_keeps_its_pack_when_the_original_changes(house, game):
    edit(house / "factions.toml", "influence = 4", "influence = 9")
    done("new", game.path, "--pack", house, "--player=ann:elves", "--player=bob")
    edit(house / "factions.toml", "influence = 9", "influence = 0")
    assert game.view()["players"]["ann"]["influence"] == 9
    assert b"influence = 9" in game.snapshot()["pack/factions.toml"]


@pytest.mark.parametrize(
    ("file", "old", "new", "told"),
    [
        ("tactics", 'do = "damage"', 'do = "damge"', 'ambush.effects 1.do): There is no effect called "damge". Did you mean "damage"'),
        ("tactics", 'do = "damage"', 'do = "__import__(\'os\')"', "There is no effect called"),
        ("tactics", 'do = "damage"', 'do = "haste"', '"haste" cannot be used here'),
        ("tactics", '"damage", amount = 2', '"damage"', '"damage" needs amount'),
        ("tactics", '"damage", amount = 2', '"damage", amount = 2, per = "areas"', "takes no per"),
        ("tactics", 'unit = "beastman"', 'unit = "knight"', "a unit of another side"),
        ("quests", 'area = "1B"', 'area = "1Z"', '(quests.raiders-in-the-barley.area): No tile has an area "1Z"'),
        ("quests", 'area = "2B"', 'area = "1B"', "Another set-up quest names this tile"),
        ("quests", 'test = "wisdom"\n', "", "a test or a duel"),
        ("seasons", '{ do = "cross-water" }', '{ do = "rally" }', "(Y2)"),
        ("seasons", '{ do = "cross-water" }', '{ do = "lift-token" }', "(Y2)"),
        ("heroes", "spent = true\n", "", "without end"),
        ("map", "hex = [1, 0]", "hex = [5, 5]", "do not touch"),
        ("map", "beastman = 2", "footman = 2", "not a neutral unit"),
        ("factions", '["footman", "footman"', '["archer", "footman"', "not a unit of the humans"),
        ("fate", '"rout 2"', '"rout"', "not a face"),
    ],
)  # fmt: skip
def test_a_bad_pack_is_refused_with_the_file_and_the_key(house, game, file, old, new, told):
    edit(house / f"{file}.toml", old, new)
    result = pbem("new", game.path, "--pack", house, *PLAYERS)
    assert result.status == 1
    assert f"{file}.toml, line " in result.err
    assert told in result.err
    assert not game.path.exists()


def test_too_few_cards_for_the_games_length(house, game):
    told = pbem("new", game.path, "--pack", house, "--years=9", *PLAYERS).err
    assert "seasons.toml" in told
    assert "needs 9 winter cards, and there are 8" in told
    done("new", game.path, "--pack", house, "--years=9", "--no-events", *PLAYERS)


def test_too_few_cards_for_the_players(house, game):
    for _ in range(3):
        edit(house / "quests.toml", "setup = true\n", "")
    assert (
        "need 8 set-up quests, and there are 6"
        in pbem("new", game.path, "--pack", house, *PLAYERS).err
    )
    done("new", game.path, "--pack", house, *PLAYERS[:3])


def test_a_card_in_two_files_is_refused(house, game):
    (house / "more.toml").write_text("[titles.marshal]\neffects = []")
    assert "Another file of the pack" in pbem("new", game.path, "--pack", house, *PLAYERS).err
