"""Picks the part of a mail that holds the orders: a file, else the text, else what it quotes."""

from collections.abc import Iterator
from typing import NamedTuple

from pbem.campaign.inbox.seat import Seat
from pbem.campaign.storage.record import sha256
from pbem.mail.incoming import Attachment, Mail
from pbem.orders.replies.known import holder_of, letters
from pbem.orders.replies.reply import Reply, as_file, as_mail
from pbem.reading.mending.lines import not_read
from pbem.reading.problems import Problem, problem, shortened
from pbem.reading.tables import plain

_DOCUMENTS = (".toml", ".txt", ".doc", ".docx", ".rtf", ".odt", ".pdf")


class Found(NamedTuple):
    reply: Reply
    """Its notes tell of whatever else the mail held."""
    is_one_of_several: bool = False


def echo_name(player: str, raw: bytes) -> str:
    """For a receipt's attachment. `verify` knows the player by it."""
    return f"{player}.{_as_read(raw)}"


def _as_read(raw: bytes) -> str:
    """If the attachment comes back, this shows whether it has been edited."""
    return f"orders-as-read-{sha256(b''.join(raw.split()))[:6]}.toml"


def shares(mail: Mail, keys: dict[str, str]) -> dict[str, Mail]:
    """Each seat's part of the mail. The text, and any file with no key, are the writer's."""
    holders = [holder_of(file.text, keys) for file in mail.attachments]
    seats = list(dict.fromkeys(filter(None, holders)))
    writer = holder_of(" ".join(mail.bodies), keys) or (seats[0] if len(seats) == 1 else "")
    owners = list(zip(mail.attachments, (named or writer for named in holders), strict=True))
    return {
        seat: mail._replace(
            bodies=mail.bodies if seat == writer else [],
            struck=mail.struck if seat == writer else (),
            attachments=[file for file, owner in owners if owner == seat],
        )
        for seat in dict.fromkeys(filter(None, [writer, *seats]))
    }


def find_orders(mail: Mail, seat: Seat, mark: str) -> Found:
    """Only the best is taken. If it is wrong the player must hear so, and no older one be used.

    `mark` is in the id of each of our mails.
    """
    text = _text(mail, seat)
    files = {file: _file(file, seat) for file in mail.attachments if not _is_report(file)}
    if _passes_on_another(mail, seat, mark):
        files = {file: _if_replaced(reply, seat) for file, reply in files.items()}
    meant = [reply for reply in files.values() if _is_meant(reply, seat)]
    if text.origin == "typed":  # then a file that was sent before has only come along
        meant = [reply for reply in meant if letters(reply.typed) not in map(letters, seat.typed)]
    has_report = len(files) < len(set(mail.attachments))
    best = next(_in_order_of_merit(meant, text, files, has_report), text._replace(raw=b""))
    notes = [*best.notes, *(not_read(0, words) for words in mail.struck)]
    if best is not text and best.raw:
        notes += [*text.notes, *_as_unread(text)]
    for file, reply in files.items():
        if reply.origin == "typed" and reply.raw != best.raw:
            notes.append(problem("file-not-read", name=shortened(file.name)))
    return Found(best._replace(notes=notes), len({reply.raw for reply in meant}) > 1)


def _in_order_of_merit(
    meant: list[Reply], text: Reply, files: dict[Attachment, Reply], has_report: bool
) -> Iterator[Reply]:
    yield from meant
    yield from (reply for reply in (text, *files.values()) if reply.origin == "typed")
    for file, reply in files.items():
        name = file.name.lower()
        is_named_so = "order" in name and name.endswith(_DOCUMENTS) and not file.is_forwarded
        if reply.origin == "none" and is_named_so:
            yield reply._replace(origin="typed")  # so that the receipt says what is wrong with it
    yield from (reply for reply in (*files.values(), text) if reply.origin == "quoted")
    if text.origin == "form":
        yield text
    if not has_report:  # or else the report has come back whole, form and all
        yield from (r for file, r in files.items() if r.origin == "form" and not file.is_forwarded)


def _text(mail: Mail, seat: Seat) -> Reply:
    """The plain part, unless the HTML says more, or has something struck out."""

    def merit(reply: Reply) -> tuple[bool, bool, bool, int]:
        orders = seat.read(reply).orders if reply.raw else None
        return reply.origin == "typed", bool(reply.raw), bool(orders), _size(plain(orders))

    replies = [as_mail(body, seat) for body in (mail.bodies[-1:] if mail.struck else mail.bodies)]
    if len(replies) > 1:
        return max(replies, key=merit)
    return replies[0] if replies else Reply(b"", "none")


def _size(orders: object) -> int:
    """How many values there are."""
    if isinstance(orders, dict):
        orders = list(orders.values())
    return sum(map(_size, orders)) if isinstance(orders, list) else 1


def _file(file: Attachment, seat: Seat) -> Reply:
    reply = as_file(file.raw, seat)
    is_returned = file.is_forwarded or file.name.endswith(_as_read(file.raw))
    return reply._replace(origin="quoted") if is_returned and reply.origin == "typed" else reply


def _passes_on_another(mail: Mail, seat: Seat, mark: str) -> bool:
    """Whether it is a forward of the player's own mail, or a reply to that, and not to ours."""
    if mail.references:
        return mark not in mail.references[-1]
    said, address = " ".join(mail.bodies).casefold(), seat.address.casefold()
    return bool(address) and address in said and not holder_of(said, {seat.player: seat.key})


def _if_replaced(reply: Reply, seat: Seat) -> Reply:
    """Then the file has only come along."""
    is_replaced = letters(reply.typed) in map(letters, seat.accepted[1:])
    return reply._replace(origin="quoted") if is_replaced else reply


def _is_report(file: Attachment) -> bool:
    return file.name.lower() in ("report.html", "report.json", "report.md")


def _is_meant(reply: Reply, seat: Seat) -> bool:
    if reply.origin != "typed":
        return False
    reading = seat.read(reply)
    return reading.is_for_this_game and reading.turn == seat.view.next_turn


def _as_unread(text: Reply) -> list[Problem]:
    lines = text.typed.split("\n") if text.origin == "typed" else []
    return [not_read(0, line) for line in lines if letters(line)[:1] not in ("", "#")]
