"""Turns mail into order files in the inbox, and answers each with a receipt."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from pbem.campaign import clock
from pbem.campaign.disk import write_file
from pbem.campaign.inbox import as_issued
from pbem.campaign.intray import take_out
from pbem.campaign.record import sha256
from pbem.forecast.checking import check_orders
from pbem.forecast.telling import verdict_lines
from pbem.mail import outbox
from pbem.mail.composing import note_mail, view_for
from pbem.mail.finding import echo_name, find_orders
from pbem.mail.incoming import Mail
from pbem.mail.office import Office
from pbem.mail.sending import say_once
from pbem.mail.state import Accepted
from pbem.orders.reader import parse_orders
from pbem.reading.problems import Refusal
from pbem.reports import letters
from pbem.view.view import MODERATOR, View

MOST_RECEIPTS = 10
"""To one player in a day, so that two programs cannot answer each other for ever."""

_ONLY_QUOTED = "They were only quoted, or an unchanged form. To use them, send them as new text."
_TOO_LARGE = "Your mail is too large to read. Send the orders again, without the large attachment."
_UNREAD = "I could not make sense of your mail. Send the orders again, as an attached file."


class Answer(NamedTuple):
    outcome: str
    paragraphs: list[str]
    used: bytes = b""


def receive(office: Office, mail: Mail, player: str, arrived: datetime, is_cut: bool) -> None:
    if mail.is_bounce:
        note = letters.bounced(player)
        say_once(office, f"bounced-{player}", MODERATOR, note)
        office.news.troubles.append(note.text)
        return
    if mail.is_automatic or player in office.save.ledger.bots:
        what = "An automatic reply" if mail.is_automatic else "Mail for a general's seat"
        office.news.done.append(f"{what} ({player}) was not answered.")
        return
    view = view_for(office, player)
    try:
        answer = _judge(office, view, None if is_cut else mail, arrived)
    except (OSError, Refusal):
        raise
    except Exception:  # or this one mail would stop every later fetch
        office.news.troubles.append(f"A fault in pbem kept it from reading {mail.name}.eml.")
        answer = Answer("orders not read", [_UNREAD, _standing(office, view)])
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
        files = {echo_name(answer.used): answer.used} if answer.used else {}
        name = f"receipt-{int(arrived.timestamp())}-{mail.name[:6]}"
        outbox.post(office, name, player, note_mail(office, note, files))
    office.remember()


def _judge(office: Office, view: View, mail: Mail | None, arrived: datetime) -> Answer:
    """There is no `mail` if it was too large to read."""
    player, turn = view.viewer, view.next_turn
    if not view.owes_orders:
        why = "The game is over" if view.winner else "You are out of the game"
        return Answer("no orders are needed", [f"{why}, so nothing in your mail was used."])
    since, standing = _held_since(office, player), _standing(office, view)
    if not mail:
        return Answer("orders not read", [_TOO_LARGE, standing])
    found = find_orders(mail, turn, view.key, lambda raw: _is_blank_form(office, player, raw))
    if not found:
        return Answer(
            "no orders found", ["I found no orders in your mail; they need a `card`.", standing]
        )
    if found.rivals:
        return Answer(
            "orders rejected", ["Your mail has more than one order file. Send just one.", standing]
        )
    verdict = check_orders(found.raw, "", as_issued(office.folder, view, found.raw))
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
        "They are the attached file; the orders in your text were not used." * found.is_also_typed,
    ]
    proof = f"SHA-256 of the file, which is attached as it was read:\n{digest}"
    paragraphs = [said, " ".join(filter(None, remarks)), proof]
    return Answer(f"orders accepted for turn {turn}", paragraphs, found.raw)


def _standing(office: Office, view: View) -> str:
    held = (
        f"I have no valid orders from you for turn {view.next_turn}."
        if _held_since(office, view.viewer) is None
        else f"Your earlier orders for turn {view.next_turn} still stand."
    )
    return held + f" The deadline is {view.deadline}." * bool(view.deadline)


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
