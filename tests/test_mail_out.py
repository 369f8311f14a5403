"""`pbem mail send`, to the outbox and to a real SMTP server."""

import io
import shlex
import shutil
import sys
import zipfile

import pytest

from tests.support.driving import done, pbem
from tests.support.post import attached, configure, fetch, mail, orders, outbox, summary, text_of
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
