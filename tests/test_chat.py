"""What the tick posts to a group's channels, through Apprise's real plugins."""

import base64
import json
import logging
import re
import subprocess
import sys
from threading import Event

import pytest

from pbem.campaign.storage.folder import Folder
from pbem.campaign.storage.locking import locked
from pbem.reports.map import picture
from pbem.reports.map.atlas import Atlas
from pbem.reports.rendering import map_svg
from pbem.web import server
from tests.support.chatting import DISCORD, SLACK, TELEGRAM, TOKEN, Service, join
from tests.support.driving import ROOT, Game, done, pbem

pytestmark = pytest.mark.usefixtures("no_pictures", "no_pages", "now")
EVERY_3_DAYS = {"every": "3 days", "zone": "UTC"}
PINGS = "@everyone @here <@123> <@&45> <!channel> @ann_bot **loud** [a](http://127.0.0.1) <b>x</b>"


@pytest.fixture
def service(monkeypatch):
    yield (service := Service(monkeypatch))
    service.stop()


@pytest.fixture
def group(road, service):
    """It has links and deadlines, and has had its first posts."""
    join(road, service.url(), deadline=EVERY_3_DAYS, web={"url": "https://war.example.org"})
    road.links = json.loads(done("links", road.path, "--json"))
    done("tick", road.path)
    road.first_posts = service.said()
    return road


def tick(game):
    return pbem("tick", game.path)


def headings(service, room="json"):
    return [text.partition("\n")[0] for text in service.said(room)]


def test_a_turn_is_posted_once_with_its_map_and_who_is_awaited(group, service):
    briefing, drawn, call = group.first_posts
    assert briefing.startswith("war: The set-up\nPublic report.")
    assert drawn == "map.png"
    assert "Orders are awaited from ann and bob." in call
    assert re.search(r"Thursday.* 6 March.*12:00", call)
    assert call.endswith(group.links["public"])
    assert tick(group) == (0, "", "")
    group.send("ann")
    assert tick(group) == (0, "", "")
    assert service.said() == []

    group.send("bob")
    assert "Posted to JSON (line 1)." in tick(group).out
    briefing, drawn, call = service.take()
    assert all(line in briefing["message"] for line in group.view()["briefing"])
    assert base64.b64decode(drawn["attachments"][0]["base64"]) == b"a map"
    assert call["message"].startswith(f"war: orders for turn {group.status()['next_turn']}\n")
    assert not list(group.path.glob("outbox/*"))


def test_one_nudge_names_only_those_still_awaited(group, service, now):
    group.send("ann")
    now.pass_(hours=47)
    tick(group)
    assert service.said() == []
    for _ in range(2):
        now.pass_(hours=1)
        tick(group)
    (nudge,) = service.said()
    assert "a reminder" in nudge
    assert "Orders are awaited from bob." in nudge


def test_the_group_hears_that_a_season_is_held_up(group, service, now):
    now.pass_(days=3, hours=1)
    tick(group), tick(group)
    (nudge,) = service.said()
    assert "The deadline has passed" in nudge


def test_a_moved_deadline_and_a_pause_are_posted(group, service, now):
    done("deadline", group.path, "--extend", "2 days")
    tick(group)
    (moved,) = service.said()
    assert re.search(r"(?s)a new deadline.*8 March", moved)
    done("deadline", group.path, "--pause")
    tick(group)
    now.pass_(days=9)
    tick(group)
    assert headings(service) == ["war is paused"]


def test_the_group_hears_whose_holiday_has_moved_the_deadline(group, service):
    done("deadline", group.path, "--away", "bob", "--to", "12 March")
    tick(group)
    (moved,) = service.said()
    assert "bob is away until Wednesday 12 March" in moved


def test_each_correction_is_posted_once(group, service):
    group.play()
    tick(group), service.take()
    group.roll_back(0)
    tick(group)
    change, drawn, _ = service.said()
    assert "a late file" in change
    assert drawn == "map.png"
    done("seat", group.path, "bob", "--bot", "--reason", "gone fishing")
    tick(group), tick(group)
    change, call = service.said()
    assert "gone fishing" in change
    assert "a late file" not in change
    assert "No orders are awaited." in call  # the rollback has put them back


def test_the_end_is_posted_and_calls_for_no_orders(game, service):
    join(game.start(rules={"runes_to_win": 1}, areas={"HA": {"rune": "real"}}), service.url())
    game.play()
    tick(game), tick(game)
    end, drawn = service.said()
    assert "The game is over" in end
    assert drawn == "map.png"


def test_only_announcements_are_posted_and_never_a_private_link(group, service, tmp_path):
    done("say", group.path, "--to", "ann", "for your eyes")
    (letter := tmp_path / "ann.toml").write_text('[[message]]\nto = "bob"\ntext = "a pact"\n')
    done("submit", group.path, letter)
    done("say", group.path, "Happy new year")
    tick(group)
    assert (said := service.said()) == ["war: an announcement from the moderator\n│ Happy new year"]
    for name in ("ann", "bob"):
        for secret in (group.links[name].rpartition("/")[2], group.view(name)["key"]):
            assert secret not in "".join(said + group.first_posts)


def test_a_new_channel_starts_at_the_present_turn(road, service):
    done("say", road.path, "Old news")
    tick(join(road.play().play(), service.url()))
    assert len(said := service.said()) == 3
    assert "Old news" not in "".join(said)


def test_a_failed_post_is_tried_again_for_that_address_alone(road, service, now):
    join(road, service.url("up"), "# a comment", service.url("down"))
    service.answer = lambda path, body: 500 if "/down/" in path else 200
    status, _, err = tick(road)
    assert status == 1
    assert "JSON (line 3) did not take a post" in err
    road.send("ann"), road.send("bob")
    assert "Played turn" in tick(road).out
    assert tick(road).status == 1
    had = headings(service, "up")
    service.answer = lambda path, body: 200
    assert tick(road) == (0, "", "")  # after three failures it is left in peace for a while
    now.pass_(minutes=15)
    assert tick(road).status == 0
    assert headings(service, "down") == [had[0], *had[3:]]  # less the stale map and call
    assert service.said("up") == []


def test_a_message_that_is_always_refused_does_not_stop_the_rest(road, service, now):
    join(road, service.url())
    service.answer = lambda path, body: 413 if b"map.png" in body else 200
    for _ in range(7):
        result = tick(road)
        now.pass_(minutes=15)
    assert "it is dropped" in result.err
    assert [line[:10] for line in headings(service)] == ["war: The s", "war: order"]
    assert tick(road) == (0, "", "")


def test_a_long_post_goes_on_from_where_it_failed(road, service):
    tick(join(road, DISCORD)), service.take("discord")
    done("say", road.path, "*🐉* " * 450)
    service.answer = lambda path, body: 500 if service.taken else 200
    assert tick(road).status == 1
    service.answer = lambda path, body: 200
    assert tick(road).status == 0
    parts = [post["content"] for post in service.take("discord")]
    assert len(parts) > 1
    assert all(len(part.encode("utf-16-le")) <= 4000 for part in parts)
    assert "".join(parts).count(r"\*🐉\*") == 450


def test_posting_waits_for_every_season_and_holds_no_lock(road, service, tmp_path):
    join(road, service.url())
    other = road.copy(tmp_path / "other")
    other.edit("game.toml", '[chat]\nurl_file = "../chat.txt"', "")
    other.send("ann"), other.send("bob")

    def answer(path, body):
        with locked(Folder(road.path)):
            return 200 if len(list(other.path.glob("turns/*"))) == 2 else 500

    service.answer = answer
    done("tick", road.path, other.path)
    assert len(service.said()) == 3


def test_a_service_that_asks_for_an_hour_is_not_waited_for(road, service):
    asked, service.headers = [], {"Retry-After": "3600"}
    service.answer = lambda path, body: asked.append(path) or 429
    assert tick(join(road, DISCORD)).status == 1
    assert len(asked) == 1


def test_serve_posts_and_runs_seasons_while_a_service_hangs(road, service, monkeypatch):
    asked, played, called = Event(), Event(), Event()

    def answer(path, body):
        asked.set()
        played.wait(20)
        if b"awaited from" in body:
            called.set()
        return 200

    def serve(games, listener, tick_game, complain):
        assert asked.wait(20)
        road.send("ann"), road.send("bob")
        tick_game(road.path)
        assert service.taken == []
        played.set()
        assert called.wait(20)

    service.answer = answer
    monkeypatch.setattr(server, "serve", serve)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    assert "Played turn" in done("serve", join(road, service.url()).path, "--port", 0)
    assert service.said()[0].startswith("war: The set-up")


def test_text_pings_nobody_and_stays_text(road, service):
    join(road, DISCORD, SLACK, TELEGRAM, name="@everyone")
    done("say", road.path, PINGS)
    done("tick", road.path)
    discord, slack, telegram = map(service.take, ("discord", "slack", "telegram"))
    assert [sum(type(p) is bytes for p in posts) for posts in (discord, slack, telegram)] == [
        1,
        0,
        1,
    ]
    texts = [
        [post["content"] for post in discord if type(post) is dict],
        [post["attachments"][0]["text"] for post in slack],
        [post["text"] for post in telegram if type(post) is dict],
    ]
    for text in map("\n".join, texts):
        assert "everyone" in text
        assert not re.search(r"@[\w&]|<[!@b]", text)
    on_discord, on_slack, on_telegram = (each[1].replace("\u200b", "") for each in texts)
    assert r"\*\*loud\*\* \[a\](http://127.0.0.1)" in on_discord
    assert "&lt;!channel&gt; @ann_bot **loud**" in on_slack
    assert not any(post["mrkdwn"] for post in slack)
    assert "&lt;b&gt;x&lt;/b&gt;" in on_telegram
    assert "\n" in on_telegram


def test_discords_embeds_ping_nobody_either(road, service):
    done("say", join(road, f"{DISCORD}?format=markdown").path, PINGS)
    done("tick", road.path)
    posts = [post for post in service.take("discord") if type(post) is dict]
    assert not any("content" in post or "allow_mentions" in post for post in posts)
    assert r" \*\*loud\*\* " in posts[1]["embeds"][0]["description"]


def test_an_address_is_never_shown_or_stored(road, service, caplog):
    caplog.set_level(logging.DEBUG)
    join(road, f"nosuch://{TOKEN}", service.url("down"), service.url())
    service.answer = lambda path, body: 404 if "/down/" in path else 200
    result = tick(road)
    assert "no address that Apprise knows, on line 1" in result.err
    assert len(service.said()) == 3
    assert TOKEN not in f"{result}{caplog.text}{road.snapshot()}"


@pytest.mark.parametrize(
    ("chat", "cause"),
    [
        ({}, "Give one of `url_file`"),
        ({"url_file": "a", "url_env": "B"}, "Give one of `url_file`"),
        ({"url": DISCORD}, "url"),
        ({"url_file": DISCORD}, "which is a secret"),
        ({"url_file": TOKEN}, "cannot be read"),
        ({"url_env": "PBEM_NOT_SET"}, "gave no address"),
        ({"url_command": DISCORD}, "could not be started"),
    ],
)
def test_a_wrong_table_is_explained_once(road, chat, cause):
    status, out, err = tick(join(road, chat=chat))
    assert (status, err.count("game.toml")) == (1, 1)
    assert cause in err
    assert TOKEN not in out + err


def test_a_copy_of_the_game_posts_nothing(group, service, tmp_path):
    assert "This is a copy" in tick(group.copy(tmp_path / "copy").play()).err
    assert service.said() == []


def test_apprise_is_not_imported_when_nothing_is_owed(road, service):
    tick(join(road, service.url()))
    road.send("ann")
    command = [sys.executable, "-X", "importtime", "-m", "pbem", "tick", road.path]
    imports = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stderr
    assert "pbem.chat.backlog" in imports
    assert "apprise" not in imports


def test_no_secret_changes_a_post(service, tmp_path, monkeypatch):
    monkeypatch.setattr(picture, "map_png", lambda view: map_svg(Atlas(view)).encode())

    def posted(name, rune, tactic, words):
        start = {"areas": {"HA": {"rune": rune}}, "players": {"ann": {"tactics": [tactic]}}}
        twin = join(Game(tmp_path / name).start(**start), service.url())
        tick(twin)
        done("say", twin.path, "--to", "ann", words)
        tick(twin.play(ann={"message": [{"to": "bob", "text": words}]}))
        return service.take()

    assert len(one := posted("one", "real", "ambush", "peace")) == 6
    assert one == posted("two", "decoy", "war-cry", "war")


def test_a_newcomer_is_awaited_under_their_own_name(group, service):
    done("seat", group.path, "bob", "--person", "--name", "Dora", "--reason", "a swap")
    tick(group)
    assert re.search("awaited from .*Dora", service.said()[-1])
