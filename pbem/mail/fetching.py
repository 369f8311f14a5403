"""Goes through the mailbox, and picks out the mail that is for this game."""

import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from pbem.campaign import clock
from pbem.campaign.storage.disk import write_file
from pbem.campaign.storage.record import sha256
from pbem.mail.composing import thread_id
from pbem.mail.finding import shares
from pbem.mail.incoming import MOST_MAIL_BYTES, read_mail
from pbem.mail.moderator_notes import bounced
from pbem.mail.open_game import OpenGame
from pbem.mail.receiving import receive
from pbem.mail.robots import robot_kind
from pbem.mail.sending import say_once
from pbem.mail.sources import Arrival, arrivals_from, arrivals_in
from pbem.mail.upgrading import recall_old_mail
from pbem.reading.problems import Refusal
from pbem.text.letters import Note
from pbem.view.view import MODERATOR


def has_source(game: OpenGame) -> bool:
    return bool(game.settings.mail.imap or game.settings.mail.read_from)


def fetch(game: OpenGame, path: Path | None = None) -> int:
    """Returns how many mails were not for this game. Those are left alone, and never answered."""
    recall_old_mail(game)
    for arrival in arrivals_from(game.received.glob(_late_mail(game, "*").name)):
        _take(game, arrival)
    try:
        others = sum(not _take(game, arrival) for arrival in _arrivals(game, path))
    except Refusal:
        game.remember()
        raise
    game.remember()
    return others


def _take(game: OpenGame, arrival: Arrival) -> bool:
    """Whether it was, or may have been, for this game."""
    if arrival.raw is None:
        told = _pass_over(game, arrival, "the server cannot give it")
        say_once(game, "passed-over", MODERATOR, Note("A mail was passed over", told))
        return True
    is_cut = len(arrival.raw) > MOST_MAIL_BYTES
    try:
        mail = read_mail(arrival.raw)
        by_seat = shares(mail, game.save.ledger.keys)
        robot = robot_kind(arrival.raw)
    except Exception:  # anyone can send anything, and it must not stop the game
        _pass_over(game, arrival, "it is malformed")
        return True
    if robot == "bounce":
        by_seat = by_seat or dict.fromkeys(_bounced(game, arrival.raw), mail)
    if is_cut and not by_seat:
        _pass_over(game, arrival, f"over {MOST_MAIL_BYTES:,} bytes")
        return True
    if not by_seat or _is_ours(arrival.raw):
        return False
    if robot:
        if not (file := game.received / f"{mail.name}.eml").exists():
            for seat in by_seat:
                _set_aside(game, robot, seat)
            write_file(file, arrival.raw)
        return True
    kept = _late_mail(game, mail.name)
    if set(game.received.glob(f"{mail.name}*.eml")) <= {kept}:
        when = min(arrival.when, clock.now())
        late = max(receive(game, share, seat, when, is_cut) for seat, share in by_seat.items())
        name = _late_mail(game, mail.name, late).name if late else f"{mail.name}.eml"
        write_file(game.received / name, arrival.raw)  # last: it marks the mail as dealt with
        kept.unlink(missing_ok=True)
    return True


def _set_aside(game: OpenGame, robot: str, player: str) -> None:
    if robot == "bounce":
        say_once(game, f"bounced-{player}", MODERATOR, note := bounced(player))
        game.news.troubles.append(note.text)
    else:
        game.news.done.append(f"An automatic reply ({player}) was not answered.")


def _late_mail(game: OpenGame, name: str, turn: int = 0) -> Path:
    """Mail that came too late for a turn is judged again, should a rollback reopen that turn."""
    return game.received / f"{name}-late-for-{turn or game.save.position.next_turn}.eml"


def _pass_over(game: OpenGame, arrival: Arrival, why: str) -> str:
    told, name = f"Passed over {arrival.label}: {why}.", sha256(arrival.raw or arrival.label)[:12]
    if name not in game.state.passed_over:
        game.state.passed_over = [*game.state.passed_over[-999:], name]
        game.news.done.append(told)
    return told


def _arrivals(game: OpenGame, path: Path | None) -> Iterator[Arrival]:
    post = game.settings.mail
    if path or post.read_from:
        return arrivals_in(path or game.folder.path / Path(post.read_from).expanduser())
    if not post.imap:
        fix = "Give --from PATH, or set `imap` or `read_from` under [mail]."
        raise Refusal.because("No mailbox is named.", fix, game.folder.path / "game.toml")
    from pbem.mail.imap import arrivals_at

    return arrivals_at(post.imap, game.login, game.state.bookmark)


def _is_ours(raw: bytes) -> bool:
    """A moderator who plays gets their reports in the mailbox that we read."""
    return b"\nX-Pbem-For: " in b"\n" + raw.replace(b"\r", b"").partition(b"\n\n")[0]


def _bounced(game: OpenGame, raw: bytes) -> list[str]:
    """Many a bounce has only our headers, and so no key."""
    found = re.search(rb"\nX-Pbem-For: (\S+)", raw) if thread_id(game).encode() in raw else None
    reader = unquote(found[1].decode(errors="replace")) if found else ""
    return [reader] if reader in game.save.people else []
