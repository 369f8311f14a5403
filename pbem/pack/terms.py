"""The closed lists of words that packs, positions and orders share."""

from typing import Annotated, Literal

from pbem.reading.fields import Between, Keyed, Name, Tally, Word

Resource = Annotated[Literal["food", "wood", "ore"], Word("resource")]
Season = Annotated[
    Literal["spring", "summer", "autumn", "winter"], Word("season", {"fall": "autumn"})
]
Shape = Annotated[Literal["triangle", "circle", "rectangle", "hexagon"], Word("shape")]
Destiny = Annotated[Literal["red", "grey", "gold"], Word("destiny", {"gray": "grey"})]
Alignment = Annotated[Literal["good", "evil", "neutral"], Word("alignment")]
_IN_FULL = {
    "east": "e", "southeast": "se", "southwest": "sw",
    "west": "w", "northwest": "nw", "northeast": "ne",
}  # fmt: skip
Direction = Annotated[Literal["e", "se", "sw", "w", "nw", "ne"], Word("direction", _IN_FULL)]
Border = Annotated[Literal["mountain", "water"], Word("border")]
Attribute = Annotated[Literal["strength", "agility", "wisdom"], Word("attribute")]
Measure = Annotated[
    Literal[
        "areas", "cities", "strongholds", "developments", "rival-homes", "frontiers",
        "units", "allies", "largest-army", "influence", "food", "wood", "ore",
        "tactics", "titles", "heroes", "rewards",
        "battles-won", "wilds-beaten", "units-slain", "quests-done", "duels-won",
    ],
    Word("measure"),
]  # fmt: skip
"""Open facts about a player that cards can count."""

ATTRIBUTES: tuple[Attribute, ...] = ("strength", "agility", "wisdom")
RESOURCES: tuple[Resource, ...] = ("food", "wood", "ore")
SEASONS: tuple[Season, ...] = ("spring", "summer", "autumn", "winter")
SHAPES: tuple[Shape, ...] = ("triangle", "circle", "rectangle", "hexagon")
DESTINIES: tuple[Destiny, ...] = ("red", "grey", "gold")
NEUTRAL = "neutral"
TOP_OF_DIAL = 8
MOST_UNITS = 8

UnitName = Annotated[str, Name("unit", plurals=True)]
AreaCode = Annotated[str, Name("area")]
FactionName = Annotated[str, Name("faction", plurals=True)]
PlayerName = Annotated[str, Name("player")]
TacticName = Annotated[str, Name("tactics card", plurals=True)]
HeroName = Annotated[str, Name("hero")]
QuestName = Annotated[str, Name("quest")]
RewardName = Annotated[str, Name("reward", plurals=True)]
TitleName = Annotated[str, Name("title")]

Units = Tally[UnitName]
Resources = Tally[Resource]
Borders = Keyed[Direction, Border]
Hex = tuple[Annotated[int, Between(-999, 999)], Annotated[int, Between(-999, 999)]]
