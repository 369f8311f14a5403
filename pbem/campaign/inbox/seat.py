"""One seat of an open game: what it knows, what it may quote, and how its orders are read."""

from dataclasses import replace
from functools import cached_property

from pbem.campaign.inbox.correspondence import Correspondence, Kind
from pbem.campaign.settings.game_file import Settings
from pbem.campaign.storage.archive import Entry
from pbem.campaign.storage.folder import Folder, addressed_view
from pbem.campaign.storage.link_file import secrets_of
from pbem.campaign.storage.record import sha256
from pbem.campaign.storage.save import Save
from pbem.orders.form_examples import examples_in
from pbem.orders.intake import Reading, is_plain, read_reply
from pbem.orders.reader import parse_orders
from pbem.orders.replies.reply import Reply, as_file
from pbem.reading.problems import problem
from pbem.text.languages import code_page_of, spoken_to
from pbem.view.planning import a_turn_on

_RECENT = 4
"""How many entries' reports and orders a mail is likely to quote."""


class Seat:
    """It is the `Known` of `orders.replies`."""

    def __init__(self, folder: Folder, save: Save, settings: Settings, player: str) -> None:
        self.folder, self.save, self.settings, self.player = folder, save, settings, player
        self.view = addressed_view(save, settings, player, [])
        self.key, self.address = self.view.key, settings.sender
        self.correspondence = Correspondence(folder.path, player)

    def file(self, raw: bytes) -> Reply:
        """What `submit` has stored, and plain TOML, need no search for a quotation."""
        if is_plain(raw) or self._took(raw):
            return Reply.of_file(raw)
        return as_file(raw, self)

    def handed(self, raw: bytes) -> Reply:
        """Someone has picked this file, so marks on all its lines do not make it a quotation."""
        reply = self.file(raw)
        is_meant = not reply.had_quotation or reply.origin == "none"
        return reply._replace(origin="typed") if is_meant else reply

    def read(self, reply: Reply, name: str = "") -> Reading:
        reading = read_reply(reply, name, self.view, self.secrets)
        if any(error.id == "wrong-game" for error in reading.errors):
            reading = self._under_the_old_name(reading, name)
        if self._is_for_withdrawn(reply, reading):
            told = reading.errors or reading.repairs
            told.insert(0, problem("report-withdrawn").at(name))
        if name and reading.orders and reading.orders.away_until and not self._took(reply.raw):
            reading.repairs.append(problem("away-in-inbox").at(name))
        return reading

    def read_ahead(self, reply: Reply) -> Reading:
        """As orders for the turn after this one."""
        return read_reply(reply, "", a_turn_on(self.view), self.secrets)

    def is_ahead(self, reading: Reading, is_asked: bool) -> bool:
        """After a rollback that turn's number may come from a withdrawn form.

        So the player must then have asked to send ahead, or be answering a report that stands.
        """
        view, stamp = self.view, reading.reply.written_for
        is_next = reading.turn == view.next_turn + 1 and view.next_turn < view.rules.last_turn
        if view.setup_step or not is_next:
            return False
        if not self._is_for_withdrawn(reading.reply, reading):
            return True
        return is_asked if stamp is None else stamp == self._link(self.folder.present)

    def _link(self, entry: Entry) -> int:
        return self.folder.record(entry).link.number

    def _took(self, raw: bytes) -> bool:
        return sha256(raw) in (each.digest for each in self.correspondence.submitted)

    def keep(self, reply: Reply, turn: int, kind: Kind = "typed") -> None:
        """So that a quotation of these orders is known for one."""
        if reply.origin == "typed" and reply.typed:
            self.correspondence.keep(kind, turn if turn >= 0 else self.view.next_turn, reply.typed)

    def _under_the_old_name(self, reading: Reading, name: str) -> Reading:
        """The game may have been renamed since a form went out, or since it took these orders."""
        typed = reading.document.get("game")
        if not (self._took(reading.reply.raw) or typed in self._names_on_forms()):
            return reading
        view = replace(self.view, game=str(typed))
        return read_reply(reading.reply, name, view, self.secrets)

    def _names_on_forms(self) -> list[object]:
        """Of this turn, for which each correction and question has issued one more."""
        folder, turn = self.folder, self.folder.present.turn
        entries = [entry for entry in (*folder.lineage, folder.latest) if entry.turn == turn]
        forms = [entry.reports(self.player) / "orders.toml" for entry in entries]
        return [parse_orders(form.read_bytes(), "").get("game") for form in forms if form.is_file()]

    def _is_for_withdrawn(self, reply: Reply, reading: Reading) -> bool:
        folder = self.folder
        if not any(correction.kind == "rollback" for correction in folder.corrections):
            return False
        withdrawn = set(folder.entries) - set(folder.lineage)
        if reading.turn > self.view.next_turn:
            return any(entry.turn == reading.turn - 1 for entry in withdrawn)
        links = {self._link(entry) for entry in withdrawn if folder.is_whole(entry)}
        return reply.written_for in links

    @cached_property
    def code_page(self) -> str:
        return code_page_of(self.view.language)

    @cached_property
    def secrets(self) -> list[str]:
        return secrets_of(self.folder.path, self.save)

    @cached_property
    def slip(self) -> str:
        from pbem.text.letters import reply_slip

        with spoken_to(self.view):
            return reply_slip(self.view)

    @cached_property
    def sent(self) -> list[str]:
        mails = [text for _, text in self.correspondence.texts("sent")]
        return mails + self._archived(f"reports/{self.player}/report.md")

    @cached_property
    def forms(self) -> list[str]:
        return self._archived(f"reports/{self.player}/orders.toml")

    @cached_property
    def examples(self) -> list[str]:
        return examples_in("\n".join(self.forms))

    @cached_property
    def typed(self) -> list[str]:
        return [text for turn, text in self._typed if turn == self.view.next_turn]

    @cached_property
    def accepted(self) -> list[str]:
        texts = self.correspondence.texts("accepted")
        return [text for turn, text in texts if turn == self.view.next_turn]

    @cached_property
    def typed_before(self) -> list[str]:
        """If a rollback has reopened their turn, late orders are about to be read afresh."""
        now = self.view.next_turn
        earlier = [text for turn, text in self._typed if turn != now]
        earlier += [text for turn, text in self.correspondence.texts("late") if turn < now]
        return earlier + self._archived(f"orders/{self.player}.toml")

    @cached_property
    def _typed(self) -> list[tuple[int, str]]:
        return self.correspondence.texts("typed")

    def _archived(self, name: str) -> list[str]:
        entries = [*self.folder.lineage[-_RECENT:], *filter(None, [self.folder.question])]
        paths = [entry.file(name) for entry in reversed(entries)]
        return [path.read_text("utf-8", errors="replace") for path in paths if path.is_file()]
