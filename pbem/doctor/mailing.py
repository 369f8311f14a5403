"""Tries the mail. It fetches none, and sends none."""

from dataclasses import replace

from pbem.campaign.settings.secret import path_from
from pbem.doctor.findings import TIMEOUT, Finding, Patient, mend, unused, well
from pbem.mail import imap, smtp
from pbem.mail.login import Login
from pbem.mail.state import read_state
from pbem.reading.addresses import ascii_address
from pbem.text.grammar import series


def mailbox(game: Patient) -> Finding:
    post = game.settings.mail
    if post.read_from:
        if not (path := path_from(game.folder.path, post.read_from)).exists():
            return mend(f"There is nothing at {path}. Check `read_from` under [mail].")
        return well(f"Replies are read from {path}.")
    if not post.imap:
        return unused("There is no `imap` under [mail], so no tick reads replies.")
    imap.try_mailbox(post.imap, _login(game))
    return well(f"{post.imap.host} lets {post.user} read {post.folder}.")


def sending(game: Patient) -> Finding:
    if not (server := game.settings.mail.smtp):
        return unused("There is no `smtp` under [mail], so any mail waits in the outbox for you.")
    smtp.try_sending(server, _login(game), sender := ascii_address(game.settings.sender))
    return well(f"{server.host} would take mail from {sender}. None was sent.")


def outbox(game: Patient) -> Finding:
    waiting = {path.name for path in game.folder.path.glob("outbox/*.eml")}
    refused = {to for name, to in read_state(game.folder.path).refused.items() if name in waiting}
    if refused:
        return mend(
            f"Mail to {series(sorted(refused))} was refused. Mend the address in game.toml."
        )
    if waiting:
        return mend(f"Mail that has yet to go: {len(waiting)}. See to it with `pbem mail send`.")
    return well("No mail is waiting.")


def _login(game: Patient) -> Login:
    post = game.settings.mail
    fix = (
        "Under [mail] in game.toml, check the host, the port, `user` and the password. "
        "Many providers take only an app password."
    )
    return Login(replace(post, timeout=min(post.timeout, TIMEOUT)), game.folder.path, fix)
