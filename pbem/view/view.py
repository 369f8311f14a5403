"""A position as one viewer knows it."""

import json
from collections.abc import Mapping
from dataclasses import field
from typing import Annotated, Any, Literal

from pbem import formats
from pbem.pack.loader import read_pack
from pbem.pack.terms import HeroName
from pbem.reading.document import Document
from pbem.reading.fields import (
    MOST_KEYS,
    Between,
    Count,
    Distinct,
    Flag,
    Given,
    Keyed,
    Label,
    Lexicon,
    Listed,
    Many,
    Word,
)
from pbem.reading.markers import stamp
from pbem.reading.problems import Refusal, problem
from pbem.reading.tables import Table
from pbem.rules.events import ANNOUNCEMENT, Event
from pbem.rules.events.as_json import is_known, read_events
from pbem.rules.loading import read_position
from pbem.rules.position import Area, Hero, PileSize, Player, Position
from pbem.rules.questions import Question, Step
from pbem.rules.setup_choices import Choice
from pbem.view.bulletin import Bulletin

MOST_REPORT_BYTES = 10_000_000
PUBLIC = "public"
MODERATOR = "moderator"
Talk = Annotated[Literal["private", "public", "none"], Word("kind of talk")]


class PlayerView(Player):
    """A secret that the viewer may not know is left empty, but everyone can count cards."""

    tactics_count: Count = field(kw_only=True)
    quests_count: Count = 0

    @property
    def hand_size(self) -> int:
        return self.tactics_count


class HeroView(Hero):
    rewards_count: PileSize = 0
    """The unused ones."""

    @property
    def burden(self) -> int:
        return len(self.shown) + self.rewards_count


class AreaView(Area):
    rewards_count: PileSize = 0


class Audit(Table, frozen=True):
    """What lets a player check, later, that the archive is the game that they were sent."""

    link: Annotated[int, Between(0, 999_999)]
    head: Label
    seed_hash: Label
    seed_chosen: Flag = False
    seed: Label = ""
    """Once the game is over."""


class Pool(Table, frozen=True):
    """Rune tokens whose natures depend on each other; see `advice/rune_tokens.py`."""

    areas: Many[Label]
    ways: Keyed[Label, Count]


class Runner(Table, frozen=True):
    """The real runes that a rival can hold, and their rough chance of winning this season."""

    fewest: Count = 0
    most: Count = 0
    win_percent: Count = 0


class View(Position, kw_only=True):
    viewer: str
    players: Annotated[Mapping[Label, PlayerView], Distinct()]
    areas: Annotated[Mapping[Label, AreaView], Distinct()]
    heroes: Annotated[Mapping[HeroName, HeroView], Distinct()] = field(default_factory=dict)
    events: Annotated[list[Event], Given()] = field(default_factory=list)
    # The engine knows nothing of these; the campaign fills them in.
    game: str = ""
    key: str = ""
    send_to: str = ""
    talk: Talk = "private"
    language: Label = "en"
    opening: bool = False
    deadline: str = ""
    """In words, with its time zone."""
    names: Keyed[Label, Label] = field(default_factory=dict)
    """Of newcomers who are shown under their own, by seat."""
    bulletins: Annotated[list[Bulletin], Given()] = field(default_factory=list)
    audit: Audit | None = None
    briefing: Annotated[list[str], Given()] = field(default_factory=list)
    further: Annotated[list[str], Given()] = field(default_factory=list)
    """The points that the briefing had no room for."""
    examples: str = ""
    """The orders that the viewer's form has behind a #, one to a line."""
    race: Keyed[Label, Runner] = field(default_factory=dict)
    tokens: Annotated[list[Pool], Listed(MOST_KEYS)] = field(default_factory=list)

    question: Question | None = None
    """The season has stopped at it, and the position and the events are those so far."""
    orders: Annotated[dict[str, Any], Given()] = field(default_factory=dict)
    """As they stand, if the question is put to this viewer."""
    offers: Many[Choice] = field(default_factory=list)
    """At a question of the set-up, the best few answers. Silence takes the first."""

    @property
    def me(self) -> PlayerView:
        return self.players[self.viewer]

    @property
    def setup_step(self) -> Step:
        """Until the set-up is done, a player may have no faction and the map no areas."""
        return self.question.step if self.question else ""

    @property
    def lexicon(self) -> Lexicon:
        """The viewer's areas come first, since a hint lists only a few."""
        areas = sorted(self.areas, key=lambda code: self.areas[code].owner != self.viewer)
        return {**super().lexicon, "area": dict.fromkeys(areas)}

    @property
    def heading(self) -> dict[str, str | int]:
        """The keys with which this viewer's next order file begins."""
        return {"game": self.game, **self.occasion, "player": self.viewer, "key": self.key}

    @property
    def occasion(self) -> dict[str, int]:
        """The keys that say what orders are for."""
        asked = {"question": self.question.number} if self.question else {}
        return {"turn": self.next_turn} | asked

    @property
    def turn_told(self) -> int:
        return self.next_turn if self.question else self.next_turn - 1

    @property
    def stamp(self) -> list[str]:
        """The comment, if any, that ties an order file to this report."""
        return [stamp(self.audit.link)] if self.audit else []

    @property
    def news(self) -> list[Event]:
        """The events, less those that an earlier report has told."""
        return [event for event in self.events if event.cause != ANNOUNCEMENT]

    @property
    def owes_orders(self) -> bool:
        if self.question:
            return bool(self.orders)
        return self.viewer in self.in_play and not self.winner


def read_view(raw: bytes, name: str) -> View:
    """From a `report.json`. An event of a kind that only a later version has is passed over."""
    try:
        data = json.loads(raw)
    except (ValueError, RecursionError):
        raise Refusal([problem("report-cut-short").at(name)]) from None
    if not (isinstance(data, dict) and isinstance(data.get("pack"), dict) and "format" in data):
        raise Refusal([problem("not-a-report").at(name)])
    data = formats.REPORT.read(data, name)
    events = data.get("events", [])
    known = list(filter(is_known, events)) if isinstance(events, list) else events
    data["events"] = read_events(known, 1, name)
    document = Document(name, {key: data[key] for key in data if key not in ("year", "season")})
    return read_position(View, document, read_pack(data["pack"], document.locate))
