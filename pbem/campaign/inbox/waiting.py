"""The order files that are waiting, and whose each is."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from pbem.campaign.inbox.clearing import is_marked, portable, spent, waiting_files
from pbem.campaign.inbox.seat import Seat
from pbem.campaign.settings.game_file import Settings
from pbem.campaign.storage.folder import Folder
from pbem.campaign.storage.save import Save
from pbem.orders.model import MOST_BYTES, Orders
from pbem.orders.reader import parse_orders
from pbem.orders.replies.known import holder_of
from pbem.orders.replies.reply import Reply
from pbem.reading.decoding import recoded
from pbem.reading.document import Document, read_bytes
from pbem.reading.problems import Problem, Refusal, glimpse, problem, shortened
from pbem.reading.spelling import choices, fold, meanings, suggestion
from pbem.text.languages import code_page_of


@dataclass
class Submission:
    path: Path
    raw: bytes
    player: str = ""
    as_read: bytes = b""
    """The same as `raw`, unless that is recoded, or a pasted mail with its quotation."""
    orders: Orders | None = None
    problems: list[Problem] = field(default_factory=list)
    repairs: list[Problem] = field(default_factory=list)


class Inbox(NamedTuple):
    awaited: list[str]
    submissions: list[Submission]

    def sent_by(self, player: str) -> list[Submission]:
        """A player's files; copies of one file count once."""
        return list({s.raw: s for s in reversed(self.submissions) if s.player == player}.values())

    def orders(self, player: str) -> Orders | None:
        sent = self.sent_by(player)
        return sent[0].orders if len(sent) == 1 else None

    @property
    def in_force(self) -> dict[str, Orders]:
        return {name: orders for name in self.awaited if (orders := self.orders(name))}

    @property
    def missing(self) -> list[str]:
        """Those who are awaited, and have no orders in force."""
        return [name for name in self.awaited if not self.orders(name)]

    @property
    def strays(self) -> list[Submission]:
        """Files that are not from anyone who is awaited."""
        return [sent for sent in self.submissions if sent.player not in self.awaited]

    @property
    def queries(self) -> list[Problem]:
        """Of files that are named for one player and say that they are another's."""
        return [p for sent in self.strays for p in sent.problems if p.id == "whose-orders"]

    def leftovers(self, within: str) -> dict[str, bytes]:
        """What an archive keeps besides the orders as they were read, by its names there."""
        kinds = {
            "unused": [s for s in self.submissions if not s.orders and len(s.raw) <= MOST_BYTES],
            "pasted": [s for s in self.submissions if s.orders and s.raw != s.as_read],
        }
        return {
            f"{within}/{kind}/{portable(number, sent.path.name)}": sent.raw
            for kind, files in kinds.items()
            for number, sent in enumerate(files, 1)
        }

    def conflict(self, player: str) -> Problem | None:
        if len(sent := self.sent_by(player)) < 2:
            return None
        files = sorted(str(submission.path) for submission in sent)
        return problem("rival-files", player=player, files=files)


def read_inbox(folder: Folder, save: Save, settings: Settings) -> Inbox:
    archived = spent(folder)
    files = [(path, read_bytes(path, MOST_BYTES)) for path in waiting_files(folder)]
    return Inbox(
        save.awaited,
        [_read(folder, *f, save, settings) for f in files if not is_marked(*f, archived)],
    )


def seat_of(folder: Folder, path: Path, raw: bytes, save: Save, settings: Settings) -> Seat:
    """By the file's `player`, else its name. If they differ, or in a pasted mail, by its key."""
    players, document = save.position.players, Document(str(path), {})
    raw = _with_names_legible(raw, players, settings)
    with suppress(Refusal):
        document = parse_orders(raw, str(path))
    game, typed = document.get("game"), document.get("player")
    holder = holder_of(Reply.of_file(raw).typed, save.ledger.keys)
    said, called = meanings(str(typed or ""), players, plurals=False), _called(path, players)
    if holder and document.problems:
        return Seat(folder, save, settings, holder)
    if said and called and said[0] not in called:
        if holder not in (said[0], *called):
            query = problem("whose-orders", called=called[0], player=said[0])
            raise Refusal([document.locate(["player"], query)])
        return Seat(folder, save, settings, holder)
    if named := [*said, *called, *filter(None, [holder])]:
        return Seat(folder, save, settings, named[0])
    parse_orders(raw, str(path))  # if it is not text at all, that is the cause
    if game and fold(str(game)) != fold(settings.name):
        other = problem("wrong-game", text=shortened(game), game=shortened(settings.name))
        raise Refusal([document.locate(["game"], other)])
    unknown = problem("no-sender", hint=choices(save.position.in_play))
    if isinstance(typed, str):
        hint = suggestion(typed, save.position.in_play)
        unknown = problem("no-such-name", noun="player", found=glimpse(typed), hint=hint)
    raise Refusal([*document.problems, document.locate(["player"], unknown)])


def _with_names_legible(raw: bytes, players: Collection[str], settings: Settings) -> bytes:
    """A player's name may itself be in their code page."""
    for name in () if raw.isascii() else (name for name in players if not name.isascii()):
        text, _ = recoded(raw, code_page_of(settings.language_of(name)))
        if name.encode() in text:
            return text
    return raw


def _called(path: Path, players: Collection[str]) -> list[str]:
    return meanings(path.name.partition(".")[0], players, plurals=False)


def require_awaited(seat: Seat, path: Path) -> None:
    if seat.player in seat.save.ledger.bots:
        raise Refusal([problem("sender-is-bot", player=seat.player).at(path)])
    if seat.player not in seat.save.position.in_play:
        raise Refusal([problem("sender-is-out", player=seat.player).at(path)])


def _read(folder: Folder, path: Path, raw: bytes, save: Save, settings: Settings) -> Submission:
    submission = Submission(path, raw)
    try:
        seat = seat_of(folder, path, raw, save, settings)
        submission.player = seat.player
        require_awaited(seat, path)
        if save.stop and seat.player not in save.awaited:
            raise Refusal([problem("not-asked").at(path)])
    except Refusal as refused:
        submission.problems = refused.problems
        return submission
    reply, _, orders, errors, repairs, aside = seat.read(seat.file(raw), str(path))
    errors = [problem("letter-in-inbox").at(path)] if aside else errors
    return Submission(path, raw, seat.player, reply.raw, orders, errors, repairs if orders else [])
