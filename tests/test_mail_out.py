"""The mail that `pbem mail send` writes, and for whom."""

import io
import zipfile
from email import message_from_bytes

import pytest

from tests.support.driving import done
from tests.support.post import (
    attached,
    configure,
    fetch,
    orders,
    outbox,
    send,
    summary,
    text_of,
)


def test_each_reader_gets_one_mail_with_all_that_they_need(road):
    configure(
        road, name="Zoë's =?utf-8?q?a=0ABcc:_x?= 戰爭", mail={"spectators": ["fan@bücher.example"]}
    )
    assert "outbox" in done("mail", "send", road.path)
    ann, bob, fan = mails = outbox(road)
    assert [m["To"] for m in mails] == [
        "ann@example.org",
        "bob@example.org",
        "fan@xn--bcher-kva.example",
    ]
    assert "戰爭] The game begins" in ann["Subject"]
    assert (ann["Bcc"], ann["From"], ann["Auto-Submitted"]) == (
        None,
        "war@example.org",
        "auto-generated",
    )
    assert done("show", road.path, "--brief", "--as", "ann") in text_of(ann)
    assert attached(ann) == {
        n: road.file("ann", n).read_bytes() for n in ("report.html", "report.json", "orders.toml")
    }
    (picture,) = (part for part in ann.walk() if part.get_content_type() == "image/png")
    assert picture.get_content().startswith(b"\x89PNG")
    assert f'src="cid:{picture["Content-ID"][1:-1]}"' in ann.get_body(["html"]).get_content()
    assert attached(fan)["report.json"] == road.file("public", "report.json").read_bytes()
    assert road.view("ann")["key"] not in text_of(bob) + text_of(fan)
    assert not any(part.defects for part in ann.walk())


def test_mail_is_threaded_and_sent_once_unless_asked_again(road, no_pictures):
    done("mail", "send", configure(road).path)
    first = outbox(road)[0]
    assert "Nothing is owed" in done("mail", "send", road.path)
    road.play().play()
    done("mail", "send", road.path, "--again", "Ann", "--turn", 1)
    mails = outbox(road)
    assert [to for to, _ in summary(mails)] == ["ann"] * 3 + ["bob"] * 2
    assert {m["References"] for m in mails} == {first["References"]}
    assert len({m["Message-ID"] for m in [first, *mails]}) == 6


def test_a_newcomer_gets_the_history_and_one_who_left_only_a_notice(road, no_pictures):
    done("mail", "send", configure(road).play().path)
    done("seat", road.path, "ann", "--email=eve@example.org", "--reason=a swap")
    done("seat", road.path, "bob", "--bot", "--reason=gone")
    done("mail", "send", road.path)
    mails = outbox(road)
    assert [m["Subject"] for m in mails if m["To"] == "bob@example.org"] == [
        "[war] A bot has taken your seat"
    ]
    assert [m["Subject"] for m in mails if m["To"] == "ann@example.org"] == [
        "[war] Your seat has changed hands"
    ]
    assert {m["To"] for m in mails} == {"ann@example.org", "bob@example.org", "eve@example.org"}
    (history,) = (files["history.zip"] for files in map(attached, mails) if "history.zip" in files)
    assert "history/turn-00.html" in zipfile.ZipFile(io.BytesIO(history)).namelist()


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("straße.example", "xn--strae-oqa.example"),
        ("उदाहरण.भारत", "xn--p1b6ci4b4b3a.xn--h2brj9c"),
        ("βόλος.example", "xn--nxasmm1c.example"),
        ("Bu\u0308cher.example", "xn--bcher-kva.example"),
    ],
)
def test_mail_goes_to_the_domain_that_was_typed(road, no_pictures, typed, sent):
    players = {"ann": {"email": f"a@{typed}"}, "bob": {"email": "a@strasse.example"}}
    done("mail", "send", configure(road, players=players, send_to=f"war@{typed}").path)
    ann, _ = outbox(road)
    assert (ann["To"], ann["From"], ann["Reply-To"]) == (f"a@{sent}", f"war@{sent}", f"war@{sent}")


def test_a_receipt_is_an_automatic_reply_to_the_mail_that_it_answers(road, no_pictures):
    done("mail", "send", configure(road).path)
    report, theirs = outbox(road)[0], f"<{'LONG' * 25}@outlook.example>"
    thread = [report["References"], report["Message-ID"]]
    headers = f"Message-ID: {theirs}\nReferences: {' '.join(thread)} <bad\x01id>\n"
    fetch(road, f"{headers}\n{orders(road, 'ann')}".encode())
    (file,) = road.path.glob("outbox/*")
    receipt = message_from_bytes(file.read_bytes())
    assert (receipt["Auto-Submitted"], receipt["In-Reply-To"]) == ("auto-replied", theirs)
    assert receipt["References"].split() == [*thread, theirs]


def test_one_who_is_out_of_the_game_is_sent_no_rivals_report(game, no_pictures):
    cat = {"faction": "undead", "dials": {"food": 3, "wood": 2, "ore": 2}, "out": True}
    game.start(players={"cat": cat}, areas={"UA": {"hex": [6, 0], "home": "cat"}})
    configure(game, players={"cat": {"email": "ann@example.org"}})
    assert "ann and cat have the same address" in send(game).err
    assert [m["To"] for m in outbox(game)] == [None, "bob@example.org", None]


def test_the_first_reports_can_say_where_orders_go(game):
    assert "not one mail address" in game.try_start("--send-to=war").err
    assert game.start("--send-to=war@example.org").view("ann")["send_to"] == "war@example.org"
    assert game.play().view("ann")["send_to"] == "war@example.org"
