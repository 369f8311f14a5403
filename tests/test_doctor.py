"""`pbem doctor`, against servers on loopback."""

import os
import socket
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from pbem import doctor
from tests.support.driving import done, pbem
from tests.support.linking import serving, tokens_of
from tests.support.post import configure, outbox
from tests.support.servers import DOVECOT, HOST, PASSWORD, dovecot, free_port

pytestmark = [
    pytest.mark.usefixtures("no_pictures"),
    pytest.mark.filterwarnings("ignore:Session.login_data:DeprecationWarning"),
]
FRONT = {
    "1C": {"owner": "ann", "units": {"footman": 2}},
    "1D": {"owner": "bob", "units": {"archer": 1}},
}
ATTACK = {"card": "conquer", "march": [{"to": "1D", "from": {"1C": "all"}}]}
WEEKLY = {"every": "week", "zone": "UTC"}


def examined(game, *flags, is_still=True):
    """Each topic's line. Whatever it finds, it changes nothing and shows no secret."""
    before, result = game.snapshot(), pbem("doctor", game.path, *flags)
    assert not is_still or game.snapshot() == before
    assert not any(word in result.out + result.err for word in ("sesame", "hush"))
    lines = [line.split(maxsplit=2) for line in result.out.splitlines()]
    assert result.status == any(verdict == "MEND" for verdict, *_ in lines)
    return {topic: f"{verdict} {text}" for verdict, topic, text in lines}


def faults(game):
    return {topic: line for topic, line in examined(game).items() if line.startswith("MEND")}


@contextmanager
def answering(status):
    """A web server that repeats what it was asked for."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            asked.append(self.path)
            self.send_response(status, self.path)
            self.send_header("Location", "/elsewhere")
            self.end_headers()

        def do_POST(self):
            self.do_GET()

        def log_message(self, *_):
            pass

    with HTTPServer((HOST, 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield f"{HOST}:{server.server_port}", asked
        finally:
            server.shutdown()


def test_a_game_by_files_is_well_until_its_settings_are_not(road):
    assert faults(road) == {}
    road.edit("game.toml", "name =", "nmae =")
    assert "game.toml, line" in faults(road)["settings"]


@pytest.mark.skipif(not DOVECOT, reason="the IMAP tests need dovecot (Debian: dovecot-imapd)")
def test_the_mailbox_and_the_sending_are_tried_with_no_mail_sent(road, served, monkeypatch):
    with dovecot() as imap:
        smtp = served(imap={"host": HOST, "port": imap.tls_port})
        lines = examined(road)
        assert (lines["mailbox"][:2], lines["sending"][:2]) == ("ok", "ok")
        assert (smtp.tries, smtp.delivered) == (["war@example.org"], [])
        smtp.refusals["MAIL"] = "550 Not your address"
        road.edit("game.toml", "[mail]", '[mail]\nfolder = "Nowhere"')
        found = faults(road)
        assert "Not your address" in found["sending"]
        assert "Nowhere" in found["mailbox"]
        monkeypatch.setenv("WAR_PASSWORD", PASSWORD + "!")
        found = faults(road)
        assert all("app password" in found[topic] for topic in ("mailbox", "sending"))


def test_a_silent_server_is_not_waited_for(road, monkeypatch):
    monkeypatch.setattr(doctor, "PATIENCE", 0.3)
    with socket.create_server((HOST, 0)) as silent:
        configure(road, mail={"smtp": {"host": HOST, "port": silent.getsockname()[1]}})
        assert "no answer" in faults(road)["sending"]


def test_the_links_must_reach_this_very_game(road, tmp_path):
    other = road.copy(tmp_path / "other")
    with serving(road) as server:
        for game in (road, other):
            configure(game, web={"url": server.url})
        assert examined(road, is_still=False)["links"] == f"ok {server.url} reaches this game."
        assert "never been served" in faults(other)["links"]
        tokens_of(other)
        assert "answers 404" in faults(other)["links"]
    assert "cannot be reached" in faults(road)["links"]
    assert "ticking" not in faults(road)


@pytest.mark.parametrize(("status", "told"), [(200, "something else"), (302, "redirects")])
def test_a_stranger_at_the_address_gets_no_players_token(road, status, told):
    tokens = tokens_of(road)
    with answering(status) as (address, asked):
        line = faults(configure(road, web={"url": f"http://{address}"}))["links"]
    assert (told in line, tokens["public"] in line) == (True, False)
    assert asked == [f"/{tokens['public']}/report.json"]


@pytest.mark.parametrize(("status", "verdict"), [(200, "ok"), (404, "MEND")])
def test_the_chat_gets_a_post_only_when_that_is_asked(road, monkeypatch, status, verdict):
    configure(road, chat={"url_env": "WAR_CHAT"})
    with answering(status) as (address, asked):
        monkeypatch.setenv("WAR_CHAT", f"json://{address}/hush")
        assert "Nothing was posted" in examined(road)["chat"]
        assert asked == []
        assert (examined(road, "--post")["chat"].split()[0], asked) == (verdict, ["/hush"])
    monkeypatch.setenv("WAR_CHAT", "hush")
    assert "line 1" in faults(road)["chat"]


def test_ticks_are_not_urged_on_a_game_whose_replies_are_fetched_by_hand(road):
    assert "ticking" not in faults(configure(road, deadline=WEEKLY))
    assert "plays without any that you have not handed in" in examined(road)["ticking"]
    assert f"`pbem mail fetch {road.path} --from FILE`" in done("status", road.path)


def test_the_schedule_is_followed_through_a_turn(road, now):
    (road.path / "replies").mkdir()
    configure(road, deadline=WEEKLY, mail={"read_from": "replies"})
    assert "*/10 * * * *" in faults(road)["ticking"]
    done("tick", road.path)
    assert list(faults(road)) == ["outbox"]
    outbox(road)
    line = examined(road)["deadline"]
    assert all(f"Monday {day} March 2025, 12:00" in line for day in (10, 17))
    now.pass_(hours=3)
    assert "3 hours ago" in faults(road)["ticking"]
    done("tick", road.path)  # an idle one
    assert faults(road) == {}
    now.pass_(days=-1)
    assert "clock" in faults(road)
    now.pass_(days=9)
    assert "stalled without orders from ann and bob" in faults(road)["deadline"]
    road.send("ann")
    assert "has not been run" in faults(road)["deadline"]
    done("deadline", road.path, "--pause")
    assert "--resume" in faults(road)["deadline"]


def test_an_open_question_is_no_fault_of_the_links(game):
    game.start("--ask=battle", areas=FRONT).play(ann=ATTACK)
    with serving(game) as server:
        configure(game, web={"url": server.url})
        assert examined(game, is_still=False)["links"] == f"ok {server.url} reaches this game."
    assert game.asked() == ("battle", "bob")


def test_silence_at_a_question_stalls_nothing(game, now):
    game.start("--ask=battle", "--every=week", "--zone=UTC", areas=FRONT).play(ann=ATTACK)
    now.pass_(days=8)
    assert "has not been run" in faults(game)["deadline"]


def test_a_player_whom_no_door_reaches_is_named(road):
    post = {"smtp": {"host": HOST, "port": free_port()}}
    configure(road, mail=post, players={"bob": {"email": ""}})
    assert "reaches bob" in faults(road)["players"]
    configure(road, players={"bob": {"email": "ANN@example.org"}})
    assert "same address" in faults(road)["players"]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_a_password_that_others_can_read_is_a_fault(road):
    (file := road.path.with_name("password.txt")).write_text(PASSWORD)
    configure(road, mail={"user": "war", "password_file": str(file)})
    file.chmod(0o644)
    assert "chmod 600" in faults(road)["secrets"]
    file.chmod(0o600)
    assert faults(road) == {}
