"""What people are told when a seat is at risk or changes hands, and after a rollback."""

import re
import tomllib

import pytest

from tests.support.absent import hand_in, ticked, under_way
from tests.support.driving import done, pbem
from tests.support.linking import Door
from tests.support.post import attached, orders, text_of

pytestmark = pytest.mark.usefixtures("no_pictures")
HAN = re.compile("[\u4e00-\u9fff]")
WARNING = "a bot takes your seat"


@pytest.fixture
def war(prepared, now):
    return prepared(under_way)


@pytest.mark.usefixtures("no_pages")
def test_a_player_is_warned_before_the_last_miss_and_nobody_is_blamed(war, now):
    door = Door(war)
    assert WARNING not in door.get("bob", "/desk").text
    war.send("ann")
    now.pass_(days=3)
    reports = ticked(war)
    assert WARNING in text_of(reports["bob"][0])
    assert WARNING in door.get("bob", "/desk").text
    assert WARNING not in text_of(reports["ann"][0]) + door.get("ann", "/desk").text
    war.send("ann", "harvest")
    hand_in(war, "ann", 'turn = 3\ncard = "recruit"')
    now.pass_(days=2)
    assert WARNING in text_of(ticked(war)["bob"][0])
    now.pass_(days=1)
    mails = ticked(war)
    assert "To get the seat back" in text_of(mails["bob"][0])
    (report,) = mails["ann"]
    assert report["Subject"] == "[war] Turn 2: summer of year 1"
    assert "A bot has taken over bob's seat" in text_of(report)
    assert "moderator handed" not in text_of(report)
    assert "sent ahead for turn 3" in text_of(report)


def test_a_newcomer_is_welcomed_by_name_and_the_leaver_learns_no_secret(war):
    ticked(war.play(ann={"card": "conquer", "march": [{"to": "1A", "from": {"HA": "all"}}]}))
    war.edit("game.toml", "[mail]", '[web]\nurl = "https://war.example.org"\n[mail]')
    done("seat", war.path, "bob", "--email=eve@example.org", "--name=Eve <b>", "--reason=a swap")
    door, mails = Door(war), ticked(war)
    (welcome,), (farewell,) = mails["eve"], mails["bob"]
    assert welcome["Subject"] == "[war] Welcome. Turn 1: spring of year 1"
    assert "The story so far: " in text_of(welcome).replace("**", "")
    assert "history.zip" in attached(welcome)
    assert mails["ann"][0]["Subject"].endswith("(reissued)")
    assert "a swap" in text_of(farewell)
    assert not attached(farewell)
    for secret in (war.view("bob")["key"], door.tokens["bob"], "eve@"):
        assert secret not in text_of(farewell)
    for page in (door.get("ann").text, war.play().file("ann", "report.html").read_text("utf-8")):
        assert "Eve &lt;b&gt; (bob)" in page
        assert "Eve <b>" not in page
    war.roll_back(0)
    assert (war.view()["names"], [*war.view()["players"]]) == ({"bob": "Eve <b>"}, ["ann", "bob"])
    assert war.verdict()["verdict"] == "verified"


def test_a_newcomers_first_report_and_history_are_in_their_language(war):
    seat = ("seat", war.path, "bob", "--reason=a swap")
    before = war.snapshot()
    assert pbem(*seat, "--bot", "--language=en").status == 2
    refused = pbem(*seat, "--email=eve@example.org", "--language=klingon")
    assert (refused.status, "--language: " in refused.err, war.snapshot()) == (1, True, before)
    done(*seat, "--email=eve@example.org", "--language=zh-TW")
    settings = tomllib.loads((war.path / "game.toml").read_text("utf-8"))
    assert settings["players"]["bob"] == {"email": "eve@example.org", "language": "zh-Hant"}
    assert [war.view(name)["language"] for name in ("ann", "bob")] == ["en", "zh-Hant"]
    assert HAN.search(war.view("bob")["bulletins"][0]["text"])
    assert HAN.search(war.file("bob", "history/index.html").read_text("utf-8"))
    assert HAN.search(ticked(war)["eve"][0]["Subject"])


def test_a_newcomer_in_the_setup_is_asked_in_their_language(game):
    done("new", game.path, "--player=ann", "--player=bob", "--ask=setup")
    _, asked = game.asked()
    done("seat", game.path, asked, "--person", "--language=zh-Hant", "--reason=a swap")
    assert HAN.search(game.view(asked)["briefing"][0])


@pytest.mark.usefixtures("no_pages")
def test_a_new_key_for_the_same_person_keeps_their_name_and_bids_no_farewell(war):
    seat = ("seat", war.path, "bob", "--email=bob@example.org", "--reason=a leak")
    for name in ("Ann", "moderator", "x" * 31):
        assert pbem(*seat, "--name", name).status == 1
    done(*seat, "--name=Rob")
    done(*seat)
    assert war.status()["names"] == {"bob": "Rob"}
    assert not any("changed hands" in each["Subject"] for each in ticked(war)["bob"])


@pytest.mark.usefixtures("no_pages")
def test_after_a_rollback_each_hears_whether_their_orders_stand_and_what_is_awaited(war):
    war.send("ann")
    war.run("--allow-missing")
    war.roll_back(0)
    mails = ticked(war)
    assert "Your old orders for turn 1 stand" in text_of(mails["ann"][0])
    assert "No old orders of yours stand" in text_of(mails["bob"][0])
    hand_in(war, "bob", orders(war, "bob"))
    wait = war.status()["waiting_for"]
    assert (wait["reason"], wait["players"], ticked(war)) == ("confirmation", ["ann"], {})
    assert "waits for ann to send orders again" in wait["text"]
    assert wait["text"] in done("status", war.path)
    assert wait["text"] in Door(war).get("bob", "/desk").text
    hand_in(war, "ann", orders(war, "ann"))
    assert war.status()["waiting_for"]["reason"] == "nothing"
    assert "Played turn 1" in done("tick", war.path)


@pytest.mark.usefixtures("no_pages")
def test_seat_writes_a_new_key_beside_the_players_others(road):
    before = (road.path / "game.toml").read_text("utf-8")
    done("seat", road.path, "bob", "--person", "--language=zh-Hant", "--reason=a swap")
    table = '[players.bob]\nemail = ""\n'
    after = before.replace(table, table + 'language = "zh-Hant"\n')
    assert (road.path / "game.toml").read_text("utf-8") == after != before


@pytest.mark.usefixtures("no_pages")
def test_seat_says_what_it_drops_and_gives_the_new_link(road):
    assert "no `url` under [web]" in pbem("links", road.path, "--json").err
    with (road.path / "game.toml").open("a") as settings:
        settings.write('\n[web]\nurl = "https://war.example.org"\n')
    hand_in(road, "bob", orders(road, "bob"))
    hand_in(road, "bob", 'turn = 2\ncard = "recruit"')
    seat = ("seat", road.path, "bob", "--person", "--reason=a swap")
    said = done(*seat)
    assert "bob's waiting orders have left the inbox" in said
    assert "a turn ahead are set aside" in said
    assert f"https://war.example.org/{Door(road).tokens['bob']}" in said
    assert "own folder" not in said
    assert "orders" not in done(*seat)
    assert "Next: hand in" not in done("status", road.path)
