"""Follows a game's private links: in this process, or through a real `pbem serve` on loopback."""

import json
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlsplit

from werkzeug.test import Client

from pbem.web.application import application
from tests.support.driving import done


def tokens_of(game):
    links = json.loads(done("links", game.path, "--json"))
    return {viewer: link.rpartition("/")[2] for viewer, link in links.items()}


class Door:
    """The routes alone, with nothing to tick the games."""

    def __init__(self, game, *others):
        self.tokens, self.complaints = tokens_of(game), []
        paths = [each.path for each in (game, *others)]
        self.client = Client(application(paths, lambda _: None, self.complaints.append))

    def get(self, viewer, route="", **options):
        return self.client.get(f"/{self.tokens[viewer]}{route}", **options)

    def check(self, viewer, orders):
        return self.client.post(f"/{self.tokens[viewer]}/check", data=orders)

    def put(self, viewer, orders):
        return self.client.put(f"/{self.tokens[viewer]}/orders", data=orders)


class Answer(NamedTuple):
    status: int
    body: bytes


def request(method, url, body=None):
    parts = urlsplit(url)
    connection = HTTPConnection(parts.netloc, timeout=120)
    try:
        connection.request(method, parts.path, body)
        answer = connection.getresponse()
        return Answer(answer.status, answer.read())
    finally:
        connection.close()


@contextmanager
def running(*words, **options):
    """A command that listens. Its `url` is the first that it prints, and `said` all the rest."""
    command = [sys.executable, "-m", "pbem", *map(str, words)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes, **options) as process:
        try:
            found = (re.search(r"http://\S+\w", line) for line in process.stdout)
            process.url = next((url[0] for url in found if url), "")
            assert process.url, process.stderr.read()
            yield process
        finally:
            process.terminate()
            process.said = process.stdout.read() + process.stderr.read()


def serving(*games):
    return running("serve", *(game.path for game in games), "--port", 0)


def eventually(condition):
    for _ in range(600):
        if found := condition():
            return found
        time.sleep(0.1)
    raise AssertionError("it never came to pass")
