"""Writes mail as players' programs do, and reads what pbem sends."""

from datetime import UTC, datetime, timedelta
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import make_msgid

import tomli_w

from pbem.mail.headers import HEADERS
from tests.support.driving import done, merged, pbem

AS_READ = policy.default.clone(header_factory=HEADERS)
_AS_SENT = policy.SMTP.clone(header_factory=HEADERS)


class Clock:
    def __init__(self):
        self.moment = datetime(2025, 3, 3, 12, tzinfo=UTC)  # a Monday

    def __call__(self):
        return self.moment

    def pass_(self, **time):
        self.moment += timedelta(**time)


def configure(game, **settings):
    players = {name: {"email": f"{name}@example.org"} for name in game.view()["players"]}
    usual = {"name": game.path.name, "send_to": "war@example.org", "players": players}
    usual["mail"] = {"moderator": "mod@example.org"}
    (game.path / "game.toml").write_text(tomli_w.dumps(merged(usual, settings)), "utf-8")
    return game


def orders(game, player, card="harvest", more=""):
    view = game.view(player)
    return f'turn = {view["next_turn"]}\nkey = "{view["key"]}"\ncard = "{card}"\n{more}'


def mail(body="", attach=None, headers=None, **content):
    message = EmailMessage(_AS_SENT)
    usual = {
        "From": "anyone@example.net",
        "Subject": "Re: war",
        "Message-ID": make_msgid(domain="x"),
    }
    for name, value in (usual | (headers or {})).items():
        message[name] = value
    message.set_content(body, **content)
    for name, raw in (attach or {}).items():
        message.add_attachment(raw, "application", "octet-stream", filename=name)
    return message.as_bytes()


def quoted(text):
    return "On Monday, war@example.org wrote:\n" + "".join(
        f"> {line}\n" for line in text.splitlines()
    )


def fetch(game, raw):
    (file := game.path.with_name("mail.eml")).write_bytes(raw)
    return done("mail", "fetch", game.path, "--from", file)


def send(game, *flags):
    return pbem("mail", "send", game.path, *flags)


def outbox(game):
    """Takes the mail out, as a moderator with no server would."""
    paths = sorted(game.path.glob("outbox/*.eml"))
    mails = [message_from_bytes(path.read_bytes(), policy=AS_READ) for path in paths]
    for path in paths:
        path.unlink()
    return mails


def text_of(message):
    return message.get_body(["plain"]).get_content().replace("\r\n", "\n")


def attached(message):
    return {
        part.get_filename(): part.get_payload(decode=True) for part in message.iter_attachments()
    }


def summary(mails):
    return sorted((str(m["To"]).partition("@")[0], m["Subject"].partition("] ")[2]) for m in mails)
