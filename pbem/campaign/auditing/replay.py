"""Makes an entry again from the one before it, and compares."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from pbem import __version__
from pbem.campaign.auditing.digests import stored
from pbem.campaign.auditing.findings import Caveat, Discrepancy, OtherRuling
from pbem.campaign.auditing.format_1_defaults import Format1Answers
from pbem.campaign.auditing.outcomes import same_outcomes
from pbem.campaign.auditing.stored_answers import Replayer, StoredAnswers
from pbem.campaign.bot_seats import BotSeats
from pbem.campaign.corrections.amendment import PATCH, amended
from pbem.campaign.corrections.filing import REQUEST, Request, request_in
from pbem.campaign.corrections.rollback import rolled_back
from pbem.campaign.corrections.seat import reseated
from pbem.campaign.next_save import (
    advance,
    answer_name_in,
    as_played,
    begun,
    bot_file_name,
    plan_name,
    plan_of,
)
from pbem.campaign.storage.answer_file import ANSWERS, parse_answers
from pbem.campaign.storage.archive import Entry
from pbem.campaign.storage.choice_file import CHOICES, SCENARIO, WISHES, choices_in, wishes_in
from pbem.campaign.storage.course import SEATS, Course, answer_name, with_seats
from pbem.campaign.storage.event_file import EVENTS, announced
from pbem.campaign.storage.record import Link
from pbem.campaign.storage.save import SAVE, Save
from pbem.engine.game import IllegalAnswer
from pbem.engine.season import Turn
from pbem.engine.setup.new_game import from_scenario, new_game
from pbem.orders.model import Orders
from pbem.orders.reader import parse_orders, understood
from pbem.reading.document import Document, parse_document
from pbem.reading.problems import Refusal
from pbem.rules.events import Event, facts
from pbem.rules.events.campaign import RolledBack
from pbem.rules.loading import read_position
from pbem.rules.position import Position
from pbem.view.view import View

_ANSWER = re.compile(r"plans/question-([0-9]{1,4})/(.+)\.toml")
DIFFERENT = "A replay gives another result."


class State(NamedTuple):
    save: Save
    events: list[Event]


def request_of(entry: Entry) -> Request:
    return request_in(_input(entry, REQUEST))


class Replay:
    """Of one entry, whose files are known to be as recorded. `found` is what they hold."""

    def __init__(self, entry: Entry, link: Link, found: State) -> None:
        self.entry, self.link, self.found = entry, link, found
        self.is_older = link.version != __version__
        self.caveats: list[Caveat] = []

    def set_up(self) -> None:
        position, ledger, _ = self.found.save
        seed = bytes.fromhex(ledger.seed)
        if SCENARIO in self.link.digests:
            start = read_position(Position, _input(self.entry, SCENARIO), position.pack)
            turn = from_scenario(start, seed)
        else:
            wishes = wishes_in(_input(self.entry, WISHES))
            if sorted(wishes) != sorted(position.players):
                raise Discrepancy(WISHES, "These are not the game's players.")
            turn = self._by_hand(wishes, seed) or new_game(
                position.pack, wishes, position.rules, seed
            )
        self._compare(Save(turn.position, replace(ledger, shuffle="")), turn.events)

    def _by_hand(self, wishes: dict[str, list[str]], seed: bytes) -> Turn | None:
        if CHOICES not in self.link.digests:
            return None
        position = self.found.save.position
        choices = choices_in(_input(self.entry, CHOICES), position.pack)
        with suppress(IndexError, IllegalAnswer):
            turn = new_game(position.pack, wishes, position.rules, seed, lambda *_: choices.pop(0))
            if not choices:
                return turn
        raise OtherRuling(CHOICES, "These are not answers to the set-up's questions.")

    def season(self, before: State, bots: BotSeats, may_search: bool) -> None:
        """Only if it `may_search` are the strategists' files held against today's."""
        save = before.save
        if save.position.winner or save.position.next_turn != self.entry.turn:
            raise Discrepancy(SAVE, "This turn does not follow the one before it.")

        def bot_file(name: str, today: Callable[[], str], level: str = "strategist") -> str:
            text = self._chained(bot_file_name(name))
            if level == "strategist" and not may_search:
                self.caveats.append("strategists")
            elif _data(text) != _data(today()):
                self.caveats.append("bots")
            return text

        def bot_answer(view: View) -> str:
            is_given = bot_file_name(name := answer_name_in(view)) in self.link.digests
            return bot_file(name, partial(bots.answer, view)) if is_given else ""

        course = self._course(save)
        scripts = {
            name: bot_file(name, partial(bots.orders, name, level), level)
            for name, level in bots.levels(course).items()
        }
        answers = self._answers()
        played = advance(save, course._replace(scripts=scripts), bot_answer, answers)
        answers.finish()
        self._compare(played.save, announced(before.events) + played.events)
        if answers.differs:
            self.caveats.append("defaults")

    def correction(self, before: State, shuffle: str) -> None:
        """For a rollback, `before` is the entry that it went back to."""
        entry, (found, told) = self.entry, self.found
        request = request_of(entry)
        if entry.kind == "amendment":
            save, notices = amended(before.save, _input(entry, PATCH), request)
        elif entry.kind == "seat":
            save, notices = reseated(before.save, request, "")
        else:
            latest = next((fact.latest for fact in facts(told[-1:], RolledBack)), 0)
            turns = entry.turn, latest
            save, notices = rolled_back(before.save, found.ledger, request, turns, shuffle)
        self._compare(save, told[: -len(notices)] + notices)

    def _course(self, save: Save) -> Course:
        """As yet without the bots' files."""
        digests, seats = self.link.digests, save.position.in_play
        has_stopped = SEATS in digests
        senders = [n for n in (seats if has_stopped else save.people) if plan_name(n) in digests]
        sent = {name: self._plan(save, name) for name in senders}
        course = begun(save, sent)
        if has_stopped:
            course = with_seats(course, self._chained(SEATS).encode(), SEATS)
            answers: dict[int, dict[str, Orders]] = {}
            for found in filter(None, map(_ANSWER.fullmatch, digests)):
                if found[2] in seats:
                    answers.setdefault(int(found[1]), {})[found[2]] = self._plan(
                        save, found[2], int(found[1])
                    )
            course = course._replace(answers=answers)
        return course

    def _answers(self) -> Replayer:
        if self.link.formats.get("events") == 1:
            return Format1Answers(self.found.events)
        return StoredAnswers(parse_answers(self._chained(ANSWERS).encode(), ANSWERS))

    def _plan(self, save: Save, player: str, question: int = 0) -> Orders:
        """Only the game's own folder has the file that was sent, to hold the plan against."""
        name = plan_name(sender := answer_name(player, question) if question else player)
        plan = understood(_input(self.entry, name), save.position, player)
        if save.ledger.keys:
            raw, was_mended = stored(self.entry, f"orders/{sender}.toml"), True
            with suppress(Refusal):
                typed = parse_orders(raw, name)
                was_mended = bool(typed.repairs or typed.problems)
                sent = as_played(typed, plan, save.position, player)
                # With `talk = "none"`, a player's messages are left out.
                if plan_of(plan) in (plan_of(sent), plan_of(replace(sent, message=[]))):
                    return plan
            if not (was_mended and self.is_older):
                raise Discrepancy(name, "These are not the orders that the player sent.")
            self.caveats.append("mending")
        return plan

    def _chained(self, name: str) -> str:
        if name not in self.link.digests:
            raise Discrepancy(name, "The chain does not cover this file.")
        return stored(self.entry, name).decode(errors="replace")

    def _compare(self, replayed: Save, events: list[Event]) -> None:
        save = self.found.save
        if replayed._replace(ledger=replace(replayed.ledger, keys=save.ledger.keys)) != save:
            raise OtherRuling(SAVE, DIFFERENT)
        if not same_outcomes(self.found.events, events, self.is_older):
            raise OtherRuling(EVENTS, DIFFERENT)


def _input(entry: Entry, name: str) -> Document:
    raw = stored(entry, name)
    return parse_document(raw, name, most_bytes=len(raw))


def _data(script: str) -> object:
    """A bot's file without its reasons, which are only wording."""
    return parse_orders(script.encode(), "").data
