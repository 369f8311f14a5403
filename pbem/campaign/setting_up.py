"""A game before turn 0. Going on replays the set-up with one more choice."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

from pbem import __version__, formats
from pbem.advice.sites import best_sites
from pbem.campaign.absence.spells import spells_of
from pbem.campaign.inbox.waiting import Inbox
from pbem.campaign.publishing import Draft, Reached, entry_files, no_link, with_reports
from pbem.campaign.settings.game_file import Settings
from pbem.campaign.storage.archive import Entry, setup_question
from pbem.campaign.storage.choice_file import CHOICES, WISHES, choices_in, choices_text, wishes_in
from pbem.campaign.storage.disk import Files
from pbem.campaign.storage.event_file import EVENTS, events_text
from pbem.campaign.storage.folder import PACK, Folder
from pbem.campaign.storage.question_file import QUESTION, question_text
from pbem.campaign.storage.record import Link, sha256, with_head
from pbem.campaign.storage.save import Ledger, Save, Stop
from pbem.engine.game import Game
from pbem.engine.setup.new_game import factions_due, new_game
from pbem.engine.views import view_of
from pbem.orders.setup_answers import choice_in, table_of
from pbem.pack.content import Pack
from pbem.reading.document import Document, parse_document
from pbem.reading.writing import toml_text
from pbem.rules.events import Event
from pbem.rules.order_cards import CARDS
from pbem.rules.position import Rules
from pbem.rules.questions import Question, kinds_in
from pbem.rules.setup_choices import Choice, free_factions


class _Waiting(Exception):
    def __init__(self, save: Save, events: list[Event]) -> None:
        self.save, self.events = save, events


@dataclass
class SetUp:
    path: Path
    pack: Pack
    pack_sums: str
    wishes: dict[str, list[str]]
    rules: Rules
    ledger: Ledger
    seed_chosen: bool
    choices: list[Choice] = field(default_factory=list)
    corrections: int = 0
    sent: dict[str, bytes] = field(default_factory=dict)
    """Every file that the inbox has had, by its name in the archive."""

    @classmethod
    def resume(cls, folder: Folder) -> "SetUp":
        asked = folder.present
        record, (position, ledger, _) = folder.record(asked), folder.save(asked)

        def read(name: str) -> Document:
            return parse_document(folder.whole(asked, name), str(asked.path / name))

        return cls(
            folder.path,
            folder.pack,
            folder.whole(asked, PACK).decode(),
            wishes_in(read(WISHES)),
            position.rules,
            ledger,
            record.link.seed_chosen,
            choices_in(read(CHOICES), folder.pack),
            record.link.number,
            {n: asked.file(n).read_bytes() for n in record.files if n.startswith("orders/")},
        )

    def answer(self, stop: Stop, inbox: Inbox) -> None:
        within = f"orders/question-{stop.question.number}-{self.corrections}"
        self.sent |= inbox.leftovers(within)
        self.sent |= {f"{within}/{s.player}.toml": s.as_read for s in inbox.submissions if s.orders}
        self.choices.append(next(map(choice_in, inbox.in_force.values()), stop.offers[0]))

    def published(
        self,
        save: Save,
        events: list[Event],
        settings: Settings,
        promised: datetime | None,
        other_files: Files | None = None,
    ) -> Reached:
        inputs = {WISHES: toml_text(self.wishes), PACK: self.pack_sums}
        inputs |= {CHOICES: choices_text(self.choices)} if self.choices or save.stop else {}
        spells, kept = spells_of(self.path, save), {**self.sent, **(other_files or {})}
        if not save.stop:
            entry = Entry(self.path / "turns/00", "set-up", 0)
            draft = Draft(entry, save, events, inputs, {}, kept, promised, spells)
            return Reached(entry, save, entry_files(draft, settings, no_link(self.seed_chosen)))
        entry = setup_question(self.path, save.stop.question.number, self.corrections)
        save = save._replace(stop=save.stop._replace(events=events))
        files = {**inputs, **kept, QUESTION: question_text(save), EVENTS: events_text(events)}
        draft = Draft(entry, save, events, {}, promised=promised, spells=spells)
        return Reached(entry, save, with_reports(files, draft, settings, self._link()))

    def play(self) -> tuple[Save, list[Event]]:
        choose = self._choose if "setup" in kinds_in(self.rules.ask) else None
        try:
            seed = bytes.fromhex(self.ledger.seed)
            position, events = new_game(self.pack, self.wishes, self.rules, seed, choose)
        except _Waiting as waiting:
            return waiting.save, waiting.events
        return Save(position, self._seated(list(position.players))), events

    def _choose(self, question: Question, game: Game) -> Choice:
        if question.number <= len(self.choices):
            return self.choices[question.number - 1]
        name = question.players[0]
        offers, waived = self._offers(question, game), game.players[name].standing.waive
        if name in self.ledger.bots or "setup" in kinds_in(waived or ()):
            self.choices.append(offers[0])
            return offers[0]
        # An answer is an order file, and so has a card, which here means nothing.
        orders = {"turn": 1, "card": CARDS[0], "setup": table_of(offers[0])}
        stop = Stop(question, {name: orders}, game.events, offers)
        raise _Waiting(Save(game.position, self._seated(list(game.players)), stop), game.events)

    def _offers(self, question: Question, game: Game) -> list[Choice]:
        name = question.players[0]
        if question.step == "faction":
            best = factions_due(game, self.wishes)[name]
            return [Choice(faction=f) for f in dict.fromkeys([best, *free_factions(game.position)])]
        sites = best_sites(view_of(game.position, name), question.step)
        return [Choice(**vars(site)) for site in sites]

    def _seated(self, seats: list[str]) -> Ledger:
        """The ledger lists the players in seat order, which the fate draw decides."""
        bots, keys = self.ledger.bots, self.ledger.keys
        return replace(
            self.ledger, bots=[n for n in seats if n in bots], keys={n: keys[n] for n in seats}
        )

    def _link(self) -> Link:
        """It is no part of the chain. Its number tells a question from the same one put again."""
        seed_hash, stored = sha256(self.ledger.seed), {"events": formats.EVENTS.number}
        link = Link(self.corrections, "question", 0, __version__, seed_hash, self.seed_chosen)
        return with_head(replace(link, formats=stored))
