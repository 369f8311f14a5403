"""A chat service on loopback, to which Apprise's own plugins are pointed."""

import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import tomli_w
from apprise.plugins.discord import NotifyDiscord
from apprise.plugins.slack import NotifySlack
from apprise.plugins.telegram import NotifyTelegram
from apprise.url import URLBase

TOKEN = "s3cretT0ken" * 3
DISCORD = f"discord://1234567890/{TOKEN}"
SLACK = f"slack://T1JJ3T3L2/A1BRTD4JD/{TOKEN}"
TELEGRAM = f"tgram://123456789:{TOKEN}/-100123"


class Service(ThreadingHTTPServer):
    """`answer` is given each request's path and body, and returns the status."""

    def __init__(self, monkeypatch):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.taken, self.answer, self.headers = [], lambda path, body: 200, {}
        base = f"http://127.0.0.1:{self.server_port}"
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(NotifyDiscord, "notify_url", f"{base}/discord")
        monkeypatch.setattr(NotifySlack, "webhook_url", f"{base}/slack")
        monkeypatch.setattr(NotifyTelegram, "notify_url", f"{base}/telegram/")
        monkeypatch.setattr(URLBase, "throttle", lambda *_: None)
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def url(self, room="json"):
        return f"json://127.0.0.1:{self.server_port}/{room}/{TOKEN}"

    def take(self, room="json"):
        """What has been posted there since the last look. An upload stays as bytes."""
        found = [body for path, body in self.taken if path.startswith(f"/{room}/")]
        self.taken = [each for each in self.taken if not each[0].startswith(f"/{room}/")]
        return [json.loads(body) if body.startswith(b"{") else body for body in found]

    def said(self, room="json"):
        return [post["message"] or post["attachments"][0]["filename"] for post in self.take(room)]

    def stop(self):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if (status := self.server.answer(self.path, body)) == 200:
            self.server.taken.append((self.path, body))
        self.send_response(status)
        for name, value in self.server.headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(b"ok" if status == 200 else self.path.encode())

    def log_message(self, *_):
        pass


def join(game, *urls, **settings):
    """A group with these channels, and no mail."""
    game.path.with_name("chat.txt").write_text("\n".join(urls), "utf-8")
    usual = {"name": "war", "chat": {"url_file": "../chat.txt"}}
    (game.path / "game.toml").write_text(tomli_w.dumps(usual | settings), "utf-8")
    return game
