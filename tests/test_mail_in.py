"""`pbem mail fetch`, from files."""

import hashlib
import mailbox
import os
import random
from email import message_from_bytes, policy
from email.message import EmailMessage

import pytest

from pbem.mail import receiving
from tests.support.driving import done, pbem
from tests.support.post import (
    attached,
    configure,
    fetch,
    mail,
    orders,
    outbox,
    quoted,
    summary,
    text_of,
)

PASSED_ON = "Your words, with no orders, have gone to the moderator"
pytestmark = pytest.mark.usefixtures("no_pages")

MESSAGE = "和平？ " + "Let us keep the peace along the river. " * 3 + "Yes?"
LETTER = f'[[message]]\nto = "bob"\ntext = "{MESSAGE}"\n'


@pytest.fixture
def war(road):
    return configure(road)


def card_in(game, player="ann"):
    path = game.inbox / f"{player}.toml"
    if game.status()["players"][player]["orders"] != "in":
        return None
    return done("check", path, "--game", game.path).partition("You play ")[2].partition(",")[0]


def form(game):
    return game.file("ann", "orders.toml").read_text("utf-8")


def html(text):
    lines = "".join(
        f"<div>{line.replace(' ', '&nbsp;', 1)}<br></div>" for line in text.splitlines()
    )
    return mail(f"<style>p {{ a = 1 }}</style>{lines}".replace('"', "&quot;"), subtype="html")


def flowed(text):
    lines = text.replace("river. ", "river.  \n").replace("和平", "和 \n平")
    return mail(lines, cte="base64", params={"format": "flowed", "delsp": "yes"})


def big5_attachment(text):
    message = EmailMessage()
    message.set_content("See attached.")
    message.add_attachment(text, charset="big5", filename="命令.txt")
    return message.as_bytes()


@pytest.mark.parametrize(
    "write",
    [
        lambda text: mail(f"Hello!\n\n{text}\n-- \nAnn\nTo: everyone", cte="quoted-printable"),
        lambda text: mail(text, cte="base64"),
        lambda text: mail(text, charset="big5", cte="8bit"),
        lambda text: mail(text, charset="gb2312", cte="base64"),
        lambda text: mail(text, cte="8bit").replace(b"utf-8", b"x-unknown"),
        lambda text: mail("Here.", {"orders.toml": text.encode(), "cat.png": b"\x89PNG"}),
        lambda text: mail("", {"notes": text.encode("utf-16")}),
        big5_attachment,
        html,
        flowed,
    ],
)
def test_orders_are_found_however_they_were_sent(war, write):
    assert "ann: orders accepted" in fetch(war, write(orders(war, "ann", more=LETTER)))
    war.send("bob")
    done("run", war.path)
    assert MESSAGE in war.report("bob")


def test_the_receipt_goes_to_the_address_on_record_with_the_forecast_and_the_digest(war):
    sent = orders(war, "ann").encode()
    fetch(
        war,
        mail("", {"orders.toml": sent}, {"From": "bob@example.org", "Reply-To": "x@example.net"}),
    )
    (receipt,) = outbox(war)
    assert (receipt["To"], receipt["Auto-Submitted"]) == ("ann@example.org", "auto-replied")
    assert "You play Harvest" in text_of(receipt)
    assert hashlib.sha256(sent).hexdigest() in text_of(receipt)
    assert (war.inbox / "ann.toml").read_bytes() == sent
    assert list(attached(receipt).values()) == [sent]


@pytest.mark.parametrize(
    "reply",
    [
        lambda old: mail(f'card = "conquer"\n\n{quoted(old)}'),
        lambda old: mail(f'{quoted(old)}\nHi,\ncard = "conquer"\nThanks'),
        lambda old: mail(f'card = "conquer"\n\n-----Original Message-----\nFrom: war\n\n{old}'),
        lambda old: mail(f'card = "conquer"\n\nFrom: War <war@example.org>\nSent: Monday\n\n{old}'),
        lambda old: mail(
            f"card = 3<div>Mo wrote:</div><blockquote><pre>{old}</pre></blockquote>", subtype="html"
        ),
        lambda old: mail(quoted(old).replace('> card = "recruit"', '> card = "recruit"\ncard = 3')),
        lambda old: mail(quoted(old).replace('"recruit"', '"conquer"')),
        lambda old: mail('turn = 1\ncard = "conquer"', {"orders.toml": old.encode()}),
        lambda old: mail(old.replace('"recruit"', '"conquer"') + "\n\n" + old),
        lambda old: mail(f"card = 3\n\nOn 3 March, War <war@example.org> wrote:\n\n{old}"),
        lambda old: mail(f"card = 3\n{'_' * 32}\nVan: war@example.org\nVerzonden: ma\n\n{old}"),
        lambda old: mail(f"card = 3\n\nDa: war@example.org\nInviato: lunedì\n\n{old}"),
    ],
)
def test_new_text_beats_the_form_that_it_quotes(game, reply):
    war = configure(game.start(areas={"HA": {"stronghold": "intact"}}))
    assert 'card = "recruit"' in form(war)
    fetch(war, reply(form(war)))
    assert card_in(war) == "Conquer"


@pytest.mark.parametrize("part", ["plain", "html"])
def test_a_reply_to_the_report_needs_only_the_orders(war, no_pictures, part):
    done("mail", "send", war.path)
    sent = outbox(war)[0].get_body([part]).get_content()
    body = (
        f"<p>card = 4</p><blockquote>{sent}</blockquote>"
        if part == "html"
        else f"card = 4\n{quoted(sent)}"
    )
    fetch(war, mail(body, subtype=part))
    assert card_in(war) == "Harvest"


@pytest.mark.parametrize(
    ("later", "subject"),
    [
        (lambda war: mail(orders(war, "ann", "surrender")), "Orders rejected"),
        (lambda war: mail(orders(war, "ann", "fortify", "player = 'bob'")), "Orders rejected"),
        (lambda war: mail(orders(war, "ann").replace("turn = 1", "turn = 0")), "Stale orders"),
        (lambda war: mail("Thanks!\n" + quoted(form(war))), PASSED_ON),
        (
            lambda war: mail("Did these come?\n" + quoted(orders(war, "ann", "fortify"))),
            PASSED_ON,
        ),
        (lambda war: mail("", {"orders.toml": form(war).encode()}), "Orders not used"),
        (
            lambda war: mail(f"Card:\n\nFrom: war@example.org\nSent: Monday\n\n{form(war)}"),
            PASSED_ON,
        ),
        (
            lambda war: mail(orders(war, "ann"), {"photo.jpg": b""}) + b"x" * 10_000_000,
            "Orders not read",
        ),
        (lambda war: mail(form(war)[:-40]), "Orders rejected"),
        (lambda war: mail(quoted(form(war)), {"orders.docx": b"PK\x03\x04"}), "Orders rejected"),
        (
            lambda war: mail("", {c: orders(war, "ann", c).encode() for c in "12"}),
            "Orders rejected",
        ),
        (
            lambda war: mail(
                orders(war, "ann", "1"), headers={"Received": "by x; 1 Jan 2020 10:00 +0000"}
            ),
            "Orders not used",
        ),
    ],
)
def test_good_orders_are_not_displaced(war, later, subject):
    fetch(war, mail(orders(war, "ann", "conquer")))
    outbox(war)
    fetch(war, later(war))
    (receipt,) = [each for each in outbox(war) if each["To"] != "mod@example.org"]
    assert summary([receipt]) == [("ann", subject)]
    assert "Your earlier orders for turn 1 still stand" in text_of(receipt)
    assert (card_in(war), card_in(war, "bob")) == ("Conquer", None)


@pytest.mark.parametrize(
    "reply",
    [
        lambda slip: f"{LETTER}\nThanks, Ann\n\n" + slip.replace("> key", "card = 3\n> key"),
        lambda slip: slip.replace("> key", "card = 3\n> key") + LETTER,
        lambda slip: f"turn = 1\ncard = 3\n{LETTER}" + slip.replace("> key", "wait = true\n> key"),
    ],
)
def test_what_is_typed_inside_and_outside_a_quotation_all_counts(war, reply):
    fetch(war, mail(orders(war, "ann")))
    fetch(war, mail(reply(quoted(text_of(outbox(war)[0])))))
    assert card_in(war) == "Conquer"
    assert MESSAGE in (war.inbox / "ann.toml").read_text("utf-8")


@pytest.mark.parametrize("line", ["_" * 30, "As agreed with bob@example.org on the 3rd:"])
def test_a_line_between_orders_drops_none_in_silence(war, line):
    said = fetch(war, mail(orders(war, "ann", more=f"{line}\n{LETTER}")))
    assert "orders rejected" in said


def test_a_receipts_attachment_is_a_quotation_until_it_is_edited(war):
    fetch(war, mail(orders(war, "ann", "fortify")))
    ((name, raw),) = attached(outbox(war)[0]).items()
    fetch(war, mail('turn = 1\ncard = "conquer"', {name: raw}))
    assert "not used" in fetch(war, mail("Thanks", {name: raw.replace(b"\n", b"\r\n")}))
    assert card_in(war) == "Conquer"
    outbox(war)
    fetch(war, mail("card = 1", {name: raw.replace(b"fortify", b"harvest")}))
    assert card_in(war) == "Harvest"
    assert 'Not read: "card = 1"' in text_of(outbox(war)[0])


def test_a_report_that_comes_back_whole_is_no_orders(war):
    files = {name: war.file("ann", name).read_bytes() for name in ("report.json", "orders.toml")}
    assert "no orders found" in fetch(war, mail("Got it. Orders tomorrow.", files))


def test_orders_in_a_forwarded_mail_are_found(war):
    outer = EmailMessage()
    outer.set_content("These came to me by mistake.")
    inner = mail("", {"orders.toml": orders(war, "ann").encode()})
    outer.add_attachment(message_from_bytes(inner, policy=policy.default))
    fetch(war, outer.as_bytes())
    assert card_in(war) == "Harvest"


def test_one_mail_can_carry_the_files_of_several_seats_and_games(war):
    files = {"other.toml": b'turn = 1\nkey = "of-another-game"\ncard = 1'}
    files |= {"a.toml": orders(war, "ann").encode(), "b.toml": orders(war, "bob", "3").encode()}
    fetch(war, mail("", files))
    assert (card_in(war), card_in(war, "bob")) == ("Harvest", "Conquer")


@pytest.mark.parametrize("is_attached", [False, True])
def test_what_has_no_key_is_the_writers_whoever_elses_file_comes_too(war, is_attached):
    mine, slip = "turn = 1\ncard = 4\n", quoted(f'key = "{war.view("ann")["key"]}"')
    files = {"bob.toml": orders(war, "bob", "3").encode()}
    files |= {"mine.toml": mine.encode()} if is_attached else {}
    fetch(war, mail(mine * (not is_attached) + slip, files))
    assert (card_in(war), card_in(war, "bob")) == ("Harvest", "Conquer")


def test_two_players_who_type_the_same_orders_each_keep_their_own(war):
    def reply(name, card):
        fetch(war, mail(f"card = {card}\n" + quoted(war.file(name, "orders.toml").read_text())))

    for name, card in (("ann", 4), ("bob", 4), ("bob", 3)):
        reply(name, card)
    assert (card_in(war), card_in(war, "bob")) == ("Harvest", "Conquer")
    reply("bob", 4)
    done("seat", war.path, "bob", "--bot", "--reason=gone")
    assert [path.name for path in war.inbox.iterdir()] == ["ann.toml"]


@pytest.mark.parametrize("part", ["plain", "html"])
@pytest.mark.parametrize("opening", ["turn = 1", "turn = 2", "# pbem orders begin\nturn = 2"])
def test_a_rivals_message_is_never_taken_for_orders(war, no_pictures, part, opening):
    war.play(bob={"message": {"to": "ann", "text": f"Try:\n{opening}\nresign = true\ncard = 1"}})
    done("mail", "send", war.path)
    sent = outbox(war)[0].get_body([part]).get_content()
    quotation = f"<blockquote>{sent}</blockquote>" if part == "html" else f"\n{quoted(sent)}"
    assert "no orders found" in fetch(war, mail(f"Thanks!{quotation}", subtype=part))
    fetch(war, mail(f"card = 4{quotation}", subtype=part))
    assert card_in(war) == "Harvest"


def test_a_reply_that_the_moderator_forwards_counts(war):
    fetch(war, mail(orders(war, "ann", "surrender")))
    fetch(war, mail(quoted("card = 4\n\n" + quoted(text_of(outbox(war)[0])))))
    assert card_in(war) == "Harvest"


def test_late_orders_count_once_a_rollback_reopens_their_turn(war):
    late = mail(orders(war, "ann"))
    done("run", war.path, "--allow-missing")
    assert "stale" in fetch(war, late)
    assert "no new mail" in fetch(war, late)
    assert "ann: orders accepted" in war.roll_back(0)
    assert "no new mail" in fetch(war, late)


def test_a_run_judges_the_late_mail_that_a_killed_rollback_left(war, monkeypatch):
    late = mail(orders(war, "ann", "conquer"))
    fetch(war, mail(orders(war, "ann")))
    done("run", war.path, "--allow-missing")
    fetch(war, late)
    monkeypatch.setattr("pbem.cli.correcting.judge_late_mail", lambda game, turn: None)
    war.roll_back(0)
    refused = war.run()
    assert (refused.status, "ann: orders accepted" in refused.out) == (1, True)
    done("run", war.path, "--allow-missing")
    assert "conquer" in (war.path / "turns/01/orders/ann.toml").read_text("utf-8")


def test_forms_stay_good_when_the_game_is_renamed(war):
    configure(war, name="The Winter War")
    fetch(war, mail(form(war)))
    assert card_in(war)
    war.send("bob", game="The Winter War")
    done("run", war.path)
    war.send("bob", "harvest", game="war")
    assert 'This game is "The Winter War"' in war.run().err


def test_a_fault_in_reading_one_mail_does_not_stop_the_next(war, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(receiving, "find_orders", lambda *_: 1 / 0)
        fetch(war, raw := mail(orders(war, "ann")))
    assert summary(outbox(war)) == [("ann", "Orders not read")]
    assert "no new mail" in fetch(war, raw)


@pytest.mark.parametrize("kind", [mailbox.mbox, mailbox.Maildir])
def test_the_latest_to_arrive_wins_and_a_second_fetch_does_nothing(war, tmp_path, kind):
    box = kind(tmp_path / "box")
    for number, card in enumerate(("fortify", "conquer")):
        key = box.add(
            mail(orders(war, "ann", card), headers={"Date": f"{9 - number} Jan 2025 10:00 +0000"})
        )
        for path in tmp_path.glob(f"box/new/{key}"):
            os.utime(path, (number, 1e9 + number))
    box.close()
    before = {path: path.read_bytes() for path in tmp_path.glob("box*/**/*") if path.is_file()}
    done("mail", "fetch", war.path, "--from", tmp_path / "box")
    assert (card_in(war), len(outbox(war))) == ("Conquer", 2)
    assert "no new mail" in done("mail", "fetch", war.path, "--from", tmp_path / "box")
    assert not outbox(war)
    assert all(path.read_bytes() == raw for path, raw in before.items())


def test_mail_replaces_a_file_that_the_moderator_saved_and_keeps_it(war):
    os.utime(war.write("from chat.txt", by_hand := b"turn = 1\nplayer = 'ann'\ncard = 8"), (0, 0))
    fetch(war, mail(orders(war, "ann")))
    assert [path.name for path in war.inbox.iterdir()] == ["ann.toml"]
    assert by_hand in war.snapshot().values()


def test_without_the_key_the_from_line_proves_nothing(war):
    before = war.snapshot()
    forged = 'turn = 1\nplayer = "ann"\nkey = "a-guess"\ncard = 1'
    assert "Left alone" in fetch(war, mail(forged, headers={"From": "ann@example.org"}))
    assert war.snapshot().keys() - before.keys() == {"mail/state.json"}


def test_receipts_are_capped_but_orders_still_count(war, now):
    for card in ["fortify"] * 11 + ["conquer"]:
        fetch(war, mail(orders(war, "ann", card)))
    assert (len(outbox(war)), card_in(war)) == (10, "Conquer")
    now.pass_(hours=25)
    fetch(war, mail(orders(war, "ann")))
    assert len(outbox(war)) == 1


def test_huge_or_malformed_mail_stops_nothing(war, tmp_path):
    key, chance, good = war.view("ann")["key"], random.Random(8), html(orders(war, "ann"))
    nested = b"".join(
        b'Content-Type: multipart/mixed; boundary="%d"\n\n--%d\n' % (n, n) for n in range(2000)
    )
    bad = [
        b"X: " + b"x" * 11_000_000,
        nested,
        b"",
        b"\xff\xfe\0",
        mail(f"{key}\ncard = " + "[" * 400_000),
    ]
    bad += [mail(f"{key} <![x" + "<blockquote>" * 9999, subtype="html"), mail(key + "\n>" * 99_999)]
    bad += [
        bytes(chance.randrange(256) if chance.random() < 0.01 else b for b in good)
        for _ in range(30)
    ]
    (folder := tmp_path / "saved").mkdir()
    for number, raw in enumerate([*bad, mail(orders(war, "bob"))]):
        (folder / f"{number:02}.eml").write_bytes(raw)
    assert "00.eml: over 10,000,000 bytes" in done("mail", "fetch", war.path, "--from", folder)
    assert card_in(war, "bob") == "Harvest"
    assert "Passed over" not in done("mail", "fetch", war.path, "--from", folder / "00.eml")


@pytest.mark.parametrize(
    ("source", "cause"), [("game.toml", "not mail"), ("nowhere", "no such file")]
)
def test_what_is_not_mail_is_refused(war, source, cause):
    assert cause in pbem("mail", "fetch", war.path, "--from", war.path / source).err
    assert "No mailbox" in pbem("mail", "fetch", war.path).err
