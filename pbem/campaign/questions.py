"""A season between its beginning and its end: what it has been sent, and its open question."""

from dataclasses import dataclass, field, replace
from datetime import datetime

from pbem import formats
from pbem.advice.defaults import Judge, judged
from pbem.campaign.absence.spells import spells_of
from pbem.campaign.bot_seats import BotSeats, strategists
from pbem.campaign.briefings import Recollection
from pbem.campaign.inbox.waiting import Inbox
from pbem.campaign.next_save import Played, advance, answer_name_in, begun
from pbem.campaign.publishing import Draft, with_reports
from pbem.campaign.settings.game_file import Settings
from pbem.campaign.storage.answer_file import ANSWERS, Resumer, parse_answers
from pbem.campaign.storage.archive import Entry
from pbem.campaign.storage.course import COURSE, Course, answer_name, course_text, parse_course
from pbem.campaign.storage.disk import Files
from pbem.campaign.storage.event_file import EVENTS, announced, events_text, parse_events
from pbem.campaign.storage.folder import Folder
from pbem.campaign.storage.question_file import QUESTION, question_text
from pbem.campaign.storage.record import sha256
from pbem.campaign.storage.save import Save
from pbem.reading.problems import Problem
from pbem.rules.events import Event, event_of
from pbem.rules.events.orders import OrdersRejected, OrdersRepaired, OrdersUsed
from pbem.view.view import View

_RECEIPTS = "receipts.json"


@dataclass
class Season:
    """`save` is the one that it is played from."""

    folder: Folder
    save: Save
    course: Course
    judge: Judge = judged
    receipts: list[Event] = field(default_factory=list)
    used: dict[str, bytes] = field(default_factory=dict)
    """The order files, by player or by `answer_name`."""
    others: dict[str, bytes] = field(default_factory=dict)
    """The rest of `orders/`."""

    @classmethod
    def begin(cls, folder: Folder, save: Save, inbox: Inbox) -> "Season":
        course, bots = begun(save, inbox.in_force), BotSeats(folder, folder.present, save)
        scripts = {name: bots.orders(name, level) for name, level in bots.levels(course).items()}
        season = cls(folder, save, course._replace(scripts=scripts))
        season._take(inbox, 0)
        return season

    @classmethod
    def resume(cls, folder: Folder, save: Save, asked: Entry) -> "Season":
        def stored(name: str) -> tuple[bytes, str]:
            return folder.whole(asked, name), str(asked.path / name)

        record, course = folder.record(asked), parse_course(*stored(COURSE), save.position)
        files = {name: stored(name)[0] for name in record.files if name.startswith("orders/")}
        senders = [
            *course.sent,
            *(answer_name(p, n) for n, by in course.answers.items() for p in by),
        ]
        used = {name: files.pop(f"orders/{name}.toml") for name in senders}
        judge = Resumer(parse_answers(*stored(ANSWERS)))
        receipts = parse_events(*stored(_RECEIPTS), record.link)
        return cls(folder, save, course, judge, receipts, used, files)

    def answer(self, number: int, inbox: Inbox) -> None:
        answers = {**self.course.answers, number: inbox.in_force}
        self.course = self.course._replace(answers=answers, closed=number)
        self._take(inbox, number)

    def hand_over(self, player: str) -> None:
        """Whoever takes the seat has neither resigned nor been absent."""
        leaving = [name for name in self.course.leaving if name != player]
        self.course = self.course._replace(leaving=leaving, back=[*self.course.back, player])

    def play(self) -> Played:
        """With all that its reports tell."""
        folder, course = self.folder, self.course
        silent = {*course.absent, *course.leaving} - {*course.back}
        played = advance(
            self.save, course, self._bot_answer, self.judge, {*self.save.people} - silent
        )
        notices = announced(folder.events(folder.present)) if folder.present.is_correction else []
        return played._replace(events=notices + self.receipts + played.events)

    def question_files(
        self, played: Played, settings: Settings, promised: datetime | None
    ) -> tuple[Entry, Files]:
        """Its record repeats the last link of the chain, of which it is no part."""
        assert played.save.stop
        folder, stop = self.folder, played.save.stop._replace(events=played.events)
        save = played.save._replace(stop=stop)
        entry = folder.new_question(stop.question.number, save.position.next_turn)
        files: dict[str, str | bytes] = {
            QUESTION: question_text(save),
            EVENTS: events_text(played.events),
            COURSE: course_text(self.course),
            ANSWERS: played.inputs[ANSWERS],
            _RECEIPTS: events_text(self.receipts),
            **self.others,
            **{f"orders/{name}.toml": raw for name, raw in self.used.items()},
        }
        draft = Draft(entry, save, played.events, {}, promised=promised)
        draft.spells = spells_of(folder.path, save)
        link = replace(
            folder.record(folder.present).link, formats={"events": formats.EVENTS.number}
        )
        return entry, with_reports(files, draft, settings, link, Recollection(folder))

    def _bot_answer(self, view: View) -> str:
        """Each is kept, since the season is played again from its start after every stop."""
        folder, course, name = self.folder, self.course, answer_name_in(view)
        is_new = view.occasion["question"] > course.closed
        if is_new and view.viewer in strategists(self.save, course.leaving):
            text = BotSeats(folder, folder.present, self.save).answer(view)
            self.course = course._replace(bot_answers={**course.bot_answers, name: text})
        return self.course.bot_answers.get(name, "")

    def _take(self, inbox: Inbox, question: int) -> None:
        for sent in inbox.submissions:
            if sent.orders:
                self.used[answer_name(sent.player, question) if question else sent.player] = (
                    sent.as_read
                )
        self.others |= inbox.leftovers(f"orders/question-{question}" if question else "orders")
        self.receipts += [
            e for e in _receipts(inbox) if not (question and isinstance(e.fact, OrdersUsed))
        ]


def _receipts(inbox: Inbox) -> list[Event]:
    """Tells each player what was wrong with their file, or else which it was and any repairs."""

    def told(problems: list[Problem]) -> list[Problem]:
        return [problem._replace(file="") for problem in problems]  # not the moderator's paths

    return [
        event_of(fact, "Y1", "orders", [name])
        for name in inbox.awaited
        for sent in inbox.sent_by(name)
        for fact in (
            OrdersRejected(told(sent.problems)),
            OrdersRepaired(told(sent.repairs)),
            OrdersUsed(sha256(sent.as_read) if sent.orders else ""),
        )
        if fact[0]
    ]
