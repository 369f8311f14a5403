"""`pbem mail send`, to the outbox and to a real SMTP server."""

import io
import shlex
import shutil
import ssl
import sys
import zipfile
from datetime import UTC, datetime
from email import message_from_bytes

import pytest
import trustme
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization

from tests.support.driving import done, pbem
from tests.support.post import attached, configure, fetch, mail, orders, outbox, summary, text_of
from tests.support.servers import AUTHORITY, CERTIFICATE, HOST, PASSWORD, Smtp

ECHO = shlex.join([sys.executable, "-c", "import os; print(os.environ['WAR_PASSWORD'])"])
pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data:DeprecationWarning")


@pytest.fixture
def served(road, monkeypatch, no_pictures):
    servers = []

    def serve(security="starttls", certificate=CERTIFICATE, **post):
        servers.append(smtp := Smtp(security))
        smtp.certificate = certificate
        smtp.start()
        AUTHORITY.cert_pem.write_to_path(road.path / "ca.pem")
        login = {"user": "war@example.org", "password_env": "WAR_PASSWORD", "ca_file": "ca.pem"}
        where = {"host": HOST, "port": smtp.port, "security": security}
        configure(road, mail=login | {"smtp": where} | post)
        return smtp

    monkeypatch.setenv("WAR_PASSWORD", PASSWORD)
    yield serve
    for smtp in servers:
        smtp.stop()


def send(game, *flags):
    return pbem("mail", "send", game.path, *flags)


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
        "[war] A general has taken your seat"
    ]
    assert {m["To"] for m in mails} == {"eve@example.org", "bob@example.org"}
    (history,) = (files["history.zip"] for files in map(attached, mails) if "history.zip" in files)
    assert "history/turn-00.html" in zipfile.ZipFile(io.BytesIO(history)).namelist()


@pytest.mark.parametrize(
    ("security", "post"),
    [
        ("tls", {}),
        ("starttls", {"oauth2": True}),
        (
            "plain",
            {
                "password_env": "",
                "password_command": ECHO,
            },
        ),
    ],
)
def test_mail_goes_through_a_server_and_the_password_is_never_stored(road, served, security, post):
    smtp = served(security, **post)
    assert send(road).status == 0
    assert [to for to, _ in smtp.taken()] == ["ann@example.org", "bob@example.org"]
    assert not outbox(road)
    assert not any(b"sesame" in raw for raw in road.snapshot().values())


@pytest.mark.parametrize("security", ["tls", "starttls"])
def test_an_unknown_certificate_is_refused(road, served, security):
    smtp = served(security, ca_file="")
    assert "certificate cannot be trusted" in send(road).err
    assert (smtp.tries, len(outbox(road))) == ([], 2)


def test_a_server_that_offers_no_tls_gets_nothing(road, served):
    smtp = served("plain")
    road.edit("game.toml", '"plain"', '"starttls"')
    assert "STARTTLS" in send(road).err
    assert smtp.tries == []


def without_authority_key():
    """As older tools make them, and Python 3.13 refuses."""
    good = x509.load_pem_x509_certificate(CERTIFICATE.cert_chain_pems[0].bytes())
    builder = x509.CertificateBuilder(
        good.issuer, good.subject, good.public_key(), 1, datetime(2020, 1, 1), datetime(2200, 1, 1)
    ).add_extension(
        good.extensions.get_extension_for_class(x509.SubjectAlternativeName).value, False
    )
    key = serialization.load_pem_private_key(AUTHORITY.private_key_pem.bytes(), None)
    pem = builder.sign(key, hashes.SHA256()).public_bytes(serialization.Encoding.PEM)
    return trustme.LeafCert(CERTIFICATE.private_key_pem.bytes(), pem, [])


@pytest.mark.parametrize(
    ("certificate", "told"),
    [
        (without_authority_key, "strict checks that Python makes since 3.13: Missing Authority"),
        (lambda: AUTHORITY.issue_cert(HOST, not_after=datetime(2020, 1, 1, tzinfo=UTC)), "clock"),
        (lambda: AUTHORITY.issue_cert("mail.invalid"), "the name that its certificate has"),
    ],
)
def test_a_refused_certificate_is_given_its_true_cause(
    road, served, monkeypatch, certificate, told
):
    def as_in_python_3_13(usual=ssl.create_default_context, **options):
        context = usual(**options)
        context.verify_flags |= ssl.VERIFY_X509_STRICT
        return context

    served(certificate=certificate())
    monkeypatch.setattr(ssl, "create_default_context", as_in_python_3_13)
    said = send(road).err
    assert (told in said, "set `ca_file`" in said) == (True, False)


@pytest.mark.parametrize("encoding", ["ascii", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("typed", ["~/password.txt", "../password.txt"])
def test_the_password_can_be_in_a_file_from_any_editor(road, served, monkeypatch, encoding, typed):
    monkeypatch.setenv("HOME", str(road.path.parent))
    smtp = served(password_env="", password_file=typed)
    said = send(road).err
    assert ("`password_file` cannot be read" in said, "password.txt" in said) == (True, True)
    road.path.with_name("password.txt").write_bytes(f"{PASSWORD}\r\n".encode(encoding))
    assert (send(road).status, len(smtp.taken())) == (0, 2)


@pytest.mark.parametrize("key", ["password_file", "password_command"])
def test_a_path_that_was_tried_is_shown_unless_it_may_be_the_password(road, served, key):
    served(**{"password_env": "", key: "hunter/2"})
    assert "hunter" not in send(road).err
    road.edit("game.toml", "hunter/2", "./secret")
    assert str(road.path / "secret") in send(road).err


@pytest.mark.parametrize(
    ("step", "reply"),
    [
        ("DATA", "554 5.7.1 You have exceeded the limit of messages per hour"),
        ("DATA", "550 5.4.5 Daily user sending limit exceeded"),
        ("MAIL", "550 5.4.5 Too many today"),
        ("DATA", "554 5.2.2 STOREDRV.Submission.Exception:SubmissionQuotaExceededException"),
        ("DATA", "454 Throttling failure: Daily message quota exceeded"),
    ],
)
def test_a_sending_limit_is_not_blamed_on_an_address(road, served, step, reply):
    smtp = served(moderator="mod@example.org")
    smtp.refusals[step] = reply
    said = pbem("tick", road.path).err
    assert (said.count("reached its sending limit"), "address" in said) == (1, False)
    smtp.refusals.clear()
    done("tick", road.path)
    assert [to for to, _ in smtp.taken()] == ["ann@example.org", "bob@example.org"]


@pytest.mark.parametrize(
    ("post", "name"), [({}, "example.org"), ({"ehlo_name": "pc.example.net"}, "pc.example.net")]
)
def test_the_server_is_greeted_with_a_domain(road, served, post, name):
    smtp = served(**post)
    send(road)
    assert set(smtp.names) == {name}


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


@pytest.mark.parametrize(
    ("password", "cause"),
    [
        ("hunter2", "535"),
        ("", "gave no password"),
        ("hunter2\u00a0abcd", "no-break space"),
        ("hunter2\u200b", "invisible"),
        ("hunter2é", "not all ASCII"),
    ],
)
def test_a_wrong_password_is_told_but_not_printed(road, served, monkeypatch, password, cause):
    served()
    monkeypatch.setenv("WAR_PASSWORD", password)
    result = send(road)
    assert (result.status, cause in result.err, "hunter2" in result.err + result.out) == (
        1,
        True,
        False,
    )


def test_a_dropped_line_loses_nothing_and_repeats_nothing(road, served):
    smtp = served()
    smtp.drop_after = 1
    assert send(road).status == 1
    smtp.drop_after = None
    assert send(road).status == 0
    assert [to for to, _ in smtp.taken()] == ["ann@example.org", "bob@example.org"]


@pytest.mark.parametrize(("reply", "tries"), [("451 Later", 2), ("550 No such user", 1)])
def test_a_tick_tries_again_after_4xx_and_waits_for_a_new_address_after_5xx(
    road, served, reply, tries
):
    smtp = served()
    smtp.replies["ann@example.org"] = reply
    assert reply in pbem("tick", road.path).err
    pbem("tick", road.path)
    assert smtp.tries.count("ann@example.org") == tries
    assert {to for to, _ in smtp.taken()} == {
        "bob@example.org",
        *["mod@example.org"] * (tries == 1),
    }
    road.edit("game.toml", "ann@example.org", "anne@example.org")
    done("tick", road.path)
    assert [(to, message["To"]) for to, message in smtp.taken()] == [("anne@example.org",) * 2]


def test_a_refusal_for_good_is_tried_again_after_a_day(road, served, now):
    smtp = served()
    smtp.replies = {f"{name}@example.org": "550 Over quota" for name in ("ann", "bob", "mod")}
    pbem("tick", road.path)
    pbem("tick", road.path)
    smtp.replies.clear()
    now.pass_(days=1)
    done("tick", road.path)
    assert {to for to, _ in smtp.taken()} == {f"{n}@example.org" for n in ("ann", "bob", "mod")}


def test_a_refusal_during_a_jump_of_the_clock_is_tried_again(road, served, now):
    smtp = served()
    smtp.replies["ann@example.org"] = "550 Over quota"
    now.pass_(days=365)
    pbem("tick", road.path)
    smtp.replies.clear()
    now.pass_(days=-364)
    done("tick", road.path)
    assert "ann@example.org" in {to for to, _ in smtp.taken()}


def test_a_mail_that_is_too_large_holds_up_no_other(road, served):
    smtp = served()
    smtp.controller.SMTP_kwargs["data_size_limit"] = 20_000
    fetch(road, mail(orders(road, "bob")))
    assert "552" in send(road).err
    assert "552" in send(road).err
    assert {to for to, _ in smtp.taken()} == {"bob@example.org", "mod@example.org"}


def test_one_whom_mail_cannot_reach_keeps_their_seat_and_the_moderator_hears(road, served, now):
    smtp = served()
    smtp.replies["ann@example.org"] = "451 Later"
    with (road.path / "game.toml").open("a") as file:
        file.write("[deadline]\nevery = '2 days'\nzone = 'UTC'\nmissed_turns = 1\n")
    pbem("tick", road.path)
    road.send("bob")
    now.pass_(days=1)
    pbem("tick", road.path)
    now.pass_(days=1)
    assert "The steward played for ann" in pbem("tick", road.path).out
    assert ("mod", "A mail was refused") in summary(message for _, message in smtp.taken())
    smtp.replies.clear()
    done("tick", road.path)
    done("tick", road.path)
    assert road.status()["players"]["ann"]["orders"] == "missing"


def test_two_players_at_one_address_get_nothing_until_that_is_allowed(road, served):
    smtp = served()
    road.edit("game.toml", "bob@example.org", "Ann@example.org")
    assert ("ann and bob have the same address" in send(road).err, smtp.tries) == (True, [])
    road.edit("game.toml", "[mail]", "[mail]\nshared_addresses = true")
    assert (send(road).status, len(smtp.taken())) == (0, 2)


def test_a_copy_of_a_game_sends_no_mail_but_a_moved_one_does(road, served, tmp_path):
    smtp = served()
    send(road)
    copy = road.copy(tmp_path / "backup")
    assert "This is a copy" in pbem("tick", copy.play().path).err
    shutil.rmtree(road.path)
    assert (send(copy).status, len(smtp.taken())) == (0, 4)


@pytest.mark.parametrize(
    ("command", "cause"),
    [("cat ~/password", ""), ("cat ~/nothing", "status 1"), ("kat x", "could not be started")],
)
def test_a_password_command_knows_the_home_folder(road, served, monkeypatch, command, cause):
    monkeypatch.setenv("HOME", str(road.path.parent))
    road.path.with_name("password").write_text(PASSWORD + "\n")
    served(password_env="", password_command=command)
    result = send(road)
    assert (result.status, cause in result.err) == (int(bool(cause)), True)


def test_the_first_reports_can_say_where_orders_go(game):
    assert "not one mail address" in game.try_start("--send-to=war").err
    assert game.start("--send-to=war@example.org").view("ann")["send_to"] == "war@example.org"
    assert game.play().view("ann")["send_to"] == "war@example.org"


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"mail": {"smtp": {"host": "mail.invalid", "security": "plain"}}}, "unprotected"),
        ({"mail": {"smtp": {"port": 25}}}, "(mail.smtp.host): This is missing"),
        ({"mail": {"imap": {"host": HOST}}}, "whose mailbox"),
        ({"mail": {"user": "war"}}, "where the password comes from"),
        ({"mail": {"user": "w", "password_file": "a", "password_env": "B"}}, "Give one of"),
        ({"mail": {"ehlo_name": "my pc"}}, "not a host"),
        ({"players": {"ann": {"email": "a@" + "b" * 300}}}, "not one mail address"),
        ({"mail": {"password": "hunter2"}}, "password_env"),
        ({"send_to": "", "mail": {"smtp": {"host": HOST}}}, "an address to come from"),
        (
            {"players": {"ann": {"email": "a@example.org\nBcc: b@example.org"}}},
            "not one mail address",
        ),
    ],
)
def test_bad_settings_are_refused_as_they_are_read(road, settings, cause):
    told = pbem("status", configure(road, **settings).path).err
    assert (cause in told, "hunter2" in told) == (True, False)
