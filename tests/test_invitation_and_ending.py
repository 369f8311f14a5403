"""The first mail is an invitation, and the last ones bring the export and the revealed history."""

import io
import re
import zipfile

import pytest

from pbem.campaign import ending
from pbem.mail import ending as mailing
from tests.support.driving import done, pbem
from tests.support.linking import Door
from tests.support.post import attached, configure, fetch, mail, outbox, quoted, send, text_of
from tests.support.talking import letter, replied, table, to_whom

pytestmark = pytest.mark.usefixtures("no_pictures")
NOTE = 'Be <b>bold</b>.\ncard = "conquer"\nresign = true'


def test_the_first_mail_invites_and_a_reply_to_it_is_read_rightly(road):
    send(configure(road, note=NOTE))
    ann = to_whom(road)["ann"]
    text, html = text_of(ann), ann.get_body(["html"]).get_content()
    assert text.startswith("ann, you are invited to war, a game of Runewars against bob.")
    assert "> Be <b>bold</b>." in text
    assert "Be &lt;b&gt;bold" in html
    for body in (text, html):
        assert ("To play by mail" in body, "To play on the web" in body) == (True, False)
        assert "To ask for help" in body
    assert "report.html" in attached(ann)

    fetch(road, replied(ann, "What is a rune?\n\n" + quoted(text)))
    assert [q["text"] for q in road.status()["waiting_questions"]] == ["What is a rune?"]
    fetch(road, replied(ann, 'card = "harvest"\n\n' + quoted(text)))
    outbox(road)
    road.send("bob")
    done("run", road.path)
    assert road.view()["players"]["ann"]["played"] == ["harvest"]
    send(road)
    assert "invited" not in text_of(to_whom(road)["ann"])


def test_an_invitation_tells_of_the_page_and_spectators_get_none(road):
    send(configure(road, web={"url": "http://127.0.0.1:1"}, mail={"spectators": ["fan@x.org"]}))
    mails = to_whom(road)
    assert "To play on the web" in text_of(mails["ann"])
    assert "moderator writes" not in text_of(mails["ann"])
    assert "invited" not in text_of(mails["fan"])


def last_turn(road):
    """Bob and cat have whispered by letter and beside orders, and the last report is owed."""
    game = table(type(road)(road.path.with_name("last")), next_turn=24)
    configure(game, web={"url": "http://127.0.0.1:1"}, mail={"spectators": ["fan@example.org"]})
    fetch(game, mail(letter(game, "bob", "cat", "Whispered by letter")))
    fetch(game, mail(letter(game, "bob", "moderator", "Whispered to the moderator")))
    outbox(game)
    game.play(bob={"message": [{"to": "cat", "text": "Whispered with orders"}]})


@pytest.fixture
def over(prepared):
    road = prepared(last_turn)
    return type(road)(road.path.with_name("last"))


def records_in(mails):
    files = ((m["To"].partition("@")[0], *file) for m in mails for file in attached(m).items())
    return {(reader, name): raw for reader, name, raw in files if name.endswith(".zip")}


def unzipped(raw):
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        return "".join(archive.read(name).decode() for name in archive.namelist())


@pytest.mark.parametrize("reader", ["ann", "bob", "public"])
def test_a_links_history_is_then_the_revealed_one_and_no_more(over, reader):
    door = Door(over)
    with zipfile.ZipFile(
        io.BytesIO(door.get(reader, "?download=history.zip", follow_redirects=True).data)
    ) as archive:
        names = [name for name in archive.namelist() if name.endswith(".html")]
    text = "".join(door.get(reader, f"/{name}").text for name in names)
    assert "Seen in hindsight" in text
    assert ("Whispered" in text) == (reader == "bob")
    assert [name for name in ("ann", "bob", "cat") if over.view(name)["key"] in text] == []


def test_everyone_gets_the_records_once_with_nothing_that_is_secret_for_good(over, tmp_path):
    assert send(over).status == 0
    mails = outbox(over)
    assert "has won" in mails[0]["Subject"]
    records, door = records_in(mails), Door(over)
    readers = ("ann", "bob", "cat", "fan")
    assert set(records) == {(reader, name) for reader in readers for name in ending.RECORDS}
    secrets = [*(over.view(p)["key"] for p in readers[:3]), *door.tokens.values(), "example.org"]
    for (reader, name), raw in records.items():
        text = unzipped(raw)
        assert [secret for secret in secrets if secret in text] == []
        is_party = name == "history.zip" and reader in ("bob", "cat")
        assert ("Whispered by letter" in text, "Whispered with" in text) == (is_party, is_party)
        assert ("Whispered to the moderator" in text) == (is_party and reader == "bob")
    assert "Seen in hindsight" in unzipped(records["ann", "history.zip"])
    (tmp_path / "export.zip").write_bytes(records["ann", "export.zip"])
    assert "Verified" in done("verify", tmp_path / "export.zip")
    assert "Nothing is owed" in send(over).out

    for reader, viewer in (("cat", "cat"), ("fan", "public")):
        for name in ending.RECORDS:
            assert f'href="?download={name}"' in door.get(viewer, "/desk").text
            assert door.get(viewer, f"?download={name}").data == records[reader, name]
    assert door.get("ann", "?download=../links.json").status_code == 404


def test_a_game_by_files_hears_of_no_tick_and_ends_by_naming_its_records(game, monkeypatch):
    monkeypatch.chdir(game.path.parent)
    game.start(next_turn=24)
    assert not re.search("tick|export", done("status", game.path.name))
    ended = done("run", game.path.name, "--allow-missing")
    commands = re.findall(r": pbem ((?:export|history) .*)", ended)
    assert all(command in done("status", game.path.name) for command in commands)
    for command in commands:
        done(*command.split())
    assert "Verified" in done("verify", "export.zip")
    assert game.path.with_name("history").is_dir()


def test_a_running_game_has_no_downloads(road):
    door = Door(road)
    assert "download" not in door.get("ann", "/desk").text
    assert {door.get("ann", f"?download={name}").status_code for name in ending.RECORDS} == {404}


def test_a_record_that_is_too_large_is_left_on_the_page(over, monkeypatch):
    monkeypatch.setattr(mailing, "MOST_ATTACHED", 1000)
    assert "history.zip is too large to mail to ann" in send(over).out
    assert records_in(mails := outbox(over)) == {}
    assert "download it from your page" in text_of(mails[-1])


def test_a_failed_export_holds_nothing_back_and_can_be_sent_later(over):
    units = over.path / "pack/units.toml"
    units.write_bytes((sound := units.read_bytes()) + b"# edited\n")
    result, mails = send(over), outbox(over)
    assert (result.status, "export.zip could not be sent" in result.err) == (1, True)
    assert sum("has won" in m["Subject"] for m in mails) == 4
    assert {name for _, name in records_in(mails)} == {"history.zip"}
    assert any(m["To"].startswith("mod") and "export.zip" in m["Subject"] for m in mails)
    units.write_bytes(sound)
    send(over, "--again", "ann")
    assert set(records_in(outbox(over))) == {("ann", name) for name in ending.RECORDS}


def test_a_rollback_drops_records_that_have_not_gone(over):
    send(over)
    over.roll_back(0)
    pbem("mail", "send", over.path)
    assert records_in(outbox(over)) == {}
