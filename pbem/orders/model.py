"""The shape of an order file."""

from dataclasses import field, replace
from typing import Annotated, Any, Literal

from pbem.pack.terms import (
    AreaCode,
    Attribute,
    Direction,
    FactionName,
    HeroName,
    PlayerName,
    QuestName,
    Resource,
    TitleName,
    UnitName,
    Units,
)
from pbem.reading.fields import (
    Between,
    Count,
    Distinct,
    Flag,
    Keyed,
    Label,
    Lexicon,
    Listed,
    Many,
    Name,
    Prose,
    Reader,
    TableOrWord,
    Word,
    Words,
    translated,
)
from pbem.reading.problems import Misread, shortened
from pbem.reading.spelling import fold
from pbem.reading.tables import Table
from pbem.rules.conditions import Conditions
from pbem.rules.economy import MOST_PAID_TO_HIRE
from pbem.rules.laying import Rotation
from pbem.rules.marching import MOST_PARLEY
from pbem.rules.order_cards import Card
from pbem.rules.position import Development
from pbem.rules.standing import MOST_TACTIC_ORDERS, Preferences, Standing, TacticOrder

MOST_BYTES = 100_000
MOST_MARCHES = 60
MOST_MESSAGES = 12
LONGEST_MESSAGE = 4000
OF_THE_CARD = ("march", "harvest", "recruit", "rally-support", "acquire-power", "fortify")
"""The tables that are read only with their card."""
SECOND_CARD = "second-card"


class _Everyone(Reader):
    def read(self, value: Any, lexicon: Lexicon) -> str:
        words = ("all", "everyone", "everything")
        if fold(translated(value, words, lexicon)) not in words:
            raise Misread("not-a-party", text=shortened(value))
        return "all"


class _Day(Prose):
    """As typed, in quotes or not. Which day it is depends on when it is read."""

    def read(self, value: Any, lexicon: Lexicon) -> str:
        return super().read(str(value)[: self.most], lexicon)


class _Choice(Prose):
    """Whether the season's card has it is for `contradictions` to say."""

    def read(self, value: Any, lexicon: Lexicon) -> str:
        return translated(super().read(value, lexicon), lexicon.get("choice", ()), lexicon)


_All = Annotated[Literal["all"], _Everyone()]
Party = Annotated[Units | _All, TableOrWord()]
Offer = Annotated[Literal["units", "tactics", "influence", "quests"], Word("city offer")]
_Price = Annotated[int, Between(0, MOST_PARLEY)]


class MarchOrder(Preferences, kw_only=True):
    to: AreaCode
    from_: Annotated[dict[AreaCode, Party], Distinct(example='from.HA = "all"')] = field(
        default_factory=dict
    )
    leave: Keyed[AreaCode, Units] = field(default_factory=dict)
    parley: _Price = 0
    parley_per: Annotated[dict[UnitName, _Price], Distinct(example="parley_per.giant = 3")] = field(
        default_factory=dict
    )
    if_: Conditions = field(default_factory=Conditions)
    fallback: Flag = False
    heroes: Many[HeroName] = field(default_factory=list)


class SetupOrder(Table):
    stronghold: AreaCode = ""
    place: Keyed[AreaCode, Units] = field(default_factory=dict)
    hero: HeroName = ""
    hero_at: AreaCode = ""
    decoy: AreaCode = ""
    # These answer a question of the set-up.
    choice: Annotated[int, Between(1, 99)] | None = None
    faction: FactionName = ""
    lay: Label = ""
    side: Direction | None = None
    of: AreaCode = ""
    rotation: Rotation | None = None


class EventOrder(Table):
    bid: Count | None = None
    choice: Annotated[str, _Choice(80)] = ""
    tie_to: Many[PlayerName] = field(default_factory=list)
    at: Many[AreaCode] = field(default_factory=list)
    against: Many[PlayerName] = field(default_factory=list)
    resource: Resource | None = None
    hero: HeroName | None = None


class HeroOrder(Table):
    name: HeroName
    do: Annotated[Literal["move", "heal", "train", "rest"], Word("task")] | None = None
    to: AreaCode = ""
    then: Annotated[Literal["quest", "duel"], Word("venture")] | None = None
    quest: QuestName = ""
    target: HeroName = ""
    train: Words[Attribute] = field(default_factory=list)
    retreat_to: Many[AreaCode] = field(default_factory=list)
    if_: Conditions = field(default_factory=Conditions)
    fallback: Flag = False

    @property
    def venture(self) -> str:
        return self.then or ("duel" if self.target else "quest" if self.quest else "")

    @property
    def task(self) -> str:
        """`do` may go without saying."""
        return self.do or ("move" if self.to or self.venture else "train" if self.train else "")


class HarvestOrder(Table):
    develop: Development = ""
    at: AreaCode = ""
    collect: Keyed[AreaCode, Resource] = field(default_factory=dict)


class RecruitOrder(Table):
    dials: Words[Resource] = field(default_factory=list)
    at: Many[AreaCode] = field(default_factory=list)
    place: Keyed[AreaCode, Units] = field(default_factory=dict)


class RallyOrder(Table):
    take: Keyed[AreaCode, Offer] = field(default_factory=dict)
    hire: Annotated[int, Between(0, MOST_PAID_TO_HIRE)] = 0
    keep: Many[HeroName] = field(default_factory=list)
    at: Many[AreaCode] = field(default_factory=list)


class PowerOrder(Table):
    title: TitleName = ""
    pay: Count = 0


class FortifyOrder(Table):
    build: AreaCode = ""
    give_up: Many[AreaCode] = field(default_factory=list)
    repair: AreaCode = ""
    runes: Many[AreaCode] = field(default_factory=list)
    swap: Flag | None = None


class SecondCard(Table, kw_only=True):
    """It is played in place of the first if its conditions hold at the reveal (Y11)."""

    card: Card
    if_: Conditions = field(default_factory=Conditions)
    march: Annotated[list[MarchOrder], Listed(MOST_MARCHES)] = field(default_factory=list)
    harvest: HarvestOrder = field(default_factory=HarvestOrder)
    recruit: RecruitOrder = field(default_factory=RecruitOrder)
    rally_support: RallyOrder = field(default_factory=RallyOrder)
    acquire_power: PowerOrder = field(default_factory=PowerOrder)
    fortify: FortifyOrder = field(default_factory=FortifyOrder)


class MessageOrder(Table):
    to: Many[Annotated[str, Name("player", "all", "moderator")]]
    text: Annotated[str, Prose(LONGEST_MESSAGE, lines=True)]


class Aside(Table, kw_only=True):
    """What a player sends between turns. It has no card, and leaves their orders as they are."""

    game: Annotated[str, Prose(255)] = ""
    turn: Annotated[int, Between(0, 9999)] = 0
    player: PlayerName = ""
    key: Annotated[str, Prose(255)] = ""
    away_until: Annotated[str, _Day(80)] = ""
    message: Annotated[list[MessageOrder], Listed(MOST_MESSAGES)] = field(default_factory=list)


class Orders(Table, kw_only=True):
    game: Annotated[str, Prose(255)] = ""
    turn: Annotated[int, Between(0, 9999)]
    question: Annotated[int, Between(0, 9999)] = 0
    player: PlayerName = ""
    key: Annotated[str, Prose(255)] = ""
    card: Card
    wait: Flag = False
    resign: Flag = False
    away_until: Annotated[str, _Day(80)] = ""
    setup: SetupOrder = field(default_factory=SetupOrder)
    event: EventOrder = field(default_factory=EventOrder)
    hero: Many[HeroOrder] = field(default_factory=list)
    tactic: Annotated[list[TacticOrder], Listed(MOST_TACTIC_ORDERS)] = field(default_factory=list)
    march: Annotated[list[MarchOrder], Listed(MOST_MARCHES)] = field(default_factory=list)
    harvest: HarvestOrder = field(default_factory=HarvestOrder)
    recruit: RecruitOrder = field(default_factory=RecruitOrder)
    rally_support: RallyOrder = field(default_factory=RallyOrder)
    acquire_power: PowerOrder = field(default_factory=PowerOrder)
    fortify: FortifyOrder = field(default_factory=FortifyOrder)
    second_card: SecondCard | None = None
    starve: Keyed[AreaCode, Units] = field(default_factory=dict)
    standing: Standing = field(default_factory=Standing)
    this_season: Standing = field(default_factory=Standing)
    message: Annotated[list[MessageOrder], Listed(MOST_MESSAGES)] = field(default_factory=list)

    def with_first_card(self) -> "Orders":
        return replace(self, second_card=None)

    def with_second_card(self) -> "Orders":
        """It takes the place of the first, and its tables of all the first's."""
        assert self.second_card
        tables = {name: table for name, table in vars(self.second_card).items() if name != "if_"}
        return replace(self, second_card=None, **tables)
