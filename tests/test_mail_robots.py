"""Bounces and automatic replies are never answered, and people are never taken for them."""

import base64
import json
import tomllib
from email.utils import make_msgid

import pytest

from tests.support.driving import Game, done
from tests.support.post import configure, fetch, mail, orders, outbox, quoted, summary, text_of

pytestmark = pytest.mark.usefixtures("no_pages")

BOUNCED, PASSED_OVER = "Mail to ann has bounced", "A mail was passed over"
ANN = "From: Ann <ann@example.org>"


def send_reports(road):
    done("mail", "send", configure(road, mail={"spectators": ["fan@example.org"]}).path)


@pytest.fixture
def war(prepared, no_pictures):
    road = prepared(send_reports)
    road.sent = dict(zip(("ann", "bob", "fan"), outbox(road), strict=True))
    return road


def written(game, headers, body, reader="ann"):
    """`body` has slots for what comes back of the mail that the reader was sent."""
    sent = game.sent[reader]
    whole = sent.as_string()
    slots = {
        "whole": whole,
        "headers": whole.partition("\n\n")[0],
        "coded": base64.encodebytes(whole.partition("\n\n")[0].encode()).decode(),
        "id": sent["Message-ID"],
        "text": text_of(sent),
        "quoted": quoted(text_of(sent)),
        "form": (game.path / "turns/00/reports/ann/orders.toml").read_text("utf-8"),
        "orders": orders(game, "ann"),
    }
    text = f"Message-ID: {make_msgid(domain='mx')}\n{headers}\n\n{body}"
    for name, value in slots.items():
        text = text.replace(f"{{{name}}}", value)
    return text.encode()


def parts(headers, kind, *inner):
    """Each inner part starts with its type."""
    body = "".join(f"--cut\nContent-Type: {part}\n" for part in inner) + "--cut--\n"
    return f"{headers}\nContent-Type: multipart/{kind}; boundary=cut", body


def status_report(action, returned="text/rfc822-headers\n\n{headers}"):
    status = f"message/delivery-status\n\nReporting-MTA: dns; mx\n\nAction: {action}\n"
    return parts("From: mx@example.org", "report; report-type=delivery-status", status, returned)


WHOLE = "message/rfc822\n\n{whole}"
SES = {"notificationType": "Bounce", "bouncedRecipients": [{"emailAddress": "ann@example.org"}]}
BOUNCES = {
    "standard": status_report("failed", WHOLE),
    "headers only": status_report("failed"),
    "coded headers": status_report(
        "failed", "text/rfc822-headers\nContent-Transfer-Encoding: base64\n\n{coded}"
    ),
    "qmail": ("From: MAILER-DAEMON@mx\nSubject: failure notice", "Sorry.\n\n{whole}"),
    "no address": ("From: MAILER-DAEMON <>", "{text}"),
    "no domain": ("From: Post Robot\n <MAILER-DAEMON>", "{text}"),
    "exim": ("From: x@mx\nX-Failed-Recipients: ann@example.org", "Gone."),
    "exchange": ("From: it@example.org\nSubject: Undeliverable: [war] The game begins", "{text}"),
    "chinese": ("From: it@mx\nSubject: =?utf-8?b?54Sh5rOV5YKz6YGe?=: [war] x", "{text}"),
    "unknown tongue": ("From: posti@mx\nSubject: Viesti palautui", "Ei onnistu.\n\n{whole}"),
    "attached": parts("From: staff@mx\nSubject: 12345", "mixed", WHOLE),
    "null sender": ("Return-Path: <>\nFrom: robot@mx", "{text}"),
    "html": ("From: it@mx\nContent-Type: text/html", "<p>No&nbsp;luck: user unknown</p>{text}"),
    "no sender": ("Subject: x", "550 5.1.1 <ann@example.org>\n\n{text}"),
    "marked as a reply": ("From: postmaster@mx\nAuto-Submitted: auto-replied", "{text}"),
    "only the address": ("From: postmaster@mx", "No mailbox for <Ann@Example.org>."),
    "from the address": (f"{ANN}\nSubject: Returned mail: user unknown", "{text}"),
    "ses": ("From: no-reply@sns.example", json.dumps(SES)),
    "full": (f"{ANN}\nAuto-Submitted: auto-replied\nIn-Reply-To: {{id}}", "552 5.2.2 Over quota"),
    "as if a reply": ("From: it@mx\nSubject: Re: [war] x", "550 5.1.1 user unknown\n{quoted}"),
    "our own form": parts(
        "From: postmaster@mx\nSubject: Undeliverable: [war] x",
        "mixed",
        "text/plain\n\nSorry.",
        "text/plain; name=orders.toml\n\n{form}",
    ),
    "sieve": parts(
        "From: admin@mx\nAuto-Submitted: auto-replied (rejected)",
        "report; report-type=disposition-notification",
        WHOLE,
    ),
}


@pytest.mark.parametrize("shape", BOUNCES)
def test_a_bounce_is_reported_once_and_never_answered(war, shape):
    raw = written(war, *BOUNCES[shape])
    assert "Left alone" not in fetch(war, raw)
    assert summary(outbox(war)) == [("mod", BOUNCED)]
    assert ("no new mail" in fetch(war, raw), outbox(war)) == (True, [])
    assert war.status()["players"]["ann"]["orders"] == "missing"


def test_the_moderator_hears_what_befell_whose_mail(war):
    complaint = parts("From: a@mx", "report", "message/feedback-report\n\nVersion: 1\n", WHOLE)
    for raw in (
        written(war, *status_report("delayed")),
        written(war, *status_report("failed")),
        written(war, *status_report("failed"), reader="fan"),
        written(war, *status_report("delivered"), reader="bob"),
        written(war, *complaint, reader="bob"),
        written(war, "From: MAILER-DAEMON\nIn-Reply-To: {id}", "It failed."),
    ):
        fetch(war, raw)
    assert [subject for _, subject in summary(outbox(war))] == [
        BOUNCED,
        "Mail to ann is delayed",
        "Mail to bob got an automatic reply",
        "Mail to bob was reported as spam",
        "Mail to fan@example.org has bounced",
        "Mail to someone has bounced",
    ]


@pytest.mark.parametrize("link", ["In-Reply-To: {id}", "Subject: Hiba: [war] The game begins"])
def test_any_programs_mail_about_ours_is_told_once_a_turn(war, link):
    headers = "From: posta@mx\nReturn-Path: <>\nAuto-Submitted: auto-replied"
    assert "Left alone" in fetch(war, written(war, headers, "ann@example.org: megtelt"))
    for _ in range(2):
        fetch(war, written(war, f"{headers}\n{link}", "ann@example.org: megtelt"))
    assert summary(outbox(war)) == [("mod", "Mail to ann got an automatic reply")]


def test_a_bounce_of_the_moderators_own_mail_starts_no_loop(war):
    fetch(war, written(war, *BOUNCES["standard"]))
    (war.sent["mod"],) = outbox(war)
    fetch(war, written(war, *BOUNCES["standard"], reader="mod"))
    assert not outbox(war)


def test_another_games_bounce_and_our_own_mail_are_left_alone(war, tmp_path):
    done("new", (other := Game(tmp_path / "other")).path, "--player=ann", "--player=bob")
    assert "Left alone" in fetch(configure(other), written(war, *BOUNCES["standard"]))
    assert "Left alone" in fetch(war, war.sent["ann"].as_bytes())
    assert "Left alone" in fetch(war, written(war, "From: postmaster@mx", "x@example.net failed"))
    assert outbox(war) + outbox(other) == []


@pytest.mark.parametrize(
    ("headers", "body"),
    [
        (f"{ANN}\nAuto-Submitted: auto-replied", "{orders}"),
        (f"{ANN}\nReturn-Path: <>", "{orders}"),
        (f"{ANN}\nPrecedence: bulk", "{orders}"),
        (f"{ANN}\nX-Autoreply: yes", "{orders}"),
        (f"{ANN}\nX-Apple-Action: VACATION", "{quoted}"),
        (f"{ANN}\nSubject: Automatic reply: [war] The game begins", "Away.\n{quoted}"),
        (f"{ANN}\nSubject: Out of office: [war] x", 'Away.\n> card = "recruit"\n{quoted}'),
        (f"{ANN}\nSubject: Ann Smith is out of the office.", "{quoted}"),
        (f"{ANN}\nSubject: Re: [war] The game begins (Out of office)", "{quoted}"),
        (f"{ANN}\nSubject: Automaattinen vastaus: [war] x", "{quoted}"),
        (f"{ANN}\nSubject: Automatická odpověď: [war] x", "{quoted}"),
        (f"{ANN}\nSubject: AUTO: Ann is away", "{text}"),
        (f"{ANN}\nSubject: 自動回覆: [war] The game begins", "{text}"),
        ("From: no-reply@desk.example\nSubject: [#123] Received", "{quoted}"),
        ("From: a@lists.example\nList-Id: <a.lists.example>", "{quoted}"),
        parts(ANN, "report; report-type=disposition-notification", WHOLE),
    ],
)
def test_an_automatic_reply_is_kept_and_the_moderator_hears_once(war, headers, body):
    raw = written(war, headers, body)
    assert "seems automatic" in fetch(war, raw)
    (note,) = outbox(war)
    assert summary([note]) == [("mod", PASSED_OVER)]
    (kept,) = war.path.glob("mail/received/*.eml")
    assert (kept.name in text_of(note), kept.read_bytes()) == (True, raw)
    fetch(war, raw)
    assert (outbox(war), war.status()["players"]["ann"]["orders"]) == ([], "missing")


@pytest.mark.parametrize(
    ("headers", "body"),
    [
        ("From: a@example.net\nSubject: Auto: my orders", "{orders}"),
        ("From: a@example.net\nSubject: Out of office, so here they are", "{orders}"),
        ("From: a@example.net\nSubject: Fwd: Undeliverable: war", "{orders}\n> {id}"),
        ("From: postmaster@ann.example", "{orders}"),
        (f"{ANN}\nX-Autoreply: false\nAuto-Submitted: ", "{orders}"),
        parts(
            f"{ANN}\nSubject: Auto: in the car",
            "mixed",
            "text/plain\n\n{quoted}",
            'text/plain; name=orders.toml\n\n"card" = "harvest"',
        ),
        ("From: a@example.net", "My last mail could not be delivered, is it on?\n{quoted}"),
        ("From: Amy M Daemon <a@example.net>", "{orders}"),
        ("From: a@example.net\nAuto-Submitted: no", "{orders}"),
        ("From: a@example.net\nList-Id: <war.example.org>\nPrecedence: bulk", "{orders}"),
        ("From: a@example.net\nX-Auto-Response-Suppress: All", "{orders}"),
        (f"{ANN}\nSubject: Re: Undeliverable", "Why did this come?\n{quoted}"),
        (f"{ANN}\nList-Id: <war.example.org>", "Did mine arrive?\n{quoted}"),
        ("From: a@example.net\nSubject: Re: [war] x", "Mine could not be delivered?\n{quoted}"),
        parts("From: a@example.net\nSubject: Fwd: x", "mixed", "text/plain\n\nRight?", WHOLE),
        parts(
            "From: a@example.net\nSubject: Undeliverable: war",
            "mixed",
            "text/plain\n\n{orders}",
            "message/rfc822\n\nFrom: MAILER-DAEMON\nContent-Type: message/delivery-status\n\nA: b",
        ),
    ],
)
def test_a_person_is_answered_however_like_a_program_they_look(war, headers, body):
    fetch(war, written(war, headers, body))
    assert [to for to, _ in summary(outbox(war))] == ["ann", "mod"][: 1 + ("?" in body)]


def test_a_reply_that_has_lost_its_key_is_not_dropped_in_silence(war):
    raw = written(war, "From: a@example.net\nIn-Reply-To: {id}", "card = 4")
    assert "has no player's key" in fetch(war, raw)
    fetch(war, raw)
    assert summary(outbox(war)) == [("mod", PASSED_OVER)]


def test_mail_for_a_generals_seat_is_not_dropped_in_silence(war):
    done("seat", war.path, "ann", "--bot", "--reason=gone")
    (save,) = war.path.glob("corrections/*/save.toml")
    fetch(war, mail(tomllib.loads(save.read_text("utf-8"))["campaign"]["keys"]["ann"]))
    assert ("mod", "A letter from ann") in summary(outbox(war))


def test_all_that_one_fetch_passes_over_is_told_in_one_mail(war, tmp_path):
    nested = b"".join(
        b'Content-Type: multipart/mixed; boundary="%d"\n\n--%d\n' % (n, n) for n in range(2000)
    )
    (folder := tmp_path / "saved").mkdir()
    (folder / "huge.eml").write_bytes(mail("Buy") + b"x" * 10_000_000)
    (folder / "nested.eml").write_bytes(nested)
    for _ in range(2):
        done("mail", "fetch", war.path, "--from", folder)
    (note,) = outbox(war)
    assert "huge.eml: over 10,000,000 bytes" in text_of(note)
    assert "nested.eml: it is malformed" in text_of(note)
