"""Goes through the mailbox, and picks out the mail that is for this game."""

import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from pbem.campaign import clock
from pbem.campaign.disk import write_file
from pbem.campaign.record import sha256
from pbem.mail.composing import thread_id
from pbem.mail.finding import shares
from pbem.mail.incoming import MOST_MAIL_BYTES, read_mail
from pbem.mail.office import Office
from pbem.mail.receiving import receive
from pbem.mail.sending import say_once
from pbem.mail.sources import Arrival, arrivals_from, arrivals_in
from pbem.reading.problems import Refusal
from pbem.reports.letters import Note
from pbem.view.view import MODERATOR


def has_source(office: Office) -> bool:
    return bool(office.settings.mail.imap or office.settings.mail.read_from)


def fetch(office: Office, path: Path | None = None) -> int:
    """Returns how many mails were not for this game. Those are left alone, and never answered."""
    for arrival in arrivals_from(office.received.glob(_late_mail(office, "*").name)):
        _take(office, arrival)
    try:
        others = sum(not _take(office, arrival) for arrival in _arrivals(office, path))
    except Refusal:
        office.remember()
        raise
    office.remember()
    return others


def _take(office: Office, arrival: Arrival) -> bool:
    """Whether it was, or may have been, for this game."""
    if arrival.raw is None:
        told = _pass_over(office, arrival, "the server cannot give it")
        say_once(office, "passed-over", MODERATOR, Note("A mail was passed over", told))
        return True
    is_cut = len(arrival.raw) > MOST_MAIL_BYTES
    try:
        mail = read_mail(arrival.raw)
        by_seat = shares(mail, office.save.ledger.keys)
    except Exception:  # anyone can send anything, and it must not stop the game
        _pass_over(office, arrival, "it is malformed")
        return True
    if mail.is_bounce:
        by_seat = by_seat or dict.fromkeys(_bounced(office, arrival.raw), mail)
    if is_cut and not by_seat:
        _pass_over(office, arrival, f"over {MOST_MAIL_BYTES:,} bytes")
        return True
    if not by_seat or _is_ours(arrival.raw):
        return False
    kept = _late_mail(office, mail.name)
    if set(office.received.glob(f"{mail.name}*.eml")) <= {kept}:
        when = min(arrival.when, clock.now())
        late = max(receive(office, share, seat, when, is_cut) for seat, share in by_seat.items())
        name = _late_mail(office, mail.name, late).name if late else f"{mail.name}.eml"
        write_file(office.received / name, arrival.raw)  # last: it marks the mail as dealt with
        kept.unlink(missing_ok=True)
    return True


def _late_mail(office: Office, name: str, turn: int = 0) -> Path:
    """Mail that came too late for a turn is judged again, should a rollback reopen that turn."""
    return office.received / f"{name}-late-for-{turn or office.save.position.next_turn}.eml"


def _pass_over(office: Office, arrival: Arrival, why: str) -> str:
    told, name = f"Passed over {arrival.label}: {why}.", sha256(arrival.raw or arrival.label)[:12]
    if name not in office.state.passed_over:
        office.state.passed_over = [*office.state.passed_over[-999:], name]
        office.news.done.append(told)
    return told


def _arrivals(office: Office, path: Path | None) -> Iterator[Arrival]:
    post = office.settings.mail
    if path or post.read_from:
        return arrivals_in(path or office.folder.path / Path(post.read_from).expanduser())
    if not post.imap:
        fix = "Give --from PATH, or set `imap` or `read_from` under [mail]."
        raise Refusal.because("No mailbox is named.", fix, office.folder.path / "game.toml")
    from pbem.mail.imap import arrivals_at

    return arrivals_at(post.imap, office.login, office.state.bookmark)


def _is_ours(raw: bytes) -> bool:
    """A moderator who plays gets their reports in the mailbox that we read."""
    return b"\nX-Pbem-For: " in b"\n" + raw.replace(b"\r", b"").partition(b"\n\n")[0]


def _bounced(office: Office, raw: bytes) -> list[str]:
    """Many a bounce has only our headers, and so no key."""
    found = re.search(rb"\nX-Pbem-For: (\S+)", raw) if thread_id(office).encode() in raw else None
    reader = unquote(found[1].decode(errors="replace")) if found else ""
    return [reader] if reader in office.save.people else []
