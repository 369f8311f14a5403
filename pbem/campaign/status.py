"""Whose orders are in. Nothing here quotes an order, so a moderator who plays may look."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Literal, TypedDict

from pbem.campaign import clock
from pbem.campaign.absence.spells import away_now
from pbem.campaign.deadlines import Deadline, deadline_of
from pbem.campaign.inbox.held import held_for
from pbem.campaign.inbox.waiting import Inbox, read_inbox
from pbem.campaign.storage.folder import Folder
from pbem.campaign.storage.save import Save
from pbem.campaign.talk.moderating import waiting_questions
from pbem.campaign.tick.waits import wait_of
from pbem.text import absence
from pbem.text.problems import worded
from pbem.view.letter import Letter
from pbem.view.wait import Reason, Wait

State = Literal["in", "missing", "rejected", "bot", "out", "finished"]


class SeatStatus(TypedDict):
    faction: str
    orders: State
    files: list[str]
    problems: int
    lines: list[int]


class Question(TypedDict):
    player: str
    kind: str
    text: str
    turn: int
    sent: str


class Asked(TypedDict):
    number: int
    kind: str
    players: list[str]


class WaitingFor(TypedDict):
    reason: Reason
    players: list[str]
    text: str


class Status(TypedDict):
    game: str
    next_turn: int
    year: int
    season: str
    winner: str
    deadline: str
    deadline_text: str
    paused: bool
    ready: bool
    players: dict[str, SeatStatus]
    stray_files: list[str]
    queried_files: dict[str, str]
    outbox: list[str]
    waiting_questions: list[Question]
    waiting_for: WaitingFor
    question: Asked | None
    away: dict[str, str]
    held: list[str]
    names: dict[str, str]
    bot_level: str


def status_of(folder: Folder) -> Status:
    save = folder.save()
    position, settings = save.position, folder.settings(save)
    inbox = read_inbox(folder, save, settings)
    deadline = Deadline(0) if position.winner else deadline_of(folder, settings)
    wait = Wait("game-over") if position.winner else wait_of(folder, inbox, deadline, clock.now())
    return Status(
        game=settings.name,
        next_turn=position.next_turn,
        year=position.year,
        season=position.season,
        winner=position.winner,
        deadline=deadline.due.isoformat() if deadline.due else "",
        deadline_text=deadline.in_words(settings),
        paused=deadline.paused,
        ready=not (position.winner or inbox.strays or inbox.missing),
        players={
            name: _seat(inbox, name, player.faction, _idle(save, name))
            for name, player in position.players.items()
        },
        stray_files=[stray.path.name for stray in inbox.strays],
        queried_files={Path(query.file).name: worded(query) for query in inbox.queries},
        outbox=sorted(path.name for path in folder.path.glob("outbox/*.eml")),
        waiting_questions=[
            _question(letter)
            for letter in waiting_questions(folder.path, save)
            if not _is_withdrawn(letter, save, inbox)
        ],
        waiting_for=WaitingFor(
            reason=wait.reason,
            players=[*wait.players],
            text=absence.waiting(wait, bool(deadline.due), save.ledger.names),
        ),
        question=_asked(save),
        away={name: day.isoformat() for name, day in away_now(folder.path, save).items()},
        held=[name for name in save.people if held_for(folder, save, name)],
        names=save.ledger.names,
        bot_level=save.ledger.bot_level,
    )


def _asked(save: Save) -> Asked | None:
    if not save.stop:
        return None
    question = save.stop.question
    return Asked(number=question.number, kind=question.kind, players=save.awaited)


def _is_withdrawn(letter: Letter, save: Save, inbox: Inbox) -> bool:
    """Whether it is a resignation that other orders have replaced."""
    if letter.kind != "resignation" or letter.sender not in save.people:
        return False
    if letter.turn != save.position.next_turn:
        return letter.turn < save.position.next_turn
    return bool((orders := inbox.orders(letter.sender)) and not orders.resign)


def _question(letter: Letter) -> Question:
    sent = datetime.fromtimestamp(letter.at, UTC).isoformat()
    return Question(
        player=letter.sender, kind=letter.kind, text=letter.text, turn=letter.turn, sent=sent
    )


def _idle(save: Save, name: str) -> State:
    """Why no orders are awaited, if none are."""
    if save.position.players[name].out:
        return "out"
    if name in save.people:
        return "in"  # the question is another's
    return "finished" if save.position.winner else "bot"


def _seat(inbox: Inbox, name: str, faction: str, idle: State) -> SeatStatus:
    sent = inbox.sent_by(name)
    problems = [problem for submission in sent for problem in submission.problems]
    state: State = "in" if inbox.orders(name) else "rejected" if sent else "missing"
    return SeatStatus(
        faction=faction,
        orders=state if name in inbox.awaited else idle,
        files=sorted(submission.path.name for submission in sent),
        problems=len(problems) + (len(sent) > 1),
        lines=sorted({problem.line for problem in problems} - {0}),
    )
