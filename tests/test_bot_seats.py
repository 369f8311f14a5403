"""Which bot takes a seat; and the strategist in a campaign, in an audit and as an adviser."""

import tomllib
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from pbem.campaign.bot_seats import think_ahead
from pbem.search import strategist
from tests.support.driving import as_typed, done
from tests.support.linking import Door

pytestmark = pytest.mark.usefixtures("no_pictures", "no_pages", "rough_odds")
STRATEGISTS = "--bot-level=strategist"
UNCHECKED = "with no check that it chose them"
FRONT = {
    "1C": {"owner": "ann", "units": {"footman": 2}, "rune": "decoy"},
    "1D": {"owner": "bob", "units": {"archer": 1}, "rune": "real"},
    "HA": {"units": {"footman": 1}, "rune": "real"},
    "EA": {"units": {"archer": 2}, "rune": "decoy"},
}
ATTACK = {"card": "conquer", "march": [{"to": "1D", "from": {"1C": "all"}}]}


def against_bob(game, *flags, **scenario):
    game.start(STRATEGISTS, *flags, areas=FRONT, **scenario)
    done("seat", game.path, "bob", "--bot", "--reason=gone")
    return game


def with_adviser(game):
    game.edit("game.toml", "# [web]", "[web]\nadviser = true")
    return game


def notes(game, *flags):
    return done("verify", game.path, *flags)


def test_a_new_game_has_strategists_unless_it_is_told_otherwise(game, tmp_path):
    assert "a bot (strategist)" in as_typed("new", game.path, "--player=ann", "--bot=rex").out
    assert game.status()["bot_level"] == "strategist"
    done("new", tmp_path / "easy", "--player=ann", "--bot=rex", "--bot-level=steward")
    assert "bot (steward)" in done("status", tmp_path / "easy")


def test_a_strategist_knows_and_orders_just_what_its_report_gives(game, searches):
    game.start(STRATEGISTS, areas=FRONT).play(ann={"fortify": {"runes": ["HA", "1C"]}})
    report = game.file("bob", "report.json")
    advised = tomllib.loads(done("bot", report, "--level=strategist"))
    game.send("ann", "harvest")
    game.send("bob", "harvest", resign=True)
    done("run", game.path)

    text = (game.path / "turns/02/orders/bots/bob.toml").read_text("utf-8")
    assert advised.pop("key") not in text
    assert tomllib.loads(text) | {"game": "war"} == advised
    told, seated = searches
    assert seated.tokens == told.tokens != []
    assert seated.events == told.events != []


def test_a_strategist_answers_at_once_and_no_search_is_made_twice(game, searches):
    auction = {"next_turn": 4, "season_card": "the-pedlars-relic", "rules": {"events": True}}
    against_bob(game, "--ask=all", **auction)
    game.send("ann", **ATTACK)
    think_ahead(game.path)
    assert len(searches) == 1
    done("run", game.path)
    while asked := game.asked():
        assert asked[1:] == ("ann",)
        assert game.view("ann")["tokens"]
        done("run", game.path, "--allow-missing")

    numbers = [view.occasion.get("question", 0) for view in searches]
    assert numbers == sorted(set(numbers))
    assert all(view.tokens for view in searches)
    answers = (game.path / "turns/04/orders/bots").glob("question-*/bob.toml")
    assert {file.parent.name for file in answers} == {f"question-{n}" for n in numbers[1:]} != set()

    searches.clear()
    assert UNCHECKED in notes(game)
    assert not searches
    thorough = notes(game, "--strategists")
    assert searches
    assert UNCHECKED not in thorough
    assert "A bot's orders" not in thorough


def test_a_strategists_answer_takes_effect_and_is_replayed_as_stored(game, searches, monkeypatch):
    def swayed(view, _playouts):
        return {"standing": {"autumn": "tactics"}} if view.question else {"card": "rally-support"}

    against_bob(game, "--ask=battle").send("ann", **ATTACK)
    with monkeypatch.context() as other_version:
        other_version.setattr(strategist, "strategist_orders", swayed)
        done("run", game.path)
        while game.asked():
            done("run", game.path, "--allow-missing")
    assert game.view("moderator")["players"]["bob"]["standing"] == {"autumn": "tactics"}
    assert "A bot's orders are not those" not in notes(game)
    assert "A bot's orders are not those" in notes(game, "--strategists")


def test_the_adviser_is_for_players_and_only_if_the_moderator_allows_it(road, searches):
    door = Door(road)
    assert door.get("ann", "/advice").status_code == 404
    assert b"data-adviser" not in door.get("ann", "/desk").data
    with_adviser(road)
    assert door.get("public", "/advice").status_code == 403
    assert b"data-adviser" not in door.get("public", "/desk").data
    assert not searches

    before, advice = road.snapshot(), door.get("ann", "/advice").json
    assert door.get("ann", "/advice").json == advice
    assert (len(searches), road.snapshot()) == (1, before)
    file = done("bot", road.file("ann", "report.json"), "--level=strategist")
    assert door.check("ann", file).json["orders"] == advice["orders"]
    comments = " ".join(line[2:] for line in file.splitlines() if line.startswith("# "))
    assert advice["reasons"]
    subjects, reasons = zip(*(each.split(": ", 1) for each in advice["reasons"]), strict=True)
    assert all(reason in comments for reason in reasons)
    assert len(set(reasons)) == len(reasons)
    assert subjects[0].lower().replace(" ", "-") == advice["orders"]["card"]
    for march in advice["orders"].get("march", []):
        assert march["to"] in " ".join(subjects)


def test_the_adviser_answers_a_question_for_the_one_who_is_asked(game, searches):
    with_adviser(game.start("--ask=battle", areas=FRONT)).play(ann=ATTACK)
    assert game.asked() == ("battle", "bob")
    door = Door(game)
    assert door.get("ann", "/advice").status_code == 404
    assert door.get("bob", "/advice").json["orders"]["question"] == 1


def test_a_slow_adviser_holds_up_nobody(road, monkeypatch):
    begun, may_end = Event(), Event()

    def slow_for_ann(view, _playouts):
        if view.viewer == "ann":
            begun.set()
            may_end.wait(60)
        return {"card": "harvest"}

    monkeypatch.setattr(strategist, "strategist_orders", slow_for_ann)
    door = Door(with_adviser(road))
    with ThreadPoolExecutor() as pool:
        first = pool.submit(door.get, "ann", "/advice")
        begun.wait(60)
        meanwhile = [door.get(name, "/advice").status_code for name in ("ann", "bob")]
        meanwhile.append(door.put("ann", 'turn = 1\ncard = "harvest"').status_code)
        may_end.set()
    assert (meanwhile, first.result().status_code) == ([429, 200, 200], 200)
