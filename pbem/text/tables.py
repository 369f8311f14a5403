"""The titles, headings and cells of the tables in a report, and in `pbem reference`."""

from pbem.pack.content import Unit
from pbem.text.catalogue import Phrase, Term
from pbem.text.grammar import commas
from pbem.text.terms import term
from pbem.text.words import unit_name

TITLES = {
    "shown-cards": Term("table's title", "Cards that have been shown"),
    "cities": Term("table's title", "Cities"),
    "developments": Term("table's title", "Developments"),
    "dial-tracks": Term("table's title", "Dial tracks"),
    "factions": Term("table's title", "Factions"),
    "heroes": Term("table's title", "Heroes"),
    "objectives": Term("table's title", "Objectives"),
    "order-cards": Term("table's title", "Order cards"),
    "quests": Term("table's title", "Quests"),
    "rewards": Term("table's title", "Rewards"),
    "season-cards": Term("table's title", "Season cards"),
    "tactics-cards": Term("table's title", "Tactics cards"),
    "titles": Term("table's title", "Titles"),
    "units": Term("table's title", "Units"),
    "city-offers": Term("table's title", "What the cities offer"),
}

_HEADINGS = {
    "ability": Term("column", "Ability"),
    "agility": Term("column", "Agility"),
    "alignment": Term("column", "Alignment"),
    "area": Term("column", "Area"),
    "areas": Term("column", "Areas"),
    "card": Term("column", "Card"),
    "circle": Term("column", "Circle"),
    "city": Term("column", "City"),
    "copies": Term("column", "Copies"),
    "defences": Term("column", "Defences"),
    "destiny": Term("column", "Destiny"),
    "development": Term("column", "Development"),
    "dial": Term("column", "Dial"),
    "effect": Term("column", "Effect"),
    "event": Term("column", "Event"),
    "faction": Term("column", "Faction"),
    "food": Term("column", "Food"),
    "for-a-rune": Term("column", "For a rune"),
    "gives-now": Term("column", "Gives now"),
    "has": Term("column: what stands in an area", "Has"),
    "health": Term("column", "Health"),
    "held-by": Term("column", "Held by"),
    "hero": Term("column", "Hero"),
    "hexagon": Term("column", "Hexagon"),
    "higher-up": Term("column", "Higher up"),
    "in": Term("column: a hero's area", "In"),
    "influence": Term("column", "Influence"),
    "initiative": Term("column", "Initiative"),
    "kind": Term("column", "Kind"),
    "next-to": Term("column", "Next to"),
    "now": Term("column: whether a card is in hand", "Now"),
    "objective": Term("column", "Objective"),
    "ore": Term("column", "Ore"),
    "pieces": Term("column", "Pieces"),
    "played-this-year": Term("column", "Played this year"),
    "player": Term("column", "Player"),
    "power": Term("column", "Power"),
    "price": Term("column", "Price"),
    "quest": Term("column", "Quest"),
    "quests": Term("column", "Quests"),
    "rectangle": Term("column", "Rectangle"),
    "reward": Term("column", "Reward"),
    "rewards": Term("column", "Rewards"),
    "rune-tokens": Term("column", "Rune tokens"),
    "season": Term("column", "Season"),
    "serves": Term("column: a hero's player", "Serves"),
    "set-up": Term("column: whether a quest is a set-up quest", "Set-up"),
    "shape": Term("column", "Shape"),
    "side": Term("column", "Side"),
    "special": Term("column", "Special"),
    "strength": Term("column", "Strength"),
    "supremacy-adds": Term("column", "Supremacy adds"),
    "tactics": Term("column", "Tactics"),
    "tactics-cards": Term("column", "Tactics cards"),
    "task": Term("column", "Task"),
    "text": Term("column", "Text"),
    "title": Term("column: an office, such as Archmage", "Title"),
    "track": Term("column", "Track"),
    "triangle": Term("column", "Triangle"),
    "unit": Term("column", "Unit"),
    "units": Term("column", "Units"),
    "where": Term("column: whether a card is discarded", "Where"),
    "wisdom": Term("column", "Wisdom"),
    "wood": Term("column", "Wood"),
    "yields": Term("column", "Yields"),
}

# A row as a line of Markdown.
VALUE = Phrase("{heading}: {value}.")
PROSE = Phrase("{heading}: {sentences}")

# Players and heroes.
OUT = Phrase("{player} (out)")
KNOWN_TOKENS = Phrase("{tokens} ({real} real)")
WILD = Term("who holds an area", "wild")
ROUTED_IN = Phrase("{area} (routed)")
HEALTH = Term("a hero's health", "{left} of {full}")
UNKNOWN_REWARDS = Term("a hero's rewards", "{number} unknown")

# Dials.
DIAL = Term("a dial and its level", "{Resource} {level}")
SPACE_AT = Term("what a dial gives at a level", "{space} at {level}")
TRACK = Term("a faction's track", "{faction}, {resource}")

# Cards.
PLAYED = Term("order card's state", "played")
IN_HAND = Term("order card's state", "in hand")
SUPREME = Term("order card's state", "in hand, with supremacy")
DISCARDED = Term("fate card's state", "discarded")
REWARD = Term("kind of card", "reward")
MET_OBJECTIVE = Term("kind of card", "objective, met by {player}")
SPENT_TACTIC = Term("kind of card", "tactics, {gone} of {copies} discarded")
PAST_EVENT = Term("kind of card", "last {season}'s event")
DEFENCES = Phrase("Defences of the {faction}")

_FAST, _FLYING = Term("of a unit", "fast"), Term("of a unit", "flying")


def heading(column: str) -> str:
    return column if column.isdigit() else _HEADINGS[column]()


def shape_and_gait(unit: Unit) -> str:
    fast, flying = _FAST() if unit.fast else "", _FLYING() if unit.flying else ""
    return commas([term("shape", unit.shape), fast, flying])


def track_space(space: str) -> str:
    return term("offer", space) if space in ("", "tactics", "influence") else unit_name(space)
