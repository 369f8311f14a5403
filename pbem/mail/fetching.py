"""Goes through the mailbox, and picks out the mail that is for this game."""

from collections.abc import Iterator
from contextlib import closing
from datetime import datetime
from pathlib import Path

from pbem.campaign import clock
from pbem.campaign.inbox.seat import Seat
from pbem.campaign.settings.secret import path_from
from pbem.campaign.storage.disk import write_file
from pbem.mail import bounces, outbox
from pbem.mail.answering import Received
from pbem.mail.finding import find_orders, shares
from pbem.mail.incoming import MOST_MAIL_BYTES, Mail, read_mail
from pbem.mail.late_mail import late_for, late_name
from pbem.mail.letters_in import Answer
from pbem.mail.letters_out import queue_letters
from pbem.mail.open_game import OpenGame
from pbem.mail.passed_over import pass_over, tell_moderator
from pbem.mail.receiving import receive
from pbem.mail.robots import Robot, robot_in
from pbem.mail.seen import SEEN, Seen
from pbem.mail.sources import Arrival, arrivals_from, arrivals_in
from pbem.mail.unsigned import receive_unsigned, writer_of
from pbem.mail.upgrading import recall_old_mail
from pbem.reading.decoding import WESTERN
from pbem.reading.problems import Refusal
from pbem.text.grammar import series
from pbem.text.languages import code_page_of
from pbem.view.view import MODERATOR


def has_source(game: OpenGame) -> bool:
    return bool(game.settings.mail.imap or game.settings.mail.read_from)


def fetch(game: OpenGame, path: Path | None = None) -> int:
    """Returns how many mails were not for this game. Those are left alone, and never answered."""
    take_late_mail(game)
    try:
        others = sum(not _take(game, arrival) for arrival in _arrivals(game, path))
    except Refusal:
        tell_moderator(game)
        raise
    tell_moderator(game)
    queue_letters(game)
    return others


def take_late_mail(game: OpenGame) -> None:
    """It needs no mailbox."""
    recall_old_mail(game)
    for arrival in arrivals_from(late_for(game.folder.path, game.save.position.next_turn)):
        _take(game, arrival)


def _take(game: OpenGame, arrival: Arrival) -> bool:
    """Whether it was, or may have been, for this game."""
    if arrival.flaw:
        pass_over(game, arrival, arrival.flaw)
        return True
    is_cut = len(arrival.raw) > MOST_MAIL_BYTES
    try:
        mail = read_mail(arrival.raw)
        by_seat = shares(mail, game.save.ledger.keys)
        robot = robot_in(arrival.raw, game.settings.name, outbox.addresses(game).values())
    except Exception:  # anyone can send anything, and it must not stop the game
        pass_over(game, arrival, "it is malformed")
        return True
    if robot and not (robot.may_be_person and _has_own_orders(game, by_seat)):
        return _set_aside(game, arrival, mail, robot, [*by_seat])
    when = min(arrival.when, clock.now())
    people = [seat for seat in by_seat if seat not in game.save.ledger.bots]
    writer = None if people or is_cut else _writer(game, mail, by_seat, when)
    if not (by_seat or writer):
        return _without_key(game, arrival, mail)
    author = writer.writer if writer else next(iter(by_seat))
    if (code_page := code_page_of(game.settings.language_of(author))) != WESTERN:
        mail = read_mail(arrival.raw, code_page)._replace(name=mail.name)
        by_seat = shares(mail, game.save.ledger.keys)
    kept = game.received / late_name(mail.name, game.save.position.next_turn)
    if set(game.received.glob(f"{mail.name}*.eml")) <= {kept}:
        if writer:
            receive_unsigned(game, mail, writer, when)
        elif bots := [seat for seat in by_seat if seat not in people]:
            pass_over(game, arrival, f"a bot plays for {series(bots)}")
        shared = (Received(by_seat[seat], seat, when) for seat in people)
        late = max((receive(game, each, is_cut) for each in shared), default=0)
        name = late_name(mail.name, late) if late else f"{mail.name}.eml"
        write_file(game.received / name, arrival.raw)  # last: it marks the mail as dealt with
        kept.unlink(missing_ok=True)
    return True


def _writer(game: OpenGame, mail: Mail, by_seat: dict[str, Mail], when: datetime) -> Answer | None:
    """One who has resigned still has their key."""
    if not by_seat:
        return writer_of(game, mail, when)
    return Answer(next(iter(by_seat)), (MODERATOR,)) if len(by_seat) == 1 else None


def _has_own_orders(game: OpenGame, by_seat: dict[str, Mail]) -> bool:
    """What pbem itself sent, such as a blank form, is nobody's orders."""

    def is_typed(player: str, mail: Mail) -> bool:
        seat = Seat(game.folder, game.save, game.settings, player)
        return find_orders(mail, seat, outbox.game_mark(game)).reply.origin == "typed"

    try:
        return not by_seat or any(is_typed(player, mail) for player, mail in by_seat.items())
    except (OSError, Refusal):
        raise
    except Exception:  # `receive` will meet it too, and tell of it
        return True


def _set_aside(
    game: OpenGame, arrival: Arrival, mail: Mail, robot: Robot, seats: list[str]
) -> bool:
    """A program's mail is never answered. What concerns this game is kept, and reported."""
    if robot.kind == "ours" or not (readers := bounces.readers_of(game, robot, seats)):
        return False
    if not (file := game.received / f"{mail.name}.eml").exists():
        kept_as = file.relative_to(game.folder.path).as_posix()
        if robot.kind != "automatic" or not seats:
            for reader in readers:
                bounces.report(game, robot, reader, kept_as)
        else:
            why = f"it has the key of {series(seats)}, but seems automatic. It is kept as {kept_as}"
            pass_over(game, arrival, why)
        write_file(file, arrival.raw)
    return True


def _without_key(game: OpenGame, arrival: Arrival, mail: Mail) -> bool:
    """It is a stranger's, unless its key may have been cut off or deleted."""
    if len(arrival.raw) > MOST_MAIL_BYTES:
        pass_over(game, arrival, f"over {MOST_MAIL_BYTES:,} bytes")
    elif any(outbox.game_mark(game) in earlier for earlier in mail.references):
        pass_over(game, arrival, "it answers this game's mail, but has no player's key")
    else:
        return False
    return True


def _arrivals(game: OpenGame, path: Path | None) -> Iterator[Arrival]:
    post, home = game.settings.mail, game.folder.path
    if path:
        yield from arrivals_in(path, Seen())
    elif post.read_from:
        yield from arrivals_in(path_from(home, post.read_from), Seen(home / SEEN))
    elif post.imap:
        from pbem.mail.imap import arrivals_at

        with closing(arrivals_at(post.imap, game.login, game.state.bookmark)) as arrivals:
            for arrival in arrivals:
                game.remember()  # the bookmark, which has moved past the one before
                yield arrival
    else:
        fix = "Give --from PATH, or set `imap` or `read_from` under [mail]."
        raise Refusal.because("No mailbox is named.", fix, home / "game.toml")
