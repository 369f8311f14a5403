"""`read_from`: each mail of a mailbox on the disk is read once, whatever is done to the mailbox."""

import mailbox
import os
from contextlib import closing, suppress

import pytest

from pbem.mail import fetching
from tests.support.driving import done, pbem
from tests.support.faults import Died
from tests.support.post import configure, fetch, mail, orders, outbox, summary

pytestmark = pytest.mark.usefixtures("no_pages")

POSTMARK = b"From a@example.net Mon Mar  3 12:00:00 2025\n"


@pytest.fixture
def box(road, tmp_path):
    configure(road, mail={"read_from": "../box"})
    return tmp_path / "box"


@pytest.fixture
def reading(monkeypatch):
    """Notes each mail as it is parsed, and then calls `then`."""

    class Reading(list):
        def then(self):
            pass

    def read_mail(raw, usual=fetching.read_mail):
        read.append(raw)
        read.then()
        return usual(raw)

    read = Reading()
    monkeypatch.setattr(fetching, "read_mail", read_mail)
    return read


def add(kind, path, *mails):
    with closing(kind(path)) as opened:
        for raw in mails:
            opened.add(raw)


def mbox(*mails):
    return b"".join(POSTMARK + raw.replace(b"\r", b"") + b"\n" for raw in mails)


def answered(game):
    done("mail", "fetch", game.path)
    return [to for to, subject in summary(outbox(game)) if "accepted" in subject]


@pytest.mark.parametrize("kind", [mailbox.mbox, mailbox.Maildir])
def test_no_mail_is_read_twice_even_if_a_fetch_is_killed(road, box, reading, kind):
    def die():
        if len(reading) == 3:
            raise Died

    add(kind, box, mail("Buy"), mail("Buy now"), mail("Buy more"), mail(orders(road, "ann")))
    reading.then = die
    with suppress(Died):
        pbem("mail", "fetch", road.path)
    assert (answered(road), len(reading)) == (["ann"], 5)
    for file in box.glob("new/*"):
        file.rename(box / "cur" / f"{file.name}:2,S")
    add(kind, box, mail(orders(road, "bob")))
    assert (answered(road), answered(road), len(reading)) == (["bob"], [], 6)


def test_an_mbox_that_is_rewritten_loses_nothing(road, box):
    ann, bob = (
        mail(orders(road, name), headers={"Message-ID": "<1@x>"}) for name in ("ann", "bob")
    )
    spam = mail("Buy now")
    box.write_bytes(mbox(spam, ann))
    before = box.stat()
    assert answered(road) == ["ann"]
    box.write_bytes(mbox(bob, spam))
    os.utime(box, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert (box.stat().st_size, answered(road)) == (before.st_size, ["bob"])
    box.write_bytes(mbox(b"Status: RO\n" + ann, mail(orders(road, "bob", "1"))))
    assert answered(road) == ["bob"]


def test_an_mbox_that_is_compacted_during_a_fetch_loses_nothing(road, box, reading):
    def compact():
        if len(reading) == 1:
            box.write_bytes(mbox(ann))

    ann = mail(orders(road, "ann"))
    box.write_bytes(mbox(*(mail("Buy now\n" * 90_000) for _ in range(5)), ann))
    reading.then = compact
    assert answered(road) == ["ann"]


def test_a_mail_that_moves_during_a_fetch_is_read_by_that_fetch(road, box, reading):
    def move():
        for file in box.glob("new/*"):
            file.rename(box / "cur" / f"{file.name}:2,S")

    add(mailbox.Maildir, box, mail(orders(road, "ann")), mail(orders(road, "bob")))
    reading.then = move
    assert answered(road) == ["ann", "bob"]


def dated(game, card, date):
    return mail(orders(game, "ann", card), headers={"Received": f"by x; {date}"})


@pytest.mark.parametrize("future", ["3 Mar 2026 12:00 +0000", "31 Dec 9999 23:59 -1200"])
def test_a_date_in_the_future_is_unknown_in_a_folder(road, box, now, future):
    box.mkdir()
    (box / "old.eml").write_bytes(dated(road, "harvest", future))
    os.utime(box / "old.eml", (now().timestamp() - 7200,) * 2)
    (box / "new.eml").write_bytes(dated(road, "conquer", "3 Mar 2025 11:00 +0000"))
    assert answered(road) == ["ann", "ann"]
    assert "conquer" in (road.inbox / "ann.toml").read_text("utf-8")


def test_a_date_in_the_future_makes_no_later_mail_of_an_mbox_seem_new(road, box, now):
    spam = mail("Buy now", headers={"Received": "by x; 3 Mar 2026 12:00 +0000"})
    box.write_bytes(b"From x\n" + spam + mbox(dated(road, "harvest", "3 Mar 2025 10:00 +0000")))
    fetch(road, dated(road, "conquer", "3 Mar 2025 11:00 +0000"))
    assert "ann: orders not used" in done("mail", "fetch", road.path)


def test_a_huge_mail_in_an_mbox_hides_none_after_it(road, box):
    box.write_bytes(mbox(mail("Buy") + b"x" * 13_000_000 + b"\n", mail(orders(road, "bob"))))
    assert answered(road) == ["bob"]


def test_a_line_that_the_mbox_escaped_is_no_quotation(road, box):
    letter = '[[message]]\nto = "bob"\ntext = """Peace.\nFrom the north."""\n'
    add(mailbox.mbox, box, mail(orders(road, "ann", more=letter)))
    assert answered(road) == ["ann"]
    assert "\nFrom the north." in (road.inbox / "ann.toml").read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "wrap"),
    [
        ("mbox", mbox),
        ("1F/Data/Messages/7.emlx", lambda raw: b"%d  \n%b<?xml?>\n<plist/>" % (len(raw), raw)),
    ],
)
def test_apple_mails_folder_is_read(road, tmp_path, name, wrap):
    (file := tmp_path / "War.mbox" / name).parent.mkdir(parents=True)
    file.write_bytes(wrap(mail(orders(road, "ann"))))
    said = done("mail", "fetch", configure(road).path, "--from", tmp_path / "War.mbox")
    assert "ann: orders accepted" in said
    assert "plist" not in (road.inbox / "ann.toml").read_text("utf-8")
