"""A year's campaign through real mail servers and a chat channel, with all that people get up to.

The moderator reads only their own mail, and never the game's mailbox.
"""

import io
import zipfile

import pytest

from tests.support.chatting import Service
from tests.support.driving import Game, done
from tests.support.post import attached, mail, quoted, text_of
from tests.support.servers import AUTHORITY, DOVECOT, HOST, PASSWORD, Smtp, dovecot
from tests.support.talking import replied

pytestmark = [
    pytest.mark.usefixtures("no_pictures", "rough_odds"),
    pytest.mark.skipif(not DOVECOT, reason="the IMAP tests need dovecot (Debian: dovecot-imapd)"),
    pytest.mark.filterwarnings("ignore:Session.login_data:DeprecationWarning"),
    pytest.mark.xdist_group("dovecot"),
]
NAMES, WAR = ("ann", "bob", "cat"), "table@example.org"


class Table:
    def __init__(self, game, imap, smtp, chat):
        self.game, self.imap, self.smtp, self.chat = game, imap, smtp, chat
        self.mails, self.log = {}, ""

    def tick(self):
        """Who has had mail since the last."""
        self.log += done("tick", self.game.path)
        taken = [(to.partition("@")[0], message) for to, message in self.smtp.taken()]
        for name, message in taken:
            self.mails.setdefault(name, []).append(message)
        return {name for name, _ in taken}

    def last(self, name, subject=""):
        return [each for each in self.mails[name] if subject in each["Subject"]][-1]

    def reply(self, name, text, subject=""):
        ours = self.last(name, subject)
        self.imap.deliver(WAR, replied(ours, f"{text}\n\n{quoted(text_of(ours))}"))
        return self.tick()


@pytest.fixture
def table(game, tmp_path, monkeypatch, now):
    monkeypatch.setenv("WAR_PASSWORD", PASSWORD)
    AUTHORITY.cert_pem.write_to_path(tmp_path / "ca.pem")
    smtp, chat = Smtp().start(), Service(monkeypatch)
    monkeypatch.setenv("WAR_CHAT", chat.url())
    with dovecot() as imap:
        done(
            "new", game.path, "--seed=table", "--years=1", "--every=3 days", "--zone=UTC",
            *(f"--player={name}" for name in NAMES),
            *(f"--email={name}={name}@example.org" for name in NAMES),
            f"--send-to={WAR}", "--moderator=mod@example.org", "--note=Be bold.",
            f"--imap={HOST}:{imap.tls_port}", f"--smtp=starttls://{HOST}:{smtp.port}",
            "--password-env=WAR_PASSWORD", f"--ca-file={tmp_path / 'ca.pem'}",
            "--chat-env=WAR_CHAT",
        )  # fmt: skip
        yield Table(game, imap, smtp, chat)
    smtp.stop()
    chat.stop()


def test_a_question_a_deal_a_holiday_a_lost_report_and_a_replacement(table, now, tmp_path):
    game = table.game
    assert table.tick() == {*NAMES}
    assert "Be bold." in text_of(table.last("ann"))

    assert table.reply("ann", "Is water open in autumn?") == {"ann", "mod"}
    assert table.reply("mod", "Only in winter.") == {"ann"}
    assert "> Only in winter." in text_of(table.last("ann"))
    assert game.status()["waiting_questions"] == []

    offer = '[[message]]\nto = "bob"\ntext = "Shall we share the road?"'
    assert table.reply("ann", offer, "begins") == {"ann", "bob"}
    assert table.reply("bob", "Agreed, until winter.") == {"ann", "bob"}
    assert "> Agreed, until winter." in text_of(table.last("ann"))
    assert game.status()["next_turn"] == 1
    for name in NAMES:
        table.reply(name, "card = harvest", "begins")

    assert table.reply("cat", "away_until = 12 March", "Turn 1") == {*NAMES, "mod"}
    for name in ("ann", "bob"):
        table.reply(name, "card = recruit", "Turn 1")
    now.pass_(days=8)
    assert (table.tick(), game.status()["next_turn"]) == (set(), 2)
    now.pass_(days=2)
    headers = {"From": "cat@example.org", "To": WAR, "Subject": "Back"}
    headers["Received"] = "by example.org; 13 Mar 2025 12:00 +0000"
    table.imap.deliver(WAR, mail("I have lost my report.", headers=headers))
    assert table.tick() == {"cat", "mod"}
    assert (
        attached(table.last("cat", "gone to the moderator"))["report.html"]
        == game.file("cat", "report.html").read_bytes()
    )
    table.reply("cat", "card = recruit")
    assert game.status()["next_turn"] == 3

    assert table.reply("bob", "I have to drop out.", "Turn 2") == {"bob", "mod"}
    done(
        "seat", game.path, "bob", "--email=eve@example.org", "--name=Eve", "--reason=Eve takes over"
    )
    table.tick()
    assert "changed hands" in table.last("bob")["Subject"]
    assert "Welcome" in table.last("eve")["Subject"]
    for turn, card in [(2, "rally-support"), (3, "fortify")]:
        for name in ("ann", "eve", "cat"):
            table.reply(name, f"card = {card}", f"Turn {turn}")

    winner, said = game.status()["winner"], "\n".join(table.chat.said())
    assert f"{winner} " in said.rpartition("over")[2]
    assert "The steward played" not in table.log
    assert not [words for words in ("road", "water", "lost my", "drop out") if words in said]
    assert game.verdict()["verdict"] == "verified"
    files = {name: raw for each in table.mails["eve"] for name, raw in attached(each).items()}
    with zipfile.ZipFile(io.BytesIO(files["history.zip"])) as history:
        assert any(b"share the road" in history.read(name) for name in history.namelist())
    (tmp_path / "export.zip").write_bytes(files["export.zip"])
    assert Game(tmp_path / "export.zip").verdict()["verdict"] == "verified"
