"""`pbem verify`: walks the chain from the seed, and stops at the first thing that is wrong."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from pbem import __version__
from pbem.campaign.auditing import digests, replay
from pbem.campaign.auditing.findings import Caveat, Discrepancy, Finding, OtherRuling, Verdict
from pbem.campaign.auditing.kept_files import Seasons, check_orders, check_report, read_report
from pbem.campaign.auditing.replay import State
from pbem.campaign.bot_seats import BotSeats
from pbem.campaign.storage.archive import Entry
from pbem.campaign.storage.event_file import EVENTS, parse_events
from pbem.campaign.storage.folder import Folder
from pbem.campaign.storage.record import RECORD, Link, Record, checksum, read_record, sha256
from pbem.campaign.storage.save import SAVE, parse_save
from pbem.formats import TooNew
from pbem.reading.problems import Refusal
from pbem.text.catalogue import ENGLISH
from pbem.text.story.campaign_facts import absence

_CAVEATS: dict[Caveat, str] = {
    "defaults": "A choice that the orders left open was not made as this version would make it",
    "bots": "A bot's orders are not those that this version would write",
    "mending": "An order file that needed mending was not read as this version reads it",
    "strategists": "A strategist's orders were taken as stored, with no check that it chose them",
}
_HOW_TO_SEARCH = (
    "`pbem verify GAME --strategists` checks them, which takes as long as they took to choose. "
    "It needs the game's own folder, and passes over a withdrawn turn."
)


def verify(folder: Folder, kept: Sequence[Path] = (), strategists: bool = False) -> Finding:
    """`kept` are a player's own reports and order files. `strategists` has them search again."""
    views = {path: read_report(path) for path in kept if path.suffix.lower() == ".json"}
    audit = _Audit(folder, strategists)
    finding = _before_turn_0(folder) if folder.present.is_in_setup else audit.walk()
    finding.kept = len(kept)
    if finding.verdict == "tampered":
        return finding
    checked = [
        (*check_report(views[path], audit.links, audit.states), str(path))
        if path in views
        else (*check_orders(path, audit.seasons), str(path))
        for path in kept
    ]
    if wrong := sorted(result for result in checked if result[1]):
        finding.verdict, (finding.turn, finding.cause, finding.file) = "tampered", wrong[0]
    return finding


def _before_turn_0(folder: Folder) -> Finding:
    asked, finding = folder.present, Finding()
    finding.notes.append("The set-up is not finished, so there is no turn to replay.")
    if folder.is_as_recorded(asked) and not folder.edited_in_pack:
        link = folder.record(asked).link
        finding.seed_hash, finding.seed_chosen = link.seed_hash, link.seed_chosen
    else:
        finding.verdict, finding.cause = "tampered", digests.NOT_AS_RECORDED
        finding.file = "pack" if folder.edited_in_pack else f"questions/{asked.path.name}"
    return finding


class _Audit:
    def __init__(self, folder: Folder, may_search: bool) -> None:
        self.folder, self.finding, self.may_search = folder, Finding(), may_search
        self.entries: dict[int, Entry] = {}
        self.links: dict[int, Link] = {}
        self.states: dict[int, State] = {}
        self.seasons: Seasons = {}
        self.last: Link | None = None
        self.seed = ""
        self.is_revealed = False
        self.caveats: dict[tuple[Caveat, str], list[int]] = {}
        """The turns of each, by the version that ran them."""

    def walk(self) -> Finding:
        chain = self._chain()
        dropped = _dropped(chain)
        for entry, record in chain:
            try:
                self._check(entry, record, is_dropped=entry in dropped)
            except Discrepancy as found:
                self._found("tampered", entry, found)
                break
        for (caveat, version), turns in self.caveats.items():
            where = ", ".join(map(str, dict.fromkeys(turns)))
            self.finding.notes.append(
                f"{_CAVEATS[caveat]}, in turn {where} (run by pbem {version})."
            )
        if any(caveat == "strategists" for caveat, _ in self.caveats):
            self.finding.notes.append(_HOW_TO_SEARCH)
        if self.last:
            self.finding.links, self.finding.head = len(self.links), self.last.head
            self.finding.seed_hash, self.finding.seed_chosen = (
                self.last.seed_hash,
                self.last.seed_chosen,
            )
        return self.finding

    def _chain(self) -> list[tuple[Entry, Record | None]]:
        """In order. One whose record cannot be read goes after the entry before it."""
        lineage, places, records = self.folder.lineage, {}, {}
        place = -1.0
        for entry in dict.fromkeys([*lineage, *self.folder.entries]):
            try:
                records[entry] = read_record(entry.path)
                place = records[entry].link.number
            except TooNew:
                raise
            except Refusal:
                later = lineage[lineage.index(entry) + 1 :] if entry in lineage else None
                if later is None or any(
                    e.kind == "rollback" and e.turn == entry.turn for e in later
                ):
                    self._note(entry, RECORD)
                    continue
                place += 0.001
            places[entry] = place
        return [(entry, records.get(entry)) for entry in sorted(places, key=places.__getitem__)]

    def _check(self, entry: Entry, record: Record | None, is_dropped: bool) -> None:
        if not record:
            raise Discrepancy(RECORD, "This file is missing or damaged.")
        digests.check_link(
            entry, record, self.last, may_skip=is_dropped or entry.kind == "rollback"
        )
        if self.last and record.link.number > self.last.number + 1:
            self.finding.notes.append(f"Link {self.last.number + 1} is lost, but was withdrawn.")
            self.is_revealed = True  # for all that is known, it was the last turn
        self.links[record.link.number] = self.last = record.link
        try:
            state = self._whole_state(entry, record)
        except Discrepancy as found:
            if not is_dropped:
                raise
            self._note(entry, found.file)
            self.is_revealed = True  # for all that is known, it was the last turn
            return
        try:
            self._replay(entry, record.link, state, is_dropped)
        except OtherRuling as found:
            if record.link.version == __version__:
                raise
            if self.finding.verdict == "verified":
                found.cause = (
                    f"It is as pbem {record.link.version} recorded it, but {__version__} would "
                    f"rule differently. To check it, verify with {record.link.version}."
                )
                self._found("rules-differ", entry, found)
        self.states[record.link.number], self.entries[record.link.number] = state, entry
        self.finding.notes += _remarks(entry, record.link, state)
        if entry.kind == "season" and not is_dropped:
            self.seasons[entry.turn] = entry, self.states.get(record.link.number - 1)
        self.is_revealed |= bool(state.save.position.winner)

    def _whole_state(self, entry: Entry, record: Record) -> State:
        link, raw, reading = record.link, digests.stored(entry, SAVE), EVENTS
        try:
            if not link.number:
                found = re.search(rb'(?m)^seed = "([0-9a-f]{64})"', raw)
                self.seed = found[1].decode() if found else ""
                if sha256(self.seed) != link.seed_hash or not self.seed:
                    raise Discrepancy(SAVE, "This is not the seed whose hash the reports carry.")
            digests.check_chained(entry, link, self.seed)
            events, reading = (
                parse_events(digests.stored(entry, EVENTS), EVENTS, link),
                "../../pack",
            )
            if not link.number and (edited := self.folder.edited_in_pack):
                raise Discrepancy(f"../../pack/{edited[0]}", digests.NOT_AS_RECORDED)
            pack, reading = self.folder.pack, SAVE
            save = parse_save(raw, SAVE, pack)
        except TooNew:
            raise
        except Refusal:
            raise Discrepancy(reading, "This cannot be read.") from None
        if save.ledger.seed != self.seed:
            raise Discrepancy(SAVE, "This has another seed.")
        if checksum(raw) != record.files.get(SAVE):
            raise Discrepancy(SAVE, digests.NOT_AS_RECORDED)
        if save.ledger.keys:
            digests.check_sealed(entry, link, save.ledger.keys)
        digests.check_the_rest(entry, record)
        return State(save, events)

    def _replay(self, entry: Entry, link: Link, state: State, is_dropped: bool) -> None:
        again = replay.Replay(entry, link, state)
        try:
            if entry.kind == "set-up":
                again.set_up()
                return
            base = link.number - 1
            if entry.kind == "rollback":
                request = replay.request_of(entry)
                base = link.number if request.base is None else request.base
                if is_dropped and base < link.number and base not in self.links:
                    return  # it went back to a link that is lost, and was withdrawn with it
                if (
                    base >= link.number
                    or getattr(self.links.get(base), "head", "") != request.base_head
                ):
                    raise Discrepancy(RECORD, "This goes back to no earlier link.")
            if not (before := self.states.get(base)):
                if not is_dropped:
                    raise Discrepancy(RECORD, "This rests on a turn that is damaged.")
                return  # it follows a damaged turn, and was withdrawn with it
            if entry.kind == "season":
                # A search starts from the seat's key, and from the turns that stand.
                may_search = self.may_search and bool(before.save.ledger.keys) and not is_dropped
                # game.toml is no part of the chain, so nothing here may read it.
                bots = BotSeats(self.folder, self.entries[base], before.save, ENGLISH.tag)
                again.season(before, bots, may_search)
            else:
                shuffle = state.save.ledger.shuffle if self.is_revealed else str(link.number)
                again.correction(before, shuffle)
        except TooNew:
            raise
        except Refusal as refused:
            raise OtherRuling(refused.problems[0].file or SAVE, "A replay refuses this.") from None
        for caveat in again.caveats:
            self.caveats.setdefault((caveat, link.version), []).append(entry.turn)

    def _found(self, verdict: Verdict, entry: Entry, found: Discrepancy) -> None:
        self.finding.verdict, self.finding.turn = verdict, entry.turn
        self.finding.file, self.finding.cause = self._name(entry, found.file), found.cause

    def _note(self, entry: Entry, file: str) -> None:
        self.finding.notes.append(f"{self._name(entry, file)} is damaged, but has been withdrawn.")

    def _name(self, entry: Entry, file: str) -> str:
        return Path(os.path.normpath(entry.path.relative_to(self.folder.path) / file)).as_posix()


def _remarks(entry: Entry, link: Link, state: State) -> Iterator[str]:
    """Where the moderator had a hand, which a replay can repeat but not judge."""
    if entry.is_correction:
        request = replay.request_of(entry)
        what = {"seat": "A change of seat", "amendment": "An amendment"}.get(
            entry.kind, "A rollback"
        )
        how = ", with a reshuffle" if request.reshuffle else ""
        why = absence(request.missed) if request.missed else request.reason
        yield f"{what} at turn {entry.turn}{how}: {why}"
        if request.reshuffle and state.save.ledger.shuffle != str(link.number):
            yield "That reshuffle took fresh chance, which cannot be checked."


def _dropped(chain: list[tuple[Entry, Record | None]]) -> set[Entry]:
    """The entries on which the present does not rest, found by following rollbacks back."""
    dropped, limit = set(), None
    for entry, record in reversed(chain):
        if record and limit is not None and record.link.number > limit:
            dropped.add(entry)
        elif entry.kind == "rollback":
            with suppress(Discrepancy, Refusal):
                limit = replay.request_of(entry).base
    return dropped
