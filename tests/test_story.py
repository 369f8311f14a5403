"""The story and the notices name a thing by its kind, whatever else has the same id."""

import pytest

HERO = {"alignment": "good", "strength": 3, "agility": 2, "wisdom": 2, "health": 4}
INFLUENCE = [{"do": "influence", "amount": 1}]


def test_an_amendment_names_each_id_by_its_place(game):
    pack = {
        "heroes": {
            "recruit": HERO | {"name": "Sir Raw"},
            "ambush": HERO | {"name": "Lady Lurk"},
        },
        "seasons": {"harvest": {"name": "Fat Year", "season": "summer", "effects": INFLUENCE}},
    }
    heroes = {name: {"owner": "ann", "area": "HA"} for name in ("recruit", "ambush")}
    game.start(pack=pack, heroes=heroes, next_turn=2)
    patch = """
    rules.events = true
    season_card = "harvest"
    heroes.recruit.damage = 1
    heroes.ambush.routed = true
    players.ann.played = ["harvest"]
    players.ann.tactics = ["ambush"]
    players.ann.standing.lose_first = ["footman"]
    areas.HA = { name = "Stow-on-Sea", stronghold = "intact", development = "training-ground" }
    """
    result = game.amend(patch)
    assert result.status == 0, result.err
    report = game.report("ann").replace("\\", "")
    for line in (
        "Rules, events: was no, now yes.",
        "Season card: was none, now Fat Year.",
        "Sir Raw, damage: was none, now 1.",
        "Lady Lurk, routed: was no, now yes.",
        "ann, played: was none, now Harvest.",
        "ann, tactics: was none, now Ambush.",
        'ann, standing, "lose_first": was none, now "footman".',
        "HA, name: was none, now Stow-on-Sea.",
        "HA, development: was none, now training ground.",
    ):
        assert line in report


def test_a_notice_is_not_told_again_in_the_story(road):
    road.amend("players.ann.influence = 7")
    for _ in ("the reissued report", "and the next"):
        assert road.report("bob").count("The moderator amended the position.") == 1
        road.play()


# At the circle, fate card 5 is 1 damage, and 7 to 10 and 17 to 20 are blank.
@pytest.mark.parametrize(
    ("first_round", "verdict"), [([5, 7], "Sir Shaggy won."), ([7, 5], "The beastman won.")]
)
def test_a_duel_between_namesakes_names_its_winner(game, first_round, verdict):
    game.start(
        next_turn=2,
        pack={
            "heroes": {"beastman": HERO | {"name": "Sir Shaggy"}},
            "quests": {"hunt": {"area": "1B", "foe": "beastman"}},
        },
        heroes={"beastman": {"owner": "ann", "area": "1A"}},
        players={"ann": {"quests": ["hunt"]}},
        decks={"fate": [*first_round, 8, 9, 10, 17, 18, 19]},
    ).play(ann={"hero": [{"name": "beastman", "do": "move", "to": "1B", "then": "quest"}]})
    assert verdict in game.report("bob")


def test_a_reshuffle_is_not_told_as_one_more_card(game, no_pages):
    areas = {"HA": {"units": {"footman": 3}}, "1A": {"owner": "bob", "units": {"warrior": 2}}}
    game.start(areas=areas, discards={"fate": list(range(1, 30))})
    game.play(ann={"card": "conquer", "march": [{"to": "1A", "from": {"HA": "all"}}]})
    report = game.report("ann")
    assert "The fate deck was reshuffled." in report
    assert "It drew one more card." not in report
