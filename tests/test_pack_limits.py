"""Whatever loads can be played to the end. The rest is refused at `new`, naming the file."""

import pytest

from tests.support.driving import pbem
from tests.support.house_packs import play_out, standard, written

pytestmark = pytest.mark.usefixtures("rough_odds")

HERO = {"alignment": "neutral", "strength": 9, "agility": 9, "wisdom": 9, "health": 9}
GIFT = [{"do": "influence", "amount": 20, "per": "influence"}]
DEEDS = ["battles-won", "wilds-beaten", "units-slain", "quests-done", "duels-won"]
LAST_SEASONS = {"rules": {"years": 1}, "next_turn": 2}


def new(game, pack, *seats):
    house = written(game.path.with_name("house"), pack)
    seats = ["--player=ann", "--bot=bob", *seats]
    return pbem("new", game.path, "--pack", house, *seats, "--years=1", "--seed=limits")


def many(count, card, stem="card"):
    return {f"{stem}-{number}": card for number in range(count)}


def test_decks_of_more_than_500_cards(game):
    pack = standard()
    pack["heroes"] |= many(503, HERO)
    pack["seasons"] |= many(503, {"season": "winter", "effects": GIFT})
    pack["quests"] |= many(503, {"area": "1A", "test": "wisdom"})
    pack["objectives"] |= many(503, {"alignment": "good", "needs": {"areas": 999}})
    pack["tactics"] |= many(30, {"when": "order", "copies": 20, "effects": GIFT})
    pack["rewards"] |= many(30, {"copies": 20})
    assert new(game, pack).status == 0
    play_out(game)


def test_a_save_of_more_than_a_megabyte(game):
    pack = standard()
    pack["rewards"] |= many(250, {"copies": 20}, stem="龍" * 75)
    assert new(game, pack).status == 0
    assert (game.path / "turns/00/save.toml").stat().st_size > 1_000_000
    play_out(game)


def test_deeds_stop_at_the_largest_count(game):
    game.start(
        **LAST_SEASONS,
        pack={
            "heroes": many(2, HERO | {"effects": [{"do": "first-strike", "amount": 1}]})
            | {"frail": HERO | {"health": 1}},
            "quests": {"easy": {"area": "1B", "test": "wisdom"}},
        },
        players={"ann": {"deeds": dict.fromkeys(DEEDS, 999), "quests": ["easy"]}},
        areas={
            "HA": {"units": {"knight": 4}},
            "1A": {"units": {"archer": 1}},
            "1B": {"units": {"footman": 8}},
            "1C": {"units": {"beastman": 1}},
        },
        heroes={
            "card-0": {"owner": "ann", "area": "1B"},
            "card-1": {"owner": "ann", "area": "EA"},
            "frail": {"owner": "bob", "area": "EA"},
        },
    )
    heroes = [
        {"name": "card-0", "to": "1B", "quest": "easy"},
        {"name": "card-1", "to": "EA", "target": "frail"},
    ]
    game.play(
        ann={"card": "conquer", "hero": heroes, "march": [{"to": "1A", "from": {"HA": "all"}}]}
    )
    game.play(ann={"card": "mobilize", "march": [{"to": "1C", "from": {"1B": "all"}}]})
    after = game.view()
    assert [after["areas"][code]["owner"] for code in ("1A", "1C")] == ["ann", "ann"]
    assert ("frail" in after["heroes"], after["discards"]["quests"]) == (False, ["easy"])
    assert after["players"]["ann"]["deeds"] == dict.fromkeys(DEEDS, 999)
    play_out(game)


def test_a_hero_picks_up_more_than_a_thousand_rewards(game):
    rewards = [name for name in many(60, {}) for _ in range(20)]
    game.start(
        **LAST_SEASONS,
        pack={"heroes": {"jack": HERO}, "rewards": many(60, {"copies": 20})},
        heroes={"jack": {"owner": "ann", "area": "HA", "rewards": rewards[:400]}},
        areas={"1A": {"rewards": rewards[400:]}},
    )
    game.play(ann={"hero": [{"name": "jack", "to": "1A"}]})
    assert game.view()["heroes"]["jack"]["rewards_count"] == 1200
    play_out(game)


@pytest.mark.parametrize("level", ["general", "random"])
def test_every_number_at_its_largest(game, level):
    pack = standard()
    most = dict.fromkeys(["food", "wood", "ore"], 999)
    for faction in pack["factions"].values():
        faction["influence"] = 999
        for land in faction["home"].values():
            land["yields"] = most
    for city in pack["cities"].values():
        city |= {"influence": 999, "tactics": 999, "quests": 999, "units": {"giant": 999}}
    boons = [{"do": verb, "amount": 20} for verb in ("luck", "diplomacy", "haste", "stride")]
    for card in [*pack["seasons"].values(), *pack["titles"].values()]:
        card["effects"] = boons * 2
    for unit in pack["units"].values():
        unit |= {"pieces": 999, "health": 20}
    pack["fate"] = pack["fate"][:6]
    assert new(game, pack).status == 0
    play_out(game, level=level)


def test_a_title_at_the_highest_price_and_a_city_with_the_richest_offers(game):
    title = next(iter(standard()["titles"]))
    city = {"influence": 999, "tactics": 999, "quests": 999, "units": {"giant": 999}}
    game.start(
        **LAST_SEASONS,
        players={"ann": {"influence": 999}, "bob": {"influence": 999, "titles": {title: 999}}},
        areas={"HA": {"city": city}},
    )
    game.play(ann={"card": "rally-support"}, bob={"card": "acquire-power"})
    assert game.view()["players"]["ann"]["influence"] == 999
    play_out(game)


def cities(count, stem):
    return {
        f"{stem}{n}": {"hex": [n % 30, 1 + n // 30], "city": {"influence": 1}, "home": "ann"}
        for n in range(count)
    }


def test_orders_can_name_every_city_of_the_largest_map(game):
    played = ["strategize", "mobilize", "conquer", "harvest", "recruit", "acquire-power", "fortify"]
    players = {"ann": {"played": played}}
    game.start(rules={"years": 1}, next_turn=4, areas=cities(990, "x" * 17), players=players)
    assert game.file("ann", "orders.toml").stat().st_size < 100_000
    play_out(game)


def test_a_map_that_orders_could_not_name_is_refused(game):
    result = game.try_start(areas=cities(500, "龍" * 75))
    assert result.status == 1
    assert "war-scenario.toml, line " in result.err
    assert "the limit is 20,000" in result.err


def too_heavy(pack):
    pack["rewards"] |= many(900, {"copies": 20}, stem="龍" * 75)


def too_few_dragons(pack):
    pack["tiles"]["1"]["1D"]["units"] = {"dragon": 8}


def too_few_neutral_heroes(pack):
    """The good faction's two might both be neutral, and leave the neutral one none."""
    pack["factions"]["orcs"]["alignment"] = "neutral"
    pack["objectives"]["calm"] = {"alignment": "neutral", "needs": {"areas": 7}}
    sided = {name: h for name, h in pack["heroes"].items() if h["alignment"] != "neutral"}
    pack["heroes"] = sided | many(2, HERO)


@pytest.mark.parametrize(
    ("change", "told"),
    [
        (too_heavy, "the limit is 3,000,000"),
        (too_few_dragons, "of this unit (A4)"),
        (too_few_neutral_heroes, "need 2 neutral heroes"),
        (lambda pack: pack["heroes"].update(many(1000, HERO)), "1000 at most"),
        (lambda pack: pack["heroes"].update({"x" * 81: HERO}), "the limit is 80"),
        (lambda pack: pack.update(fate=pack["fate"][:1]), "6 or more cards"),
    ],
    ids=range(6),
)
def test_a_pack_that_could_not_be_played_is_refused(game, change, told):
    change(pack := standard())
    result = new(game, pack)
    assert result.status == 1
    assert any("house.toml" in line and told in line for line in result.err.splitlines())
    assert not game.path.exists()
