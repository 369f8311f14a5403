"""Whose a link is, where it goes, and the commands that serve it."""

import json
import re
import socket
import sys
import zipfile
from base64 import b32decode
from concurrent.futures import ThreadPoolExecutor

import pytest

from pbem.advice import odds
from pbem.pack.loader import STANDARD, load_pack
from tests.support.driving import Game, done, pbem
from tests.support.linking import Door, eventually, request, running, serving, tokens_of
from tests.support.post import configure, fetch, mail, orders, outbox, quoted, text_of

HARVEST = 'turn = 1\ncard = "harvest"\n'


def test_each_person_and_the_spectators_have_a_lasting_link(game):
    done("new", game.path, "--player=ann", "--player=bob", "--bot=rex", "--seed=known")
    twin = game.copy(game.path.with_name("twin"))
    links = json.loads(done("links", game.path, "--json"))
    assert list(links) == ["ann", "bob", "public"]
    assert all(link.startswith("http://127.0.0.1:8000/") for link in links.values())
    assert links["bob"] in done("links", game.path)
    tokens = [*tokens_of(game).values(), *tokens_of(twin).values()]
    assert len(set(tokens)) == 6
    assert all(8 * len(b32decode(token.upper())) >= 128 for token in tokens)


@pytest.mark.parametrize("change", [["--person"], ["--bot"]])
def test_a_link_dies_with_a_change_of_seat_and_no_rollback_revives_it(road, change):
    door = Door(road)
    assert door.get("ann").status_code == 200
    done("seat", road.play().path, "ann", *change, "--reason", "a new holder")
    assert door.get("ann").status_code == door.put("ann", HARVEST).status_code == 404
    road.roll_back(0)
    assert [door.get(viewer).status_code for viewer in door.tokens] == [404, 200, 200]
    if fresh := tokens_of(road).get("ann"):
        assert door.client.get(f"/{fresh}").status_code == 200
    assert bool(fresh) == (change == ["--person"])


def test_deleting_the_file_withdraws_every_link(road):
    door = Door(road)
    assert door.get("public").status_code == 200
    (road.path / "links.json").unlink()
    assert door.get("public").status_code == 404


def test_a_link_shows_only_its_own_game(road):
    other = road.copy(road.path.with_name("other"))
    door = Door(road, other)
    assert door.client.put(f"/{tokens_of(other)['ann']}/orders", data=HARVEST).status_code == 200
    assert (other.status()["players"]["ann"]["orders"], any(road.inbox.iterdir())) == ("in", False)


def test_a_rivals_orders_and_secrets_change_no_byte_of_a_link(game):
    def seen(name, rune, tactic, card):
        twin = Game(game.path.with_name(name) / "war")
        twin.path.parent.mkdir()
        twin.start(areas={"EA": {"rune": rune}}, players={"bob": {"tactics": [tactic]}})
        door = Door(twin)
        door.put("bob", f'turn = 1\ncard = "{card}"\nwait = {card == "harvest"}\n'.lower())
        routes = ["", "/desk", "/report.json", "/orders", "/history/", "/history/turn-00.html"]
        answers = {
            viewer: [*(door.get(viewer, route) for route in routes), door.check(viewer, HARVEST)]
            for viewer in door.tokens
        }
        # The chain's digests depend on every secret, by design. The builder has the head's start.
        digests = f"[0-9a-f]{{64}}|{twin.view()['audit']['head'][:16]}"
        return {v: [re.sub(digests, "", a.text) for a in answers[v]] for v in answers}

    one, two = seen("1", "real", "ambush", "harvest"), seen("2", "decoy", "war-cry", "recruit")
    assert [viewer for viewer in one if one[viewer] != two[viewer]] == ["bob"]


def test_no_token_goes_out_in_a_message_or_an_export(game, tmp_path):
    door = Door(game.start(next_turn=24))
    link = f"https://war.example.org/{door.tokens['ann']}"
    sent = f'turn = 24\ncard = "harvest"\n# {link}\n'
    answer = door.put("ann", f'{sent}[[message]]\nto = "bob"\ntext = "See {link}"')
    assert [error["id"] for error in answer.json["errors"]] == ["key-in-message"]
    assert door.put("ann", sent).status_code == 200
    done("run", game.path, "--allow-missing")
    done("export", game.path, tmp_path / "war.zip")
    with zipfile.ZipFile(tmp_path / "war.zip") as export:
        text = b"".join(map(export.read, export.namelist()))
    assert not [token for token in door.tokens.values() if token.encode() in text]


@pytest.mark.parametrize(
    ("url", "start"),
    [
        ("https://war.example.org/", "https://war.example.org/"),
        (" https://example.org:8443/our/war ", "https://example.org:8443/our/war/"),
        ("http://[::1]:9000", "http://[::1]:9000/"),
    ],
)
def test_links_begin_with_the_games_url(road, url, start):
    result = pbem("links", configure(road, web={"url": url}).path, "--json")
    assert json.loads(result.out)["ann"] == start + tokens_of(road)["ann"]
    assert not result.err


@pytest.mark.parametrize(
    "url", ["example.org", "ftp://a.org", "https://a.org?x", "https://a b", "http://a:99999", 5]
)
def test_an_address_that_cannot_begin_a_link_is_refused(road, url):
    result = pbem("links", configure(road, web={"url": url}).path)
    assert result.status == 1
    assert "game.toml" in result.err
    assert "https://war.example.org" in result.err


def test_links_without_tls_are_warned_of(road):
    assert "TLS" in pbem("links", configure(road, web={"url": "http://war.example.org"}).path).err


def test_each_mail_carries_its_readers_link_and_no_other(road, no_pictures, now):
    configure(
        road,
        web={"url": "https://war.example.org"},
        mail={"spectators": ["public@example.org"]},
        deadline={"every": "3 days", "zone": "UTC"},
    )
    done("tick", road.path)
    fetch(road, mail(orders(road, "ann")))
    now.pass_(days=2, hours=1)
    done("tick", road.path)
    mails, tokens = outbox(road), tokens_of(road)
    assert len(mails) == 5  # three reports, a receipt and a reminder
    for message in mails:
        html = message.get_body(["html"])
        for text in filter(None, [text_of(message), html and html.get_content()]):
            found = [v for v, token in tokens.items() if f"https://war.example.org/{token}" in text]
            assert found == [message["To"].partition("@")[0]]


@pytest.mark.parametrize("answering", ["report", "receipt"])
def test_a_reply_that_quotes_the_link_is_read_as_usual(road, no_pictures, answering):
    done("tick", configure(road, web={"url": "https://war.example.org"}).path)
    ours = outbox(road)[0]
    if answering == "receipt":
        fetch(road, mail(orders(road, "ann")))
        (ours,) = outbox(road)
    fetch(road, mail(f"card = recruit\n\n{quoted(text_of(ours))}"))
    assert Door(road).get("ann", "/orders.json").json["card"] == "recruit"
    assert text_of(outbox(road)[0]).count("https://") == 1


def test_one_with_a_link_and_no_address_gets_no_mail_until_given_one(road, no_pictures):
    configure(road, players={"bob": {"email": ""}})
    tokens_of(road)
    assert not done("tick", road.path)
    (report,) = outbox(road)
    assert "127.0.0.1" not in text_of(report)
    done("tick", configure(road).path)
    done("tick", road.path)
    assert [message["To"] for message in outbox(road)] == ["bob@example.org"]


def test_a_copy_with_the_same_links_is_not_served_beside_its_original(road):
    tokens_of(road)
    result = pbem("serve", road.path, road.copy(road.path.with_name("copy")).path, "--port=0")
    assert result.status == 1
    assert "same links" in result.err


def test_a_port_in_use_is_named(road):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = pbem("serve", road.path, "--port", port := taken.getsockname()[1])
    assert result.status == 1
    assert f"port {port}" in result.err


def test_threads_get_the_same_odds_as_one_would():
    def decks(_):
        return [deck.cards for deck in odds.fate_decks(load_pack(STANDARD), 300, odds.FRESH)]

    alone, usual = decks(0), sys.getswitchinterval()
    odds._shuffled_so_far.cache_clear()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(decks, range(4))) == [alone] * 4
    finally:
        sys.setswitchinterval(usual)


def test_the_server_runs_the_season_and_logs_no_token(road):
    broken = road.copy(road.path.with_name("broken"))
    broken.edit("game.toml", "name =", "nmae =")
    with serving(road, broken) as server:
        assert server.url.startswith("http://127.0.0.1:")
        tokens = tokens_of(road)
        ann, bob = (f"{server.url}/{tokens[name]}" for name in ("ann", "bob"))
        assert request("PUT", f"{ann}/orders", b"#" * 3_000_000).status == 413
        road.send("bob")
        assert request("PUT", f"{ann}/orders", HARVEST).status == 200
        eventually(lambda: b"Turn 2," in request("GET", f"{bob}/desk").body)
    assert server.returncode == 0
    assert "Played turn 1." in server.said
    assert server.said.count("is not a key") == 1
    assert not [token for token in tokens.values() if token in server.said]
    assert not (road.path / "outbox").exists()


def keeps_orders_until(turn, link):
    """Answers any open question with no change. Says whether that turn has come."""
    view = json.loads(request("GET", f"{link}/report.json").body)
    if question := view.get("question"):
        answer = f"turn = {view['next_turn']}\nquestion = {question['number']}\n"
        request("PUT", f"{link}/orders", answer)  # refused, if the season has gone on meanwhile
    return view["next_turn"] == turn


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in browser is a shell script")
def test_play_opens_a_game_against_bots_and_resumes_it(tmp_path, monkeypatch):
    (browser := tmp_path / "browser").write_text(f'#!/bin/sh\necho "$1" > {tmp_path}/opened\n')
    browser.chmod(0o755)
    monkeypatch.setenv("BROWSER", str(browser))
    with running("play", "--port=0", "--bot-level=general", cwd=tmp_path) as first:
        opened = tmp_path / "opened"
        eventually(lambda: opened.exists() and opened.read_text().strip() == first.url)
        assert b"data-adviser" in request("GET", f"{first.url}/desk").body
        assert request("PUT", f"{first.url}/orders", HARVEST).status == 200
        eventually(lambda: keeps_orders_until(2, first.url))
        assert b"Turn 2," in request("GET", f"{first.url}/desk").body
    with running("play", "--port=0", "--language=zh-Hant", cwd=tmp_path) as second:
        view = json.loads(request("GET", f"{second.url}/report.json").body)
    assert "pbem play pbem-play" in second.said
    assert ("Ctrl-C stops" in first.said, "Ctrl-C stops" in second.said) == (True, False)
    assert (view["viewer"], view["next_turn"], len(view["players"])) == ("captain", 2, 4)


def test_play_opens_no_seat_of_a_game_between_people(road):
    result = pbem("play", road.path, "--port=0")
    assert result.status == 1
    assert "pbem serve" in result.err
