"""Tries the links and the chat, and looks for anyone whom no door reaches."""

import os
import ssl
from collections import Counter
from contextlib import closing
from dataclasses import replace
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from urllib.parse import quote, urlsplit

from pbem.campaign.settings.secret import path_from
from pbem.campaign.storage.link_file import passes_in
from pbem.doctor.findings import TIMEOUT, Finding, Patient, mend, unused, well
from pbem.reading.addresses import ascii_address
from pbem.text.grammar import series
from pbem.text.invitation import TRIAL
from pbem.view.view import PUBLIC

_MOST_READ = 20_000_000


def secrets(game: Patient) -> Finding:
    post, chat = game.settings.mail, game.settings.chat
    typed = filter(None, [post.password_file, chat.url_file if chat else ""])
    for path in (path_from(game.folder.path, each) for each in typed):
        # One that is missing is left to its own door's check, which knows not to show its name.
        if os.name == "posix" and os.path.isfile(path) and path.stat().st_mode & 0o077:  # noqa: PTH113
            return mend(f"Others on this computer can read {path}. Use `chmod 600` on it.")
    if post.password_env or (chat and chat.url_env):
        return well("One comes from a variable. Cron passes on few, so set it in the crontab too.")
    return well("No file with a password or a chat address is open to others.")


def players(game: Patient) -> Finding:
    settings, people = game.settings, game.save.people
    held = {name: ascii_address(settings.email(name)).lower() for name in game.save.readers}
    counts = Counter(filter(None, held.values()))
    sharing = [name for name, address in held.items() if counts[address] > 1]
    if sharing and not settings.mail.shared_addresses:
        return mend(
            f"{series(sharing)} have the same address, so their mail waits. Mend game.toml."
        )
    if not (lacking := [name for name in people if not held[name]]):
        return well("Everyone who is awaited has an address.")
    if settings.web.url:
        return well(f"A link is the only door for {series(lacking)}. `pbem links` gives them.")
    if settings.mail.smtp:
        fix = "Give an `email` in game.toml, or set `url` under [web]."
        return mend(f"Neither mail nor a link reaches {series(lacking)}. {fix}")
    return well(f"You carry the files of {series(lacking)} yourself.")


def links(game: Patient) -> Finding:
    """Only the spectators' token is sent, since the address may lead to a stranger."""
    web, passes = game.settings.web, passes_in(game.folder.path)
    if not web.url:
        return unused("There is no `url` under [web], so a link works on this computer alone.")
    serve = "Start `pbem serve` with this game, and check the proxy or tunnel before it."
    if not (token := next((each.token for each in passes if each.viewer == PUBLIC), "")):
        return mend(f"This game has never been served. {serve}")
    before = _public_report(game)
    try:
        status, body = _get(f"{web.link(token)}/report.json")
    except ssl.SSLCertVerificationError as error:
        why = error.verify_message.rstrip(".")
        return mend(f"The certificate of {web.url} cannot be trusted: {why}. Check the proxy.")
    except (OSError, HTTPException, UnicodeError) as error:
        # A server's own words are left out, since they may repeat the token.
        why = getattr(error, "strerror", None) or type(error).__name__
        return mend(f"{web.url} cannot be reached: {why}. {serve}")
    if 300 <= status < 400:
        return mend(f"{web.url} redirects. Put the address that it leads to in `web.url`.")
    if status != 200:
        return mend(f"{web.url} answers {status}, and not with this game. {serve}")
    if body not in (before, _public_report(game)):  # a season may have been run meanwhile
        return mend(f"{web.url} serves something else, or a copy at another turn. {serve}")
    if web.is_exposed:
        return mend(f"{web.url} has no TLS, so anyone on the way can take a seat. Use https://.")
    return well(f"{web.url} reaches this game.")


def _public_report(game: Patient) -> bytes:
    return (game.folder.latest.reports(PUBLIC) / "report.json").read_bytes()


def _get(url: str) -> tuple[int, bytes]:
    parts = urlsplit(url)
    kind = HTTPSConnection if parts.scheme == "https" else HTTPConnection
    with closing(kind(parts.netloc, timeout=TIMEOUT)) as connection:
        connection.request("GET", quote(parts.path), headers={"User-Agent": "pbem doctor"})
        answer = connection.getresponse()
        return answer.status, answer.read(_MOST_READ)


def chat(game: Patient, may_post: bool) -> Finding:
    if not (table := game.settings.chat):
        return unused("There is no [chat] table, so nothing is posted.")
    from pbem.chat.channels import channels_of  # Apprise is slow to import

    channels = channels_of(replace(table, timeout=min(table.timeout, TIMEOUT)), game.folder.path)
    named = series(map(repr, channels))
    if not may_post:
        return well(f"{named}: the form is right. Nothing was posted; --post tries it.")
    if failed := [repr(each) for each in channels if not each.send(TRIAL())]:
        return mend(f"{series(failed)} did not take a post. Check the address, or make a new one.")
    return well(f"{named} took a trial post.")
