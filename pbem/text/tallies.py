"""The things that cards count: for an objective, for each, or for whoever has the most."""

from typing import NamedTuple

from pbem.text.catalogue import Plural, Term


class _Measure(NamedTuple):
    counted: Plural
    each: Term
    most: Term


_MEASURES = {
    "areas": _Measure(
        Plural("{number} area", "{number} areas"),
        Term("for each", "area"),
        Term("the most", "areas"),
    ),
    "cities": _Measure(
        Plural("{number} city", "{number} cities"),
        Term("for each", "city"),
        Term("the most", "cities"),
    ),
    "strongholds": _Measure(
        Plural("{number} stronghold", "{number} strongholds"),
        Term("for each", "stronghold"),
        Term("the most", "strongholds"),
    ),
    "developments": _Measure(
        Plural("{number} development", "{number} developments"),
        Term("for each", "development"),
        Term("the most", "developments"),
    ),
    "rival-homes": _Measure(
        Plural("{number} area of a rival's home realm", "{number} areas of rivals' home realms"),
        Term("for each", "area of a rival's home realm"),
        Term("the most", "areas of rivals' home realms"),
    ),
    "frontiers": _Measure(
        Plural("{number} area next to a rival's", "{number} areas next to a rival's"),
        Term("for each", "area next to a rival's"),
        Term("the most", "areas next to a rival's"),
    ),
    "units": _Measure(
        Plural("{number} unit", "{number} units"),
        Term("for each", "unit"),
        Term("the most", "units"),
    ),
    "allies": _Measure(
        Plural("{number} ally", "{number} allies"),
        Term("for each", "ally"),
        Term("the most", "allies"),
    ),
    "largest-army": _Measure(
        Plural("{number} unit in one area", "{number} units in one area"),
        Term("for each", "unit in one area"),
        Term("the most", "units in one area"),
    ),
    "influence": _Measure(
        Plural("{number} influence", "{number} influence"),
        Term("for each", "influence"),
        Term("the most", "influence"),
    ),
    "food": _Measure(
        Plural("{number} food", "{number} food"), Term("for each", "food"), Term("the most", "food")
    ),
    "wood": _Measure(
        Plural("{number} wood", "{number} wood"), Term("for each", "wood"), Term("the most", "wood")
    ),
    "ore": _Measure(
        Plural("{number} ore", "{number} ore"), Term("for each", "ore"), Term("the most", "ore")
    ),
    "tactics": _Measure(
        Plural("{number} tactics card", "{number} tactics cards"),
        Term("for each", "tactics card"),
        Term("the most", "tactics cards"),
    ),
    "titles": _Measure(
        Plural("{number} title", "{number} titles"),
        Term("for each", "title"),
        Term("the most", "titles"),
    ),
    "heroes": _Measure(
        Plural("{number} hero", "{number} heroes"),
        Term("for each", "hero"),
        Term("the most", "heroes"),
    ),
    "rewards": _Measure(
        Plural("{number} reward", "{number} rewards"),
        Term("for each", "reward"),
        Term("the most", "rewards"),
    ),
    "battles-won": _Measure(
        Plural("{number} battle won against a player", "{number} battles won against players"),
        Term("for each", "battle won against a player"),
        Term("the most", "battles won against players"),
    ),
    "wilds-beaten": _Measure(
        Plural("{number} battle won against wild units", "{number} battles won against wild units"),
        Term("for each", "battle won against wild units"),
        Term("the most", "battles won against wild units"),
    ),
    "units-slain": _Measure(
        Plural(
            "{number} enemy unit destroyed in battle", "{number} enemy units destroyed in battle"
        ),
        Term("for each", "enemy unit destroyed in battle"),
        Term("the most", "enemy units destroyed in battle"),
    ),
    "quests-done": _Measure(
        Plural("{number} quest done", "{number} quests done"),
        Term("for each", "quest done"),
        Term("the most", "quests done"),
    ),
    "duels-won": _Measure(
        Plural("{number} duel won against a hero", "{number} duels won against heroes"),
        Term("for each", "duel won against a hero"),
        Term("the most", "duels won against heroes"),
    ),
}


def measured(number: int, what: str) -> str:
    return _MEASURES[what].counted(number)


def each_of(what: str) -> str:
    """The noun that follows "for each"."""
    return _MEASURES[what].each()


def most_of(what: str) -> str:
    """The noun that follows "the most" or "the fewest"."""
    return _MEASURES[what].most()
