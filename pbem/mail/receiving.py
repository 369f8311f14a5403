"""Turns mail into order files in the inbox, and answers each with a receipt."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from pbem.campaign import clock
from pbem.campaign.disk import write_file
from pbem.campaign.intray import take_out
from pbem.campaign.record import sha256
from pbem.forecast.checking import check_orders
from pbem.forecast.telling import verdict_lines
from pbem.mail import outbox
from pbem.mail.composing import note_mail, view_for
from pbem.mail.finding import Found, find_orders, holders
from pbem.mail.incoming import MOST_MAIL_BYTES, Mail, read_mail
from pbem.mail.office import Office
from pbem.mail.sources import Arrival, arrivals_in
from pbem.mail.state import Accepted
from pbem.orders.reader import parse_orders
from pbem.reading.problems import Refusal
from pbem.reports import letters
from pbem.view.view import View

MOST_RECEIPTS = 10
"""To one player in a day, so that two programs cannot answer each other for ever."""


class Answer(NamedTuple):
    outcome: str
    paragraphs: list[str]
    used: bytes = b""


def has_source(office: Office) -> bool:
    return bool(office.settings.mail.imap or office.settings.mail.read_from)


def fetch(office: Office, path: Path | None = None) -> int:
    """Returns how many mails were not for this game. Those are left alone, and never answered."""
    others = 0
    for arrival in _arrivals(office, path):
        if arrival.raw is None:
            office.news.done.append(f"Passed over {arrival.label}: over {MOST_MAIL_BYTES:,} bytes.")
            continue
        try:
            mail = read_mail(arrival.raw)
            players = holders(mail, office.save.ledger.keys)
        except Exception:  # anyone can send anything, and it must not stop the game
            office.news.done.append(f"Passed over {arrival.label}: it is malformed.")
            continue
        kept = office.folder.path / "mail" / "received" / f"{mail.name}.eml"
        if not players or _is_ours(arrival.raw):
            others += 1
        elif not kept.exists():
            _receive(office, mail, players[0], min(arrival.when, clock.now()))
            write_file(kept, arrival.raw)  # last, since it marks the mail as dealt with
    office.remember()
    return others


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


def _receive(office: Office, mail: Mail, player: str, arrived: datetime) -> None:
    if mail.is_automatic or player in office.save.ledger.bots:
        what = (
            "A bounce or an automatic reply" if mail.is_automatic else "Mail for a general's seat"
        )
        office.news.done.append(f"{what} ({player}) was not answered.")
        return
    view = view_for(office, player)
    found = find_orders(mail, view.next_turn, lambda raw: _is_blank_form(office, player, raw))
    answer = _judge(office, view, found, arrived)
    office.news.done.append(f"{player}: {answer.outcome}.")

    day_ago = (clock.now() - timedelta(days=1)).timestamp()
    earlier = office.state.receipts.get(player, {})
    recent = {name: at for name, at in earlier.items() if at > day_ago and name != mail.name}
    if len(recent) < MOST_RECEIPTS:
        office.state.receipts[player] = recent | {mail.name: int(clock.now().timestamp())}
        if len(recent) == MOST_RECEIPTS - 1:
            answer.paragraphs.append(
                "This is your last receipt for a day. Orders will still count."
            )
        note = letters.receipt(view, answer.outcome.capitalize(), answer.paragraphs)
        files = {"orders-as-read.toml": answer.used} if answer.used else {}
        name = f"receipt-{int(arrived.timestamp())}-{mail.name[:6]}"
        outbox.post(office, name, player, note_mail(office, note, files))
    office.remember()


def _judge(office: Office, view: View, found: Found | None, arrived: datetime) -> Answer:
    player, turn = view.viewer, view.next_turn
    if not view.owes_orders:
        why = "The game is over" if view.winner else "You are out of the game"
        return Answer("no orders are needed", [f"{why}, so nothing in your mail was used."])
    since = _held_since(office, player)
    standing = (
        f"Your earlier orders for turn {turn} still stand."
        if since is not None
        else f"I have no valid orders from you for turn {turn}."
    ) + f" The deadline is {view.deadline}." * bool(view.deadline)
    if not found:
        return Answer(
            "no orders found", ["I found no orders in your mail; they need a `card`.", standing]
        )
    if found.rivals:
        return Answer(
            "orders rejected", ["Your mail has more than one order file. Send just one.", standing]
        )
    verdict = check_orders(found.raw, "", view)
    said = "\n".join(verdict_lines(verdict, f"Your orders for turn {turn}"))
    if (meant := _turn_of(found.raw)) is not None and meant < turn:
        late = f"These orders are for turn {meant}, which has been run, so they came too late."
        return Answer("stale orders", [late, standing])
    if verdict.errors:
        return Answer("orders rejected", ["These orders cannot be used:", said, standing])
    digest = sha256(found.raw)
    is_repeat = digest == getattr(office.state.accepted.get(player), "digest", "")
    if (
        since is not None
        and not is_repeat
        and (arrived.timestamp() < since or not found.is_deliberate)
    ):
        why = "Later ones have come since." if found.is_deliberate else _ONLY_QUOTED
        return Answer(
            "orders not used", [f"The orders in this mail were not used. {why}", standing]
        )
    _accept(
        office, player, found.raw, Accepted(digest, int(arrived.timestamp()), office.link.number)
    )
    is_late = office.deadline.due and arrived > office.deadline.due and not office.deadline.paused
    remarks = [
        "They came after the deadline, but the season had not been run, so they count."
        * bool(is_late),
        "They replace your earlier orders." * (since is not None and not is_repeat),
        "They are the form as it was sent, with nothing changed." * (found.where == "form"),
    ]
    proof = f"SHA-256 of the file, which is attached as it was read:\n{digest}"
    paragraphs = [said, " ".join(filter(None, remarks)), proof]
    return Answer(f"orders accepted for turn {turn}", paragraphs, found.raw)


_ONLY_QUOTED = "They were only quoted, or an unchanged form. To use them, send them as new text."


def _accept(office: Office, player: str, raw: bytes, accepted: Accepted) -> None:
    """The player always has a file in the inbox, and one that the moderator put there is kept."""
    earlier = [sent for sent in office.inbox().submissions if sent.player == player]
    by_mail = getattr(office.state.accepted.get(player), "digest", "")
    for sent in earlier:
        if (digest := sha256(sent.raw)) not in (by_mail, accepted.digest):
            write_file(office.folder.path / "mail" / "received" / f"{digest[:20]}.toml", sent.raw)
    office.state.accepted[player] = accepted
    office.remember()
    others = {sent.path.name for sent in office.inbox().submissions if sent.player != player}
    name = f"{player}.toml" if f"{player}.toml" not in others else f"{player}.by-mail.toml"
    write_file(office.folder.inbox / name, raw)
    take_out(office.folder, {sent.raw for sent in earlier} - {raw})


def _held_since(office: Office, player: str) -> int | None:
    """When the player's valid orders arrived, if there are any."""
    accepted, times = office.state.accepted.get(player), []
    for sent in office.inbox().sent_by(player):
        if sent.orders:
            by_mail = accepted and accepted.digest == sha256(sent.raw)
            times.append(
                accepted.arrived
                if accepted and by_mail
                else int(min(sent.path.stat().st_mtime, clock.now().timestamp()))
            )
    return max(times, default=None)


def _turn_of(raw: bytes) -> int | None:
    with suppress(Refusal):
        if type(turn := parse_orders(raw, "").get("turn")) is int:
            return turn
    return None


def _is_blank_form(office: Office, player: str, raw: bytes) -> bool:
    """The present one or an older one, however a mailer has wrapped it."""
    turn = _turn_of(raw)
    issued = [entry for entry in office.folder.lineage if turn and entry.turn in (0, turn - 1)]
    forms = [entry.reports(player) / "orders.toml" for entry in issued]
    return any(
        parse_orders(form.read_bytes(), "").data == parse_orders(raw, "").data
        for form in forms
        if form.is_file()
    )
