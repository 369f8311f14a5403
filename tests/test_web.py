"""The routes under a private link."""

import html
import json
import threading
import tomllib
from concurrent.futures import ThreadPoolExecutor

import pytest

from pbem.campaign.storage.folder import Folder
from pbem.campaign.storage.locking import locked
from pbem.reports import rendering, served
from pbem.web import ordering, pages, throttle
from tests.support.driving import done, pbem
from tests.support.linking import Door
from tests.support.post import configure, fetch, mail, orders

HARVEST = 'turn = 1\ncard = "harvest"\n'
ATTACK = 'turn = 1\ncard = "conquer"\n[[march]]\nto = "1B"\nfrom.HA = "all"\n'
ROUTES = ["", "/desk", "/report.json", "/orders", "/orders.json", "/history/", "/nothing", "/"]


@pytest.fixture
def door(road):
    return Door(road)


def test_a_link_has_the_report_the_builder_and_the_view(road, door):
    page = door.get("ann").text
    assert 'id="builder"' in page
    assert "You have not sent your orders yet." in page
    assert "Still awaited: bob." in page
    assert door.get("ann", "/report.json").json == road.view("ann")
    assert 'id="builder"' not in door.get("public").text
    assert door.get("public", "/report.json").json == road.view("public")


def test_pages_drawn_ahead_are_each_readers_own_and_are_not_drawn_again(road, door, monkeypatch):
    configure(road, players={"bob": {"email": "bob@example.org", "language": "zh-Hant"}})
    pages.draw_ahead(road.path)
    with monkeypatch.context() as patched:
        patched.setattr(pages, "report_around_desk", None)
        ahead = [door.get(name).text for name in ("ann", "bob")]
    assert ['<html lang="en"' in page for page in ahead] == [True, False]
    (road.path / "game.toml").touch()  # which makes the server forget them
    assert [door.get(name).text for name in ("ann", "bob")] == ahead


def test_drawing_ahead_passes_over_a_dead_link_and_a_damaged_game(road, door, monkeypatch):
    done("seat", road.path, "ann", "--bot", "--reason", "she has left")
    pages.draw_ahead(road.path)
    monkeypatch.setattr(pages, "report_around_desk", None)
    assert door.get("bob").status_code == 200
    (road.path / "game.toml").write_text("deadline = ")
    pages.draw_ahead(road.path)
    assert door.get("bob").status_code == 503


def drawn_afresh(game, name, monkeypatch):
    (game.path / "game.toml").touch()  # which makes the server forget its pages
    with monkeypatch.context() as patched:
        patched.setattr(pages, "issued_page", lambda *_: "")
        return Door(game).get(name).text


@pytest.mark.parametrize("name", ["ann", "public"])
def test_a_page_takes_its_map_and_menu_from_the_report_that_was_issued(road, name, monkeypatch):
    road.play(ann=tomllib.loads(ATTACK))
    expected = drawn_afresh(road, name, monkeypatch)
    (road.path / "game.toml").touch()
    monkeypatch.setattr(rendering, "_board", None)
    monkeypatch.setattr(rendering, "menu", None)
    assert Door(road).get(name).text == expected


@pytest.mark.parametrize(
    "setting",
    [
        {"name": "The Long War"},
        {"language": "zh-Hant"},
        {"send_to": "elsewhere@example.org"},
        {"talk": "none"},
        {"deadline": {"every": "3 days", "zone": "UTC"}},
    ],
    ids=lambda setting: next(iter(setting)),
)
def test_a_page_follows_a_setting_that_changed_after_its_report(road, setting, monkeypatch):
    configure(road).play(ann=tomllib.loads(ATTACK))
    page = Door(configure(road, **setting)).get("ann").text
    assert 'id="builder"' in page
    assert page == drawn_afresh(road, "ann", monkeypatch)


def test_a_page_takes_nothing_from_a_report_that_has_been_replaced(road, monkeypatch):
    road.file("ann", "report.html").write_bytes(road.file("bob", "report.html").read_bytes())
    assert Door(road).get("ann").text == drawn_afresh(road, "ann", monkeypatch)


def test_a_page_takes_nothing_from_the_report_of_another_release(road, monkeypatch):
    monkeypatch.setattr("pbem.campaign.issued.__version__", "99.0")
    monkeypatch.setattr(served, "menu_json", lambda view: "a later menu")
    assert "a later menu" in Door(road).get("ann").text


def test_orders_that_were_taken_outlive_any_renaming(road, door):
    configure(road, name="Two")
    assert door.put("ann", f'game = "Two"\n{HARVEST}').status_code == 200
    configure(road, name="Three")
    road.send("bob", "harvest", game="war")
    done("run", road.path)
    road.roll_back(0)
    done("run", road.path)
    assert road.view("ann")["players"]["ann"]["played"] == ["harvest"]


def test_a_default_points_to_the_builders_control_and_the_file_to_its_key(game):
    game.start(next_turn=3).play()
    assert "<code>autumn</code>" in game.file("ann", "report.html").read_text("utf-8")
    page = html.unescape(Door(game).get("ann").text)
    assert 'go to Standing orders, then "The realm", then "In autumn, take".' in page
    assert "<code>autumn</code>" not in page


@pytest.mark.parametrize("text", [ATTACK, 'turn = 1\ncard = "conker"\n', "turn = [", ""])
def test_a_check_says_what_the_command_does_and_stores_nothing(road, door, text):
    (file := road.path.with_name("ann.toml")).write_text(text)
    said = pbem("check", file, "--report", road.file("ann", "report.json"), "--json").out
    before = road.snapshot()
    answer = door.check("ann", text).json
    assert ("orders" in answer) == answer["ok"]
    answer.pop("orders", None)
    assert answer == json.loads(said.replace(json.dumps(str(file)), '""'))
    assert road.snapshot() == before


def test_orders_need_no_player_or_key_and_are_the_ones_played(road, door):
    answer = door.put("ann", ATTACK)
    assert (answer.status_code, answer.json["ok"]) == (200, True)
    assert answer.json["steps"] == door.check("ann", ATTACK).json["steps"]
    assert door.get("ann", "/orders").text == ATTACK
    assert door.get("ann", "/orders.json").json == {
        "turn": 1,
        "card": "conquer",
        "march": [{"to": "1B", "from": {"HA": "all"}}],
    }
    assert "you play Conquer." in door.get("ann").text
    assert "Nobody else is awaited." in door.get("bob").text
    assert door.get("bob", "/orders").status_code == 404
    road.send("bob")
    done("run", road.path)
    assert road.view()["players"]["ann"]["played"] == ["conquer"]
    assert door.get("ann", "/orders").status_code == 404
    assert "Turn 2, the summer of year 1" in door.get("ann").text
    assert road.verdict()["verdict"] == "verified"


@pytest.mark.parametrize(
    "text",
    [
        'turn = 1\ncard = "conker"\n',
        'turn = 2\ncard = "recruit"\n',
        'card = "recruit"\n',
        'turn = 1\nplayer = "bob"\ncard = "recruit"\n',
        'game = "another"\nturn = 1\ncard = "recruit"\n',
        "",
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\xff\xfe",
    ],
)
def test_bad_orders_leave_the_earlier_ones_standing(road, door, text):
    door.put("ann", HARVEST)
    before, answer = road.snapshot(), door.put("ann", text)
    assert (answer.status_code, answer.json["ok"]) == (422, False)
    assert answer.json["errors"]
    assert "Your earlier orders for turn 1 still stand." in answer.json["message"]
    assert road.snapshot() == before


def test_orders_for_a_season_that_has_run_are_not_kept_for_the_next(road, door):
    road.play()
    answer = door.put("ann", HARVEST)
    assert answer.status_code == 422
    assert "came too late" in answer.json["message"]
    assert not any(road.inbox.iterdir())


def test_the_latest_orders_win_whichever_door_they_came_by(road, door, no_pictures):
    configure(road)
    road.send("ann", "recruit")
    assert door.get("ann", "/orders.json").json["card"] == "recruit"
    door.put("ann", HARVEST)
    assert road.status()["players"]["ann"]["files"] == ["ann.toml"]
    fetch(road, mail(orders(road, "ann", "fortify")))
    assert door.get("ann", "/orders.json").json == {"turn": 1, "card": "fortify"}
    door.put("ann", HARVEST)
    assert door.get("ann", "/orders").text == HARVEST


def test_a_file_that_cannot_be_used_is_not_shown_as_in(road, door):
    road.write("ann.toml", "turn = 1\ncard = 99\n")
    assert "cannot be used" in door.get("ann", "/desk").text
    assert "Still awaited: ann." in door.get("bob", "/desk").text


def test_a_players_text_stays_text(door):
    door.put("ann", HARVEST + "# </pre><script>alert(1)</script><!-- desk -->\n")
    assert "<script>alert" not in door.get("ann").text
    assert "&lt;script&gt;alert(1)" in door.get("ann").text


def test_the_desk_has_the_deadline_as_it_now_stands(road, door, now):
    configure(road, deadline={"every": "3 days", "zone": "UTC"})
    done("deadline", road.path, "--to", "2025-03-10 18:00")
    assert "Deadline: Monday 10 March 2025, 18:00" in door.get("public").text
    done("deadline", road.path, "--pause")
    assert "since the game is paused" in door.get("ann").text


def test_a_finished_game_takes_no_orders(game):
    door = Door(game.start(next_turn=24, areas={"HA": {"rune": "real"}}).play())
    assert "The game is over" in door.get("ann").text
    assert door.put("ann", 'turn = 25\ncard = "harvest"').status_code == 422
    assert [error["id"] for error in door.check("ann", HARVEST).json["errors"]] == ["game-over"]


def test_the_history_is_reached_from_the_page(road, door):
    road.play()
    assert 'href="?history"' in door.get("ann").text
    assert 'href="turn-01.html"' in door.get("ann", "?history", follow_redirects=True).text
    for name in ("", "turn-01.html"):
        assert '<a href="../">Back to the game' in door.get("ann", f"/history/{name}").text
    assert "Seen in hindsight" not in door.get("ann", "/history/turn-01.html").text
    assert door.get("ann", "/history/turn-01.svg").mimetype == "image/svg+xml"
    assert door.get("ann", "/history/..%2f..%2fsave.toml").status_code == 404


def test_a_link_works_under_a_path(door):
    assert door.client.get(f"/games/war/{door.tokens['ann']}/desk").status_code == 200


def test_spectators_give_no_orders(door):
    assert door.put("public", HARVEST).status_code == 403
    assert door.check("public", HARVEST).status_code == 403
    assert door.get("public", "/orders").status_code == 404


def test_a_wrong_token_is_like_a_missing_game(door):
    token = door.tokens["ann"]
    wrong = ["", token[:-1], token + "a", token.upper(), "a" * 32, "ann", "%00", "é"]
    answers = {
        (answer.status_code, answer.text)
        for each in wrong
        for route in ROUTES[:4]
        for method in ("GET", "PUT", "DELETE")
        for answer in [door.client.open(f"/{each}{route}", method=method)]
    }
    assert [status for status, _ in answers] == [404]
    in_a_browser = door.client.get("/ann", headers={"Accept": "text/html,*/*"})
    assert "<p" in in_a_browser.text
    assert "leads to no game" in in_a_browser.text


def test_no_get_changes_anything_or_may_be_kept(road, door):
    door.put("ann", HARVEST)
    (road.inbox / ".unfinished-draft").write_text("left by a kill")
    before = road.snapshot()
    for route in [*ROUTES, "/check", "?history"]:
        answer = door.get("ann", route)
        assert answer.headers["Cache-Control"] == "no-store"
        assert answer.headers["Referrer-Policy"] == "no-referrer"
        assert answer.status_code == 302 or door.tokens["ann"] not in answer.text
    assert road.snapshot() == before


def test_a_body_over_the_limit_is_refused(door):
    at_the_limit = HARVEST + "#" * (100_000 - len(HARVEST))
    assert door.put("ann", at_the_limit).status_code == 200
    assert door.put("ann", at_the_limit + "#").status_code == 413
    assert "100,000 bytes" in door.check("ann", at_the_limit + "#").json["message"]


def test_too_many_checks_hold_up_neither_orders_nor_another_link(door, monkeypatch):
    monkeypatch.setattr(throttle.time, "monotonic", lambda: 0)
    assert [door.check("ann", "").status_code for _ in range(61)] == [200] * 60 + [429]
    assert door.check("ann", "").headers["Retry-After"] == "1"
    assert door.put("ann", HARVEST).status_code == door.check("bob", HARVEST).status_code == 200
    monkeypatch.setattr(throttle.time, "monotonic", lambda: 1)
    assert [door.check("ann", "").status_code for _ in range(3)] == [200, 200, 429]


@pytest.mark.parametrize("route", ["check", "put"])
def test_a_slow_forecast_holds_up_nobody_else(door, monkeypatch, route):
    began, may_end, forecast = threading.Event(), threading.Event(), ordering.verdict_on

    def slow_for_ann(reading, view, known):
        if view.viewer == "ann":
            began.set()
            may_end.wait(60)
        return forecast(reading, view, known)

    monkeypatch.setattr(ordering, "verdict_on", slow_for_ann)
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(getattr(door, route), "ann", HARVEST)
        assert began.wait(60)
        others = [door.put("bob", HARVEST), door.check("bob", HARVEST), door.get("ann")]
        assert not slow.done()
        may_end.set()
    assert [answer.status_code for answer in [*others, slow.result()]] == [200] * 4


def test_orders_wait_for_the_lock_and_then_meet_the_game_as_it_is(road, door, monkeypatch):
    waiting, take = threading.Event(), ordering.locked
    monkeypatch.setattr(ordering, "locked", lambda *given: waiting.set() or take(*given))
    later = road.copy(road.path.with_name("later")).play()
    with ThreadPoolExecutor() as pool, locked(Folder(road.path)):
        sent = pool.submit(door.put, "ann", HARVEST)
        assert waiting.wait(60)
        (later.path / "turns/01").rename(road.path / "turns/01")
    assert sent.result().status_code == 422
    assert not any(road.inbox.iterdir())


def test_a_lock_that_is_held_too_long_is_told_as_not_stored(road, door, monkeypatch):
    monkeypatch.setattr(ordering, "PATIENCE", 0.01)
    with ThreadPoolExecutor() as pool, locked(Folder(road.path)):
        answer = pool.submit(door.put, "ann", HARVEST).result()
    assert answer.status_code == 503
    assert "not stored" in answer.json["message"]


def test_a_damaged_game_is_explained_to_the_moderator_alone(road, door):
    road.edit("game.toml", "name =", "nmae =")
    answer = door.put("ann", HARVEST)
    assert answer.status_code == 503
    assert "game.toml" not in answer.text
    assert "game.toml" in door.complaints[0]
    assert door.tokens["ann"] not in door.complaints[0]
    road.edit("game.toml", "nmae =", "name =")
    assert door.put("ann", HARVEST).status_code == 200
