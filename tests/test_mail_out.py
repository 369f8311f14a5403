"""`pbem mail send`, to the outbox and to a real SMTP server."""

import io
import shlex
import sys
import zipfile

import pytest

from tests.support.driving import done, pbem
from tests.support.post import attached, configure, outbox, summary, text_of
from tests.support.servers import AUTHORITY, HOST, PASSWORD, Smtp

ECHO = shlex.join([sys.executable, "-c", "import os; print(os.environ['WAR_PASSWORD'])"])
pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data:DeprecationWarning")


@pytest.fixture
def served(road, monkeypatch, no_pictures):
    servers = []

    def serve(security="starttls", **post):
        servers.append(smtp := Smtp(security).start())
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
    assert road.report("ann").strip() in text_of(ann)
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


@pytest.mark.parametrize(("password", "cause"), [("hunter2", "535"), ("", "gave no password")])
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


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"mail": {"smtp": {"host": "mail.invalid", "security": "plain"}}}, "unprotected"),
        ({"mail": {"smtp": {"port": 25}}}, "(mail.smtp.host): This is missing"),
        ({"mail": {"imap": {"host": HOST}}}, "whose mailbox"),
        ({"mail": {"user": "war"}}, "where the password comes from"),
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
