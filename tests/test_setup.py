"""The players choose their factions and lay the map (S1, S3, S4, Q7)."""

import json
import re
import shutil
import tomllib

import pytest
import tomli_w

from pbem.pack.loader import STANDARD
from tests.support import laws
from tests.support.driving import Game, done, pbem
from tests.support.faults import failing
from tests.support.linking import Door
from tests.support.post import attached, configure, fetch, mail, outbox, quoted, summary, text_of
from tests.support.sweeps import sampled_steps

pytestmark = pytest.mark.usefixtures("no_pictures", "rough_odds")
BAR = {"hex": [0, 0]}, {"hex": [1, 0]}, {"hex": [2, 0], "borders": {"se": "water", "nw": "water"}}


def begin(game, *flags, seed="table"):
    done("new", game.path, "--player=ann", "--player=bob", "--ask=setup", f"--seed={seed}", *flags)
    return game


def asked(game):
    return game.asked()[1]


def choose(game, **setup):
    game.answer(asked(game), setup=setup)
    done("run", game.path)
    return game


def finish(game):
    while game.asked():
        done("run", game.path, "--allow-missing")
    return game


def in_hand(game):
    """The numbers of the tiles that the one who is asked has yet to lay."""
    view = game.view(asked(game))
    named = [
        view["pack"]["quests"][quest]["area"] for quest in view["players"][view["viewer"]]["quests"]
    ]
    return [code[:-1] for code in named if code not in view.get("areas", {})]


def pack_of(folder, lands):
    """Every tile has this shape."""
    shutil.copytree(STANDARD, folder)
    data = tomllib.loads((folder / "map.toml").read_text("utf-8"))
    for tile in data["tiles"]:
        data["tiles"][tile] = {
            tile + letter: land for letter, land in zip("ABC", lands, strict=False)
        }
    (folder / "map.toml").write_text(tomli_w.dumps(data), "utf-8")
    quests = folder / "quests.toml"
    quests.write_text(re.sub(r'"([1-9])D"', r'"\1C"', quests.read_text("utf-8")), "utf-8")
    return folder


@pytest.fixture(scope="module")
def _at_a_tile(tmp_path_factory):
    """The second tile is to be laid."""
    game = begin(Game(tmp_path_factory.mktemp("setup") / "war"))
    return choose(choose(choose(game, faction="orcs"), faction="Elves"), choice=2)


@pytest.fixture
def at_a_tile(_at_a_tile, game):
    return _at_a_tile.copy(game.path)


def test_they_choose_in_the_order_of_the_fate_draw_and_the_game_plays_on(game, no_pages):
    begin(game, "--bot=rex")
    seats, steps = list(game.view()["players"]), []
    assert not list(game.path.glob("turns/*"))
    while game.asked():
        view = game.view(name := asked(game))
        steps.append((view["question"]["step"], name))
        file = game.inbox / "answer.toml"
        file.write_text(done("bot", game.file(name, "report.json"), "--level=random"), "utf-8")
        done("run", game.path)
    people = [name for name in seats if name != "rex"]
    assert steps == [(step, n) for step in ("faction", "tile", "tile", "home") for n in people]
    view = game.view("moderator")
    drawn = [event["card"] for event in view["events"] if event["kind"] == "seated"]
    assert drawn == sorted(drawn)
    laws.tiles_are_laid_by_s3(view)
    laws.homes_are_laid_by_s4(view, by_hand=True)
    assert not any(game.inbox.iterdir())
    done("run", game.path, "--allow-missing")
    assert game.verdict()["verdict"] == "verified"


def test_a_piece_goes_just_where_it_is_put(at_a_tile):
    offer = at_a_tile.view(asked(at_a_tile))["offers"][-1]
    choose(at_a_tile, **offer | {"lay": offer["lay"].lower()})
    areas = at_a_tile.view()["areas"]
    steps = {"e": (1, 0), "se": (0, 1), "sw": (-1, 1), "w": (-1, 0), "nw": (0, -1), "ne": (1, -1)}
    (q, r), (dq, dr) = areas[offer["of"]]["hex"], steps[offer["side"]]
    assert areas[offer["lay"]]["hex"] == [q + dq, r + dr]
    assert f"laid tile {offer['lay'][:-1]}" in at_a_tile.report("public")


def test_silence_takes_a_wish_and_leaves_the_wishes_of_others(game, no_prose):
    seats = ["--player=ann", "--player=bob:undead", "--player=cat:elves", "--bot=rex"]
    done("new", game.path, *seats, "--ask=Setup", "--seed=wishes")
    view = finish(game).view("moderator")
    assert [view["players"][name]["faction"] for name in ("bob", "cat")] == ["undead", "elves"]
    laws.homes_are_laid_by_s4(view)
    assert {event["apart"] for event in view["events"] if event["kind"] == "home-laid"} == {4}


def test_one_who_waives_is_asked_no_more(game, no_prose):
    first = asked(begin(game))
    game.answer(first, setup={"faction": "orcs"}, standing={"waive": ["all"]})
    done("run", game.path)
    while game.asked():
        assert asked(game) != first
        done("run", game.path, "--allow-missing")
    seat = game.view(first)["players"][first]
    assert (seat["faction"], seat["standing"]) == ("orcs", {"waive": ["all"]})
    assert game.verdict()["verdict"] == "verified"


@pytest.fixture(scope="module")
def bars(tmp_path_factory):
    """Each tile is three areas in a row, the last with water to its north-west and south-east."""
    folder = tmp_path_factory.mktemp("bars")
    game = begin(Game(folder / "war"), f"--pack={pack_of(folder / 'pack', BAR)}")
    choose(choose(game, faction="orcs"), faction="elves")
    game.first = in_hand(game)[0]
    return choose(game, lay=f"{game.first}A")


@pytest.mark.parametrize(
    ("side", "of", "rotation", "said"),
    [
        ("se", "A", 0, "water border would lie against another"),
        ("sw", "A", 0, "You lay tile"),
        ("e", "C", 0, "At least 2 of its areas must touch"),
        ("se", "A", 1, "At least 2 of its areas must touch"),
        ("w", "A", 0, "would cover an area"),
        ("se", "B", 3, "You lay tile"),
    ],
)
def test_a_tile_is_held_to_s3(bars, tmp_path, side, of, rotation, said):
    game, name = bars.copy(tmp_path / "war"), asked(bars)
    laying = {"lay": f"{in_hand(game)[0]}A", "side": side, "of": bars.first + of}
    file = game.answer(name, setup=laying | {"rotation": rotation})
    result = pbem("check", file, "--report", game.file(name, "report.json"))
    assert (said in result.out + result.err, result.status) == (True, said != "You lay tile")


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ({"setup": {"faction": "undead"}}, "This question is about where a tile goes."),
        ({"setup": {"choice": 6}}, "The numbered choices end at 5."),
        ({"setup": {"choice": 1, "rotation": 2}}, "Keep just one of them."),
        ({"setup": {"lay": "HA"}}, "a piece that you have to lay"),
        ({"setup": {"rotation": 6}}, "rotation"),
        ({"message": [{"to": "all", "text": "Hello"}]}, "as a letter"),
    ],
)
def test_an_answer_that_cannot_be_meant_is_refused(at_a_tile, answer, said):
    before = at_a_tile.status()["question"]
    at_a_tile.answer(asked(at_a_tile), **answer)
    result = at_a_tile.run()
    assert (result.status, said in result.err) == (1, True)
    assert at_a_tile.status()["question"] == before


def test_a_faction_that_is_asked_for_in_words_is_not_passed_over(game, no_prose):
    name = asked(begin(game))
    game.write(f"{name}.toml", "turn = 1\nquestion = 1\n\nThe undead for me, please\n")
    assert "it may be an order" in game.run().err


def test_a_faction_is_taken_once_and_only_in_the_setup(game, no_prose):
    choose(begin(game), faction="orcs").answer(asked(game), setup={"faction": "orcs"})
    assert "Another player has the orcs." in game.run().err
    finish(game).send("ann", setup={"faction": "undead"})
    assert "The factions are chosen" in game.run().err


def test_with_no_room_the_map_is_laid_again_and_at_last_by_the_program(game, no_prose, monkeypatch):
    monkeypatch.setattr("pbem.rules.setup_choices.HOME_DISTANCES", (40, 30))
    done("new", game.path, "--bot=ann", "--bot=bob", "--ask=setup", "--seed=cramped")
    view = game.view("moderator")
    kinds = [event["kind"] for event in view["events"] if event["kind"] != "seated"]
    assert kinds == (["tile-laid"] * 4 + ["home-laid", "map-lifted"]) * 3
    laws.homes_are_laid_by_s4(view)
    assert game.verdict()["verdict"] == "verified"


def test_homes_lie_three_apart_only_if_four_cannot_be_had(game, no_prose, monkeypatch):
    monkeypatch.setattr("pbem.rules.setup_choices.HOME_DISTANCES", (40, 3))
    done("new", game.path, "--bot=ann", "--bot=bob", "--ask=setup", "--seed=cramped")
    told = [event["apart"] for event in game.view()["events"] if event["kind"] == "home-laid"]
    assert told == [40, 3]


def test_a_home_too_near_another_is_refused(game, no_prose):
    begin(game)
    while game.view()["question"]["step"] != "home":
        done("run", game.path, "--allow-missing")
    first, second = game.view()["players"]
    offers = game.view(first)["offers"]
    done("run", game.path, "--allow-missing")
    view = game.view(second)
    mine = min(view["pack"]["factions"][view["players"][second]["faction"]]["home"])[0]
    causes = set()
    for offer in offers:
        game.answer(second, setup=offer | {"lay": mine + offer["lay"][1:]})
        causes.add(game.run().err)
        if not game.asked():
            break
    assert any("at least 4 steps from every other home realm" in cause for cause in causes)


def test_no_file_shows_a_tile_that_is_still_in_a_rivals_hand(at_a_tile):
    name = asked(at_a_tile)
    tiles, quests = in_hand(at_a_tile), at_a_tile.view(name)["players"][name]["quests"]
    for viewer in {"ann", "bob", "public"} - {name}:
        view = at_a_tile.view(viewer)
        del view["pack"]
        pages = [at_a_tile.file(viewer, n).read_text("utf-8") for n in ("report.md", "report.html")]
        for text in (json.dumps(view), *pages, Door(at_a_tile).get(viewer).text):
            assert not [tile for tile in tiles if re.search(rf"\b{tile}[ABC]\b", text)]
            assert not [quest for quest in quests if quest in text]
    assert f">{tiles[0]}A<" in at_a_tile.file(name, "report.html").read_text("utf-8")


def test_every_command_meets_an_unfinished_setup(at_a_tile, tmp_path):
    game = at_a_tile
    assert game.verdict()["verdict"] == "verified"
    assert "Head of the chain" not in done("verify", game.path)
    done("history", game.path, tmp_path / "site")
    assert "laid tile" in (tmp_path / "site/index.html").read_text("utf-8")
    done("map", game.path, tmp_path / "map.png")
    assert "waits for" in done("show", game.path, "--brief")
    assert "The set-up" in done("show", game.path, "--as", "moderator")
    assert "not over" in pbem("export", game.path, tmp_path / "war.zip").err
    assert "The set-up is not finished." in game.amend("").err
    assert pbem("doctor", game.path).status == 0
    game.file("public", "report.md").write_text("")
    assert game.verdict()["verdict"] == "tampered"


def test_a_rollback_starts_it_again(at_a_tile):
    at_a_tile.answer(asked(at_a_tile), setup={"choice": 2})
    at_a_tile.roll_back(0)
    assert at_a_tile.status()["question"]["number"] == 1
    assert "started the set-up again" in at_a_tile.report("ann")
    assert not any(at_a_tile.inbox.iterdir())


def test_a_newcomer_or_a_bot_takes_over(at_a_tile, no_pages):
    game, name = at_a_tile, asked(at_a_tile)
    key, number = game.view(name)["key"], game.status()["question"]["number"]
    done("seat", game.path, name, "--person", "--reason=a new player")
    game.answer(name, key=key)
    assert (game.run().status, game.status()["question"]["number"]) == (1, number)
    done("seat", game.path, name, "--bot", "--reason=no time")
    assert (asked(game) != name, list(game.inbox.iterdir())) == (True, [])
    assert finish(game).status()["players"][name]["orders"] == "bot"
    assert game.verdict()["verdict"] == "verified"


def test_each_tile_in_hand_is_offered_and_described(at_a_tile):
    name = asked(at_a_tile)
    offered = [offer["lay"][:-1] for offer in at_a_tile.view(name)["offers"]]
    assert sorted(map(offered.count, in_hand(at_a_tile))) == [2, 3]
    done("mail", "send", configure(at_a_tile).path)
    (ours,) = [each for each in outbox(at_a_tile) if name in each["To"]]
    assert "answer%20to%20question%204%20of%20the%20set-up" in text_of(ours)
    for text in (text_of(ours), attached(ours)["orders.toml"].decode()):
        assert all(f"Tile {tile} has {tile}A" in text for tile in in_hand(at_a_tile))


@pytest.mark.parametrize("words", ["2", "Choice 2.", "選項２", "choice = 2", "Faction: elves"])
def test_a_plain_reply_answers_and_the_receipt_says_how_it_was_read(game, words):
    done("mail", "send", configure(begin(game)).path)
    name = asked(game)
    (ours,) = [each for each in outbox(game) if name in each["To"]]
    second = game.view(name)["offers"][1]["faction"]
    page = Door(game).get(name).text
    assert "The set-up waits for your choice." in page
    assert "Defences: " in page
    fetch(game, mail(f"{words}\n\n{quoted(text_of(ours))}"))
    (receipt,) = outbox(game)
    assert re.search(r"read as (`choice = 2`|if it had \[setup\])", text_of(receipt))
    assert "turn 1" not in receipt["Subject"] + text_of(receipt)
    done("run", game.path)
    assert game.view()["players"][name]["faction"] == ("elves" if "elves" in words else second)
    while asked(game) != name:
        done("run", game.path, "--allow-missing")
    fetch(game, mail(f"3\n\n{quoted(text_of(ours))}"))  # to a question that is past
    assert not list(game.inbox.iterdir())
    assert finish(game).verdict()["verdict"] == "verified"


def test_by_mail_all_are_invited_and_then_each_is_asked_in_turn(game, now):
    configure(begin(game), deadline={"every": "3 days", "zone": "UTC"})
    done("tick", game.path)
    first, second = game.view()["players"]
    mails = {to: each for each in outbox(game) for to, _ in summary([each])}
    assert all("you are invited" in text_of(mails[name]) for name in (first, second))
    assert "orders.toml" in attached(mails[first])
    heading = f'turn = 1\nquestion = 1\nkey = "{game.view(first)["key"]}"\n'
    typed = f"{heading}[setup]\nFaction: undead\n\n{quoted(text_of(mails[first]))}"
    assert "orders accepted for the set-up" in fetch(game, mail(typed))
    done("tick", game.path)
    assert game.view()["players"][first]["faction"] == "undead"
    assert [m for m in summary(outbox(game)) if "The set-up" in m[1]] == [
        (second, "The set-up: question 2 is for you")
    ]
    while game.asked():
        now.pass_(hours=13)
        done("tick", game.path)
    assert {(first, "The game begins"), (second, "The game begins")} <= {*summary(outbox(game))}


@pytest.mark.parametrize("is_fatal", [False, True], ids=["disk full", "killed"])
def test_a_failure_at_any_step_of_the_last_answer_leaves_the_old_game_or_the_new(
    game, tmp_path, no_prose, is_fatal
):
    done("new", game.path, "--player=ann", "--bot=rex", "--ask=setup", "--seed=table")
    while game.view()["question"]["step"] != "home":
        done("run", game.path, "--allow-missing")
    game.answer("ann", setup={"choice": 2})
    whole = game.copy(tmp_path / "whole")
    with failing(10**6, is_fatal) as counted:
        done("run", whole.path)
    old, new, outcomes = game.snapshot(), whole.snapshot(), set()
    for number in sampled_steps(counted.steps, is_fatal):
        victim = game.copy(tmp_path / "victim")
        with failing(number, is_fatal) as fault:
            pbem("run", victim.path)
        victim.status()
        outcomes.add(is_new := victim.snapshot() == new)
        assert is_new or victim.snapshot() == old, fault.steps
    assert outcomes == {False, True}


TABLE = """
[players.ann]
faction = "humans"
[players.bob]
faction = "orcs"

[[piece]]
lay = "1A"
[[piece]]
lay = "2b"
side = "w"
of = "1A"
[[piece]]
lay = "HA"
side = "e"
of = "1B"
[[piece]]
lay = "OA"
side = "w"
of = "2A"
rotation = 3

[areas.1A]
city = "CITY"
[areas.1B]
units = { footman = 1 }
"""


def from_table(game, old="", new=""):
    city = list(tomllib.loads((STANDARD / "map.toml").read_text("utf-8"))["cities"])[-1]
    file = game.path.with_name("table.toml")
    file.write_text(TABLE.replace(old, new).replace("CITY", city), "utf-8")
    return pbem("new", game.path, "--scenario", file), city


def test_a_scenario_names_tiles_and_their_places(game, no_prose):
    result, city = from_table(game)
    assert result.status == 0, result.err
    areas = game.view("moderator")["areas"]
    places = {"1A": [0, 0], "1B": [1, 0], "2B": [-1, 0], "2A": [-2, 0], "HA": [2, 0], "OA": [-3, 0]}
    assert {code: areas[code]["hex"] for code in places} == places
    assert (areas["2A"]["units"], areas["2A"]["yields"]) == ({"dragon": 1}, {"ore": 3})
    assert (areas["1B"]["units"], areas["1B"]["owner"]) == ({"footman": 1}, "ann")
    assert [areas[code]["home"] for code in ("HA", "HC", "OB")] == ["ann", "ann", "bob"]
    assert areas["1A"]["name"].lower() == city
    assert game.play().verdict()["verdict"] == "verified"


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('lay = "2b"', 'lay = "2Z"', "line 10"),
        ('lay = "2b"', 'lay = "2A"', "This would cover 1A."),
        ('lay = "2b"', 'lay = "1C"', "This is laid already."),
        ('of = "1A"', 'of = "5A"', "line 12"),
        ('of = "1A"', "", "This does not say where it goes."),
        ("CITY", "atlantis", "line 24"),
    ],
)
def test_a_piece_that_cannot_be_laid_is_named(game, old, new, said):
    result, _ = from_table(game, old, new)
    assert (result.status, said in result.err, game.path.exists()) == (1, True, False), result.err
