"""Reaching a real SMTP server: its settings, certificates and the password."""

import shlex
import ssl
import sys
from datetime import UTC, datetime

import pytest
import trustme
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization

from tests.support.driving import pbem
from tests.support.post import configure, outbox, send
from tests.support.servers import AUTHORITY, CERTIFICATE, HOST, PASSWORD

ECHO = shlex.join([sys.executable, "-c", "import os; print(os.environ['WAR_PASSWORD'])"])
pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data:DeprecationWarning")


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
    ("post", "name"), [({}, "example.org"), ({"ehlo_name": "pc.example.net"}, "pc.example.net")]
)
def test_the_server_is_greeted_with_a_domain(road, served, post, name):
    smtp = served(**post)
    send(road)
    assert set(smtp.names) == {name}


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


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"mail": {"smtp": {"host": "mail.invalid", "security": "plain"}}}, "unprotected"),
        ({"mail": {"smtp": {"port": 25}}}, "(mail.smtp.host): `mail.smtp.host` is missing"),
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
