"""Games that run by `pbem tick` alone, through real IMAP and SMTP servers."""

import json
import re
import socket
from contextlib import suppress
from functools import partial
from itertools import cycle, islice
from unittest.mock import Mock

import pytest

from pbem.mail import fetching
from tests.support.driving import Game, done, pbem
from tests.support.faults import Died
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
from tests.support.servers import (
    AUTHORITY,
    DOVECOT,
    HOST,
    PASSWORD,
    Relay,
    Smtp,
    dovecot,
    free_port,
)

pytestmark = [
    pytest.mark.usefixtures("no_pages", "rough_odds"),
    pytest.mark.skipif(not DOVECOT, reason="the IMAP tests need dovecot (Debian: dovecot-imapd)"),
    pytest.mark.filterwarnings("ignore:Session.login_data:DeprecationWarning"),
    pytest.mark.xdist_group("dovecot"),
]
NAMES = ("ann", "bob", "cat", "dan")


@pytest.fixture(scope="module")
def imap():
    with dovecot() as server:
        yield server


@pytest.fixture
def user(tmp_path, monkeypatch, now):
    monkeypatch.setenv("WAR_PASSWORD", PASSWORD)
    AUTHORITY.cert_pem.write_to_path(tmp_path / "ca.pem")
    return f"{tmp_path.name}@example.org".lower()


def connect(game, imap, user, deadline=None, **post):
    login = {"user": user, "password_env": "WAR_PASSWORD", "ca_file": "../ca.pem"}
    post = login | {"imap": {"host": HOST, "port": imap.tls_port}} | post
    return configure(game, mail=post, **({"deadline": deadline} if deadline else {}))


def test_games_share_a_mailbox_and_leave_it_as_it_was(road, imap, user, tmp_path):
    other = Game(tmp_path / "other")
    done("new", other.path, "--player=cat", "--player=dan")
    connect(road, imap, user, oauth2=True)
    connect(other, imap, user).edit(
        "game.toml", str(imap.tls_port), f"{imap.port}\nsecurity = 'starttls'"
    )
    for raw in (mail("Buy now"), mail(orders(road, "ann")), mail(orders(other, "dan"))):
        imap.deliver(user, raw)
    before = imap.flags(user)
    for game, name in ((road, "ann"), (other, "dan")):
        assert f"{name}: orders accepted" in done("mail", "fetch", game.path)
        assert done("mail", "fetch", game.path).count("\n") == 2  # nothing is even looked at again
        assert len(outbox(game)) == 1
    assert imap.flags(user) == before
    assert b"Seen" not in b"".join(before)


def test_a_mailbox_that_is_renumbered_is_read_afresh(road, imap, user):
    folder, first = "&Yi1yLQ- &- co", mail(orders(road, "ann"))
    connect(road, imap, user, folder="戭爭 & co")
    assert pbem("mail", "fetch", road.path).status == 1
    for mails in ([mail("spam"), mail("spam"), first], [mail(orders(road, "bob")), first]):
        with imap.session(user) as session:
            session.delete(f'"{folder}"')
            session.create(f'"{folder}"')
        for raw in mails:
            imap.deliver(user, raw, f'"{folder}"')
        done("mail", "fetch", road.path)
    assert [to for to, _ in summary(outbox(road))] == ["ann", "bob"]


def test_a_huge_mail_is_answered_and_stops_nothing(road, imap, user):
    imap.deliver(user, mail(orders(road, "ann"), {"photo.jpg": b""}) + b"x" * 10_000_000)
    imap.deliver(user, mail(orders(road, "bob")))
    said = done("mail", "fetch", connect(road, imap, user).path)
    assert ("ann: orders not read" in said, "bob: orders accepted" in said) == (True, True)


def test_a_mail_that_the_server_cannot_give_is_passed_over_at_last(road, imap, user):
    imap.deliver(user, mail("Buy now"))
    (spoilt,) = imap.root.glob(f"homes/{user.partition('@')[0]}/Maildir/[cn][ue][rw]/*")
    spoilt.chmod(0)
    imap.deliver(user, mail(orders(road, "bob")))
    connect(road, imap, user)
    for _ in range(3):
        assert "Mail 1 cannot be read" in pbem("mail", "fetch", road.path).err
    assert "bob: orders accepted" in done("mail", "fetch", road.path)
    assert ("mod", "A mail was passed over") in summary(outbox(road))
    assert "no new mail" in done("mail", "fetch", road.path)
    assert not outbox(road)


@pytest.fixture
def relay(road, imap, user):
    relay = Relay(imap)
    connect(road, imap, user).edit(
        "game.toml", str(imap.tls_port), f"{relay.port}\nsecurity = 'plain'"
    )
    yield relay
    relay.stop()


def bodies_asked(relay):
    return [int(command.split()[2]) for command in relay.commands if "BODY" in command]


FAULTS = {
    "unavailable": "TAG NO [UNAVAILABLE] The store is down\r\n",
    "quota": "* BYE [OVERQUOTA] Account exceeded command or bandwidth limits\r\n",
    "server": "TAG NO Server Unavailable. 15\r\n",
    "bug": "TAG NO [SERVERBUG] Oops\r\n",
    "system": "TAG NO System Error (Failure)\r\n",
    "no": "TAG NO The message could not be converted\r\n",
    "bye": "* BYE Shutting down\r\n",
    "cut": "* 1 FETCH (UID 1 BODY[]<0> {999}\r\nFrom: a",
    "nonsense": "* SEARCH what\r\n* 1 FETCH (UID\r\nTAG OK Done\r\n",
    "nothing": "TAG OK Done\r\n",
}


@pytest.mark.parametrize("faults", [("unavailable", "bye", "cut"), ("no", "nonsense", "nothing")])
def test_a_server_that_fails_at_each_step_for_ten_ticks_loses_no_mail(
    road, imap, user, relay, tmp_path, no_pictures, faults
):
    """The faults take turns. Any of the second three could be blamed on a mail."""
    for raw in (mail(orders(road, "ann")), mail(orders(road, "ann", "conquer"))):
        imap.deliver(user, raw)
    done("mail", "send", road.path)
    done("mail", "fetch", road.copy(tmp_path / "trial").path)
    steps = [command for command in relay.commands if command != "LOGOUT"]
    assert len(steps) >= 5
    for number, step in enumerate(steps):
        game = road.copy(tmp_path / f"step-{number}")
        outbox(game)
        asked = len(relay.commands)

        def fail(command, fault, step=step, asked=asked):
            """A store that has gone down gives no mail at all."""
            is_down = step in relay.commands[asked:]
            is_alike = command.split()[:2] == step.split()[:2]
            return FAULTS[fault] if is_down and is_alike else None

        for fault in islice(cycle(faults), 10):
            relay.fault = partial(fail, fault=fault)
            result = pbem("tick", game.path)
            assert "fault in pbem" not in result.err
        relay.fault = lambda command: None
        done("tick", game.path)
        assert summary(outbox(game)) == [("ann", "Orders accepted for turn 1")] * 2, step
        assert "conquer" in (game.inbox / "ann.toml").read_text("utf-8")


def test_a_fault_of_the_server_never_counts(road, imap, user, relay):
    imap.deliver(user, mail("Buy now"))
    imap.deliver(user, mail(orders(road, "ann")))
    faults = ("unavailable", "quota", "server", "bug", "system", "bye", "cut")
    for fault in faults:
        relay.fault = lambda command, fault=fault: FAULTS[fault] if "FETCH 2" in command else None
        assert "The server failed at mail 2" in pbem("mail", "fetch", road.path).err, fault
    assert (bodies_asked(relay), outbox(road)) == ([1] + [2] * len(faults), [])
    assert (
        json.loads((road.path / "mail/state.json").read_bytes())["bookmark"].get("failures", [])
        == []
    )


@pytest.mark.parametrize("fault", ["no", "nothing"])
def test_a_mail_that_was_passed_over_is_read_once_it_can_be(road, imap, user, relay, fault):
    imap.deliver(user, mail(orders(road, "ann")))
    relay.fault = lambda command: FAULTS[fault] if "FETCH 1" in command else None
    assert [pbem("mail", "fetch", road.path).status for _ in range(5)] == [1, 1, 1, 0, 0]
    assert summary(outbox(road)) == [("mod", "A mail was passed over")]
    relay.fault = lambda command: None
    assert "ann: orders accepted" in done("mail", "fetch", road.path)
    relay.commands.clear()
    done("mail", "fetch", road.path)
    assert bodies_asked(relay) == []


def test_a_killed_fetch_goes_on_from_the_mail_that_it_had_reached(
    road, imap, user, relay, monkeypatch
):
    for raw in (mail("Buy"), mail("Buy now"), mail(orders(road, "ann"))):
        imap.deliver(user, raw)
    with monkeypatch.context() as patched, suppress(Died):
        patched.setattr(fetching, "receive", Mock(side_effect=Died))
        pbem("mail", "fetch", road.path)
    assert "ann: orders accepted" in done("mail", "fetch", road.path)
    assert bodies_asked(relay) == [1, 2, 3, 3]


@pytest.mark.parametrize(
    ("date", "outcome"),
    [
        (b'" 3-Mar-2025 11:30:00 -0000"', "accepted"),
        (b'"03-Mar-2025 11:30:00 +0100"', "not used"),
        (b'"31-Feb-2025 25:00:00 +0000"', "accepted"),
        (b'"31-Dec-9999 23:59:59 -1200"', "accepted"),
        (b'"01-Jan-1601 00:00:00 +1400"', "accepted"),
        (b"NIL", "accepted"),
    ],
)
def test_a_time_of_arrival_is_read_in_any_zone_or_done_without(
    road, imap, user, relay, date, outcome
):
    fetch(road, mail(orders(road, "ann", "1"), headers={"Received": "x; 3 Mar 2025 11:00 +0000"}))
    imap.deliver(user, mail(orders(road, "ann")))
    relay.edit = lambda reply: re.sub(rb'(?<=INTERNALDATE )"[^"]*"', date, reply)
    assert f"ann: orders {outcome}" in done("mail", "fetch", road.path)


def test_a_mail_dated_in_the_future_does_not_beat_a_later_one(road, imap, user, relay, now):
    imap.deliver(user, mail(orders(road, "ann")))
    imap.deliver(user, mail(orders(road, "ann", "conquer")))
    now.pass_(hours=1)
    relay.edit = lambda reply: reply.replace(b"2025", b"2035", reply.startswith(b"* 1 FETCH"))
    assert done("mail", "fetch", road.path).count("ann: orders accepted") == 2


def test_a_bad_certificate_password_or_silence_is_told(road, imap, user, monkeypatch):
    assert (
        "cannot be trusted" in pbem("mail", "fetch", connect(road, imap, user, ca_file="").path).err
    )
    monkeypatch.setenv("WAR_PASSWORD", "hunter2")
    told = pbem("mail", "fetch", connect(road, imap, user).path).err
    assert ("Authentication failed" in told, "hunter2" in told) == (True, False)
    with socket.create_server((HOST, 0)) as silent:
        road.edit("game.toml", str(imap.tls_port), str(silent.getsockname()[1]))
        road.edit("game.toml", "[mail]", "[mail]\ntimeout = 1")
        assert "timed out" in pbem("mail", "fetch", road.path).err


class Table:
    """Four players who know only what the mail has brought them."""

    def __init__(self, game, imap, smtp, user, now):
        self.game, self.imap, self.smtp, self.user, self.now = game, imap, smtp, user, now
        self.mails = {name: [] for name in (*NAMES, "mod", "fan")}
        self.meant = {}

    def tick(self, **time):
        self.now.pass_(**time or {"minutes": 10})
        result, taken = pbem("tick", self.game.path), self.smtp.taken()
        for to, message in taken:
            self.mails[to.partition("@")[0]].append(message)
        return result, summary(message for _, message in taken)

    def report(self, name):
        return next(m for m in reversed(self.mails[name]) if "report.json" in attached(m))

    def orders(self, name, level="general"):
        (file := self.game.path.with_name("report.json")).write_bytes(
            attached(self.report(name))["report.json"]
        )
        text = done("bot", file, "--level", level)
        return text + f'\n[[message]]\nto = "{name}"\ntext = "Note {name} to self"\n'

    def send(self, *names, level="general"):
        for name in names:
            self.meant[self.game.view()["next_turn"], name] = raw = self.orders(
                name, level
            ).encode()
            self.post(mail("Here.", {"orders.toml": raw}))

    def post(self, raw):
        self.now.pass_(minutes=1)
        self.imap.deliver(self.user, raw)


def test_a_whole_campaign_by_tick_alone(game, imap, user, now, request, no_pictures):
    smtp = Smtp().start()
    request.addfinalizer(smtp.stop)
    done("new", game.path, "--years=1", "--seed=post", *(f"--player={name}" for name in NAMES))
    outgoing = {"host": HOST, "port": smtp.port, "security": "starttls"}
    connect(
        game,
        imap,
        user,
        {"every": "3 days", "zone": "UTC"},
        smtp=outgoing,
        spectators="fan@example.org",
    )
    table = Table(game, imap, smtp, user, now)
    assert len(table.tick()[1]) == 5

    # Spring: a mangled order, a resubmission, a forged sender and a vacation reply.
    mangled = table.orders("ann").replace(' = "', " = “").replace('"\n', "”\n")
    table.post(
        mail(f"Hi!\n\n{mangled}\n{quoted(text_of(table.report('ann')))}", cte="quoted-printable")
    )
    table.send("bob", level="random")
    table.send("bob", "cat")
    table.post(mail('turn = 1\nplayer = "dan"\ncard = 8', headers={"From": "dan@example.org"}))
    table.post(mail(text_of(table.report("dan")), headers={"Auto-Submitted": "auto-replied"}))
    assert table.tick()[1] == [
        (name, "Orders accepted for turn 1") for name in ("ann", "bob", "bob", "cat")
    ] + [("mod", "A mail was passed over")]
    assert "Curly quote marks" in text_of(table.mails["ann"][-1])
    table.send("dan")
    assert "Played turn 1" in table.tick()[0].out

    # Summer: a missed deadline, and then orders that come too late.
    table.send("ann", "bob", "cat")
    late = table.orders("dan")
    assert ("dan", "Reminder: orders for turn 2") in table.tick(days=2)[1]
    assert "The steward played for dan" in table.tick(days=1)[0].out
    table.post(mail(late))
    assert table.tick()[1] == [("dan", "Stale orders")]

    # Autumn: the mailbox is out of reach over the deadline, and then the way out is.
    table.send("ann", "bob", "cat")
    table.tick()
    table.send("dan")
    game.edit("game.toml", f"port = {imap.tls_port}", closed := f"port = {free_port()}")
    assert table.tick(days=4)[1] == [("mod", "The mailbox cannot be read")]
    game.edit("game.toml", closed, f"port = {imap.tls_port}")
    smtp.stop()
    result, sent = table.tick()
    assert (result.status, "Played turn 3" in result.out, "steward" in result.out, sent) == (
        1,
        True,
        False,
        [],
    )
    assert "the deadline starts again" in table.tick(days=4)[0].out
    smtp.start()
    table.tick()

    table.send(*NAMES)
    table.tick()
    assert table.tick()[0] == (0, "", "")
    assert all("has won" in table.report(name)["Subject"] for name in (*NAMES, "fan"))
    for (turn, name), raw in table.meant.items():
        assert (game.path / f"turns/{turn:02}/orders/{name}.toml").read_bytes() == raw
    kept = []
    for reader, mails in table.mails.items():
        parts = [
            part.get_payload(decode=True)
            for m in mails
            for part in m.walk()
            if not part.is_multipart()
        ]
        for rival in set(NAMES) - {reader}:
            secrets = (game.view(rival)["key"], f"Note {rival} to self")
            assert not any(secret.encode() in part for part in parts for secret in secrets)
        reports = [attached(m)["report.json"] for m in mails if "report.json" in attached(m)]
        viewers = [json.loads(raw)["viewer"] for raw in reports]
        assert viewers == {"fan": ["public"] * 5, "mod": []}.get(reader, [reader] * 5)
        for raw in reports[2:3]:
            kept.append(game.path.with_name(f"{reader}.json"))
            kept[-1].write_bytes(raw)
    assert game.verdict(*kept)["verdict"] == "verified"
