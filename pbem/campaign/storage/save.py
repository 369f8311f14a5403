"""`save.toml`: the whole position after a turn, and the campaign's own secrets."""

from collections.abc import Mapping, Sequence
from dataclasses import field
from typing import Annotated, Any, Literal, NamedTuple

from pbem import __version__, formats
from pbem.campaign.storage.record import sha256
from pbem.pack.content import Pack
from pbem.reading.document import Document, parse_document
from pbem.reading.fields import Count, Keyed, Label, Many, Word
from pbem.reading.problems import Refusal
from pbem.reading.tables import Table, convert, plain, refusal
from pbem.reading.writing import toml_text
from pbem.rules import invariants
from pbem.rules.chance import derive
from pbem.rules.events import Event
from pbem.rules.loading import read_position
from pbem.rules.position import Position
from pbem.rules.questions import Question
from pbem.rules.setup_choices import Choice
from pbem.text.words import shown_as

SAVE = "save.toml"
BotLevel = Annotated[Literal["random", "steward", "general", "strategist"], Word("level")]


class Ledger(Table, frozen=True, kw_only=True):
    """What belongs to the campaign rather than to the board."""

    seed: Label
    shuffle: Label = ""
    """Mixed into the seed since the last rollback that reshuffled."""
    bots: Many[Label] = field(default_factory=list)
    """The seats that a bot plays."""
    bot_level: BotLevel = "general"
    """Format 1 did not say, and had no better."""
    missed: Keyed[Label, Count] = field(default_factory=dict)
    """For how many turns running the steward has stood in."""
    names: Keyed[Label, Label] = field(default_factory=dict)
    """Of newcomers who are shown under their own."""
    keys: Keyed[Label, Label] = field(default_factory=dict)
    """Last in the file, and left out of an export."""


class Stop(NamedTuple):
    """A season that has stopped at a question."""

    question: Question
    orders: Mapping[str, dict[str, Any]]
    """Of those who are asked, as they stand."""
    events: list[Event]
    offers: Sequence[Choice] = ()
    """In the set-up, for the one who is asked."""


class Save(NamedTuple):
    position: Position
    ledger: Ledger
    stop: Stop | None = None
    """With one, the position is that of the middle of a season."""

    @property
    def seed(self) -> bytes:
        seed, shuffle = bytes.fromhex(self.ledger.seed), self.ledger.shuffle
        return derive(seed, "reshuffle", shuffle) if shuffle else seed

    @property
    def readers(self) -> list[str]:
        """The seats that get a report: all but the bots', in play or not."""
        return [name for name in self.position.players if name not in self.ledger.bots]

    @property
    def people(self) -> list[str]:
        """Those who are still playing."""
        playing = [] if self.position.winner else self.position.in_play
        return [name for name in playing if name not in self.ledger.bots]

    @property
    def awaited(self) -> list[str]:
        """Those whose orders, or whose answers to the question, are wanted."""
        return [name for name in self.people if not self.stop or name in self.stop.orders]

    def holder(self, player: str) -> str:
        """It changes when the seat changes hands."""
        return sha256(self.ledger.keys.get(player, ""))

    def shown(self, player: str) -> str:
        return shown_as(player, self.ledger.names)


def position_table(position: Position) -> dict[str, object]:
    """Without the pack, which the game's folder has."""
    table: dict[str, object] = plain(position, omit=["pack"])
    return table


def save_text(save: Save) -> str:
    warning = (
        "# Every secret of the game is in this file. Do not edit it, or send it to a player.\n"
    )
    ledger = {"version": __version__} | plain(save.ledger)
    return warning + toml_text(
        formats.SAVE.stamped({**position_table(save.position), "campaign": ledger})
    )


def without_keys(raw: bytes) -> bytes:
    return raw.replace(b"\r\n", b"\n").partition(b"\n[campaign.keys]\n")[0]


def parse_save(raw: bytes, path: str, pack: Pack) -> Save:
    document = parse_document(raw, path, most_bytes=len(raw))  # it is as large as the game is
    document.data = formats.SAVE.read(document.data, path)
    table = document.take("campaign") or Document(path, {})
    table.data.pop("version", "")
    if flaws := document.problems + document.repairs:
        raise Refusal.because("This save is damaged.", "", path, flaws[0].line)
    ledger = convert(Ledger, table.data, table.locate, {})
    position = lawful(read_position(Position, document, pack), document)
    if len(ledger.seed) != 64 or ledger.seed.strip("0123456789abcdef"):
        raise Refusal([table.problem(["seed"], "The seed is damaged.")])
    if ledger.keys and ledger.keys.keys() != position.players.keys():
        raise Refusal([table.problem(["keys"], "A key is missing.")])
    return Save(position, ledger)


def lawful(position: Position, document: Document) -> Position:
    if problems := [document.problem(*fault) for fault in invariants.faults(position)]:
        raise refusal(problems)
    return position
