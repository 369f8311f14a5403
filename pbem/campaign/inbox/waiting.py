"""The order files that are waiting, and whose each is."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from pbem.campaign.inbox.clearing import is_marked, spent, waiting_files
from pbem.campaign.settings.game_file import Settings
from pbem.campaign.storage.folder import Folder, addressed_view
from pbem.campaign.storage.save import Save
from pbem.orders.model import MOST_BYTES, Orders
from pbem.orders.reader import parse_orders, read_orders
from pbem.reading.document import Document, read_bytes
from pbem.reading.problems import Problem, Refusal, glimpse, problem
from pbem.reading.spelling import choices, meanings, suggestion
from pbem.view.view import View


@dataclass
class Submission:
    path: Path
    raw: bytes
    player: str = ""
    orders: Orders | None = None
    problems: list[Problem] = field(default_factory=list)
    repairs: list[Problem] = field(default_factory=list)


@dataclass
class Inbox:
    awaited: list[str]
    submissions: list[Submission]

    def sent_by(self, player: str) -> list[Submission]:
        """A player's files; copies of one file count once."""
        return list({s.raw: s for s in reversed(self.submissions) if s.player == player}.values())

    def orders(self, player: str) -> Orders | None:
        sent = self.sent_by(player)
        return sent[0].orders if len(sent) == 1 else None

    @property
    def strays(self) -> list[Submission]:
        """Files that are not from anyone who is awaited."""
        return [sent for sent in self.submissions if sent.player not in self.awaited]

    def conflict(self, player: str) -> Problem | None:
        if len(sent := self.sent_by(player)) < 2:
            return None
        files = sorted(str(submission.path) for submission in sent)
        return problem("rival-files", player=player, files=files)


def read_inbox(folder: Folder, save: Save, settings: Settings) -> Inbox:
    archived = spent(folder)
    files = [(path, read_bytes(path, MOST_BYTES)) for path in waiting_files(folder)]
    return Inbox(
        save.people,
        [_read(folder, *f, save, settings) for f in files if not is_marked(*f, archived)],
    )


def view_of_sender(folder: Folder, path: Path, raw: bytes) -> View:
    """The view against which `run` would read this file."""
    save = folder.save()
    settings = folder.settings(save)
    submission = _read(folder, path, raw, save, settings)
    if not submission.player:
        raise Refusal(submission.problems)
    return as_issued(folder, addressed_view(save, settings, submission.player, []), raw)


def as_issued(folder: Folder, view: View, raw: bytes) -> View:
    """If the game has been renamed since the forms went out, orders may still use the old name."""
    with suppress(Refusal):
        return _as_issued(folder, view, parse_orders(raw, ""))
    return view


def _as_issued(folder: Folder, view: View, orders: Document) -> View:
    if (typed := orders.get("game")) and typed != view.game:
        form = folder.present.reports(view.viewer) / "orders.toml"
        if form.is_file() and typed == parse_orders(form.read_bytes(), str(form)).get("game"):
            return replace(view, game=str(typed))
    return view


def _read(folder: Folder, path: Path, raw: bytes, save: Save, settings: Settings) -> Submission:
    players = save.position.players
    by_name = meanings(path.name.partition(".")[0], players, plurals=False)
    submission = Submission(path, raw, by_name[0] if by_name else "")
    try:
        document = parse_orders(raw, str(path))
        inside = meanings(str(document.get("player") or ""), players, plurals=False)
        submission.player = inside[0] if inside else submission.player
        _require_player(submission.player, document, save)
        view = _as_issued(folder, addressed_view(save, settings, submission.player, []), document)
        submission.orders, submission.repairs = read_orders(document, view), document.repairs
    except Refusal as refused:
        submission.problems = refused.problems
    return submission


def _require_player(player: str, document: Document, save: Save) -> None:
    if not player:
        typed, names = document.get("player"), save.position.in_play
        unknown = problem("no-sender", hint=choices(names))
        if isinstance(typed, str):
            hint = suggestion(typed, names)
            unknown = problem("no-such-name", noun="player", found=glimpse(typed), hint=hint)
        raise Refusal([*document.problems, document.locate(["player"], unknown)])
    if player in save.ledger.bots:
        raise Refusal([document.locate(["player"], problem("sender-is-bot", player=player))])
    if player not in save.position.in_play:
        raise Refusal([document.locate(["player"], problem("sender-is-out", player=player))])
