"""What an amendment changed, key by key. The place of an id in a position says its kind."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from pbem.pack.content import DECKS
from pbem.rules.events.campaign import Change
from pbem.rules.words import Kind, Word
from pbem.text.catalogue import Name, Term, capital, say
from pbem.text.grammar import commas, in_quotes, series
from pbem.text.terms import term
from pbem.text.voice import Voice
from pbem.text.words import spaced

Namer = Callable[[Voice, str], str]


class _Each(NamedTuple):
    """A table whose keys are ids."""

    key: Namer
    holds: "_Shape"


_Keys = Mapping[str, tuple[Term | None, "_Shape"]]
"""A table whose keys are fixed: each one's label, unless it goes unsaid, and what it holds."""
_Shape = Namer | _Each | _Keys


def _as_written(_: Voice, value: str) -> str:
    return Name(value)


def _as_code(_: Voice, value: str) -> str:
    return Name(in_quotes(value))


def _word(kind: Kind) -> Namer:
    return lambda voice, value: voice.name(Word(kind, value))


def _term(kind: str) -> Namer:
    return lambda _, value: term(kind, value)


_NUMBER, _FLAG, _PLAYER, _AREA = _word("number"), _word("flag"), _word("player"), _word("area")
_UNITS, _RESOURCES = _Each(_word("unit"), _NUMBER), _Each(_word("resource"), _NUMBER)
_NONE = Term("value in a position", "none")

_DECKS = {
    "fate": Term("deck", "fate"),
    "seasons": Term("deck", "seasons"),
    "tactics": Term("deck", "tactics"),
    "heroes": Term("deck", "heroes"),
    "quests": Term("deck", "quests"),
    "rewards": Term("deck", "rewards"),
    "objectives": Term("deck", "objectives"),
}
_DISCARDS: _Keys = {
    "fate": (_DECKS["fate"], _NUMBER),
    **{deck: (_DECKS[deck], _word(deck)) for deck in DECKS},
}
_RULES: _Keys = {
    "years": (Term("game's setting", "years"), _NUMBER),
    "runes_to_win": (Term("game's setting", "runes to win"), _NUMBER),
    "events": (Term("game's setting", "events"), _FLAG),
}
_DEEDS: _Keys = {
    "battles-won": (Term("deed", "battles won"), _NUMBER),
    "wilds-beaten": (Term("deed", "wilds beaten"), _NUMBER),
    "units-slain": (Term("deed", "units slain"), _NUMBER),
    "quests-done": (Term("deed", "quests done"), _NUMBER),
    "duels-won": (Term("deed", "duels won"), _NUMBER),
}
_SIGHTING: _Keys = {
    "rune": (Term("of a rune token seen", "rune"), _term("rune")),
    "turn": (Term("of a rune token seen", "turn"), _NUMBER),
}
_OF_A_PLAYER: _Keys = {
    "faction": (Term("of a player", "faction"), lambda _, faction: spaced(faction)),
    "influence": (Term("of a player", "influence"), _NUMBER),
    "dials": (Term("of a player", "dials"), _RESOURCES),
    "played": (Term("of a player", "played"), _word("order card")),
    "out": (Term("of a player", "out"), _FLAG),
    "titles": (Term("of a player", "titles"), _Each(_word("titles"), _NUMBER)),
    "deeds": (Term("of a player", "deeds"), _DEEDS),
    "boons": (Term("of a player", "boons"), _Each(_as_code, _NUMBER)),
    "fulfilled": (Term("of a player", "fulfilled"), _word("objectives")),
    "tactics": (Term("of a player", "tactics"), _word("tactics")),
    "tactics_count": (Term("of a player", "tactics count"), _NUMBER),
    "quests": (Term("of a player", "quests"), _word("quests")),
    "quests_count": (Term("of a player", "quests count"), _NUMBER),
    "objective": (Term("of a player", "objective"), _word("objectives")),
    "other_hero": (Term("of a player", "other hero"), _word("heroes")),
    # Standing orders are shown as an order file has them.
    "standing": (Term("of a player", "standing"), _Each(_as_code, _as_code)),
    "seen": (Term("of a player", "seen"), _Each(_AREA, _SIGHTING)),
}
_OF_A_HERO: _Keys = {
    "owner": (Term("of a hero", "owner"), _PLAYER),
    "area": (Term("of a hero", "area"), _AREA),
    "damage": (Term("of a hero", "damage"), _NUMBER),
    "routed": (Term("of a hero", "routed"), _FLAG),
    "trained": (Term("of a hero", "trained"), _Each(_word("attribute"), _NUMBER)),
    "shown": (Term("of a hero", "shown"), _word("rewards")),
    "rewards": (Term("of a hero", "rewards"), _word("rewards")),
    "rewards_count": (Term("of a hero", "rewards count"), _NUMBER),
}
_OF_A_CITY: _Keys = {
    "name": (Term("of a city", "name"), _as_written),
    "units": (Term("of a city", "units"), _UNITS),
    "tactics": (Term("of a city", "tactics"), _NUMBER),
    "influence": (Term("of a city", "influence"), _NUMBER),
    "quests": (Term("of a city", "quests"), _NUMBER),
}
_BORDERS: _Keys = {
    "e": (Term("direction", "east"), _term("border")),
    "se": (Term("direction", "south-east"), _term("border")),
    "sw": (Term("direction", "south-west"), _term("border")),
    "w": (Term("direction", "west"), _term("border")),
    "nw": (Term("direction", "north-west"), _term("border")),
    "ne": (Term("direction", "north-east"), _term("border")),
}
_OF_AN_AREA: _Keys = {
    "hex": (Term("of an area", "hex"), _NUMBER),
    "name": (Term("of an area", "name"), _as_written),
    "yields": (Term("of an area", "yields"), _RESOURCES),
    "borders": (Term("of an area", "borders"), _BORDERS),
    "city": (Term("of an area", "city"), _OF_A_CITY),
    "home": (Term("of an area", "home"), _PLAYER),
    "owner": (Term("of an area", "owner"), _PLAYER),
    "units": (Term("of an area", "units"), _UNITS),
    "routed": (Term("of an area", "routed"), _UNITS),
    "stronghold": (Term("of an area", "stronghold"), _term("stronghold")),
    "development": (Term("of an area", "development"), _word("development")),
    "rune": (Term("of an area", "rune"), _term("rune")),
    "rewards": (Term("of an area", "rewards"), _word("rewards")),
    "rewards_count": (Term("of an area", "rewards count"), _NUMBER),
    "activated": (Term("of an area", "activated"), _PLAYER),
}
_POSITION: _Keys = {
    "season_card": (Term("of a position", "season card"), _word("seasons")),
    "setup_open": (Term("of a position", "setup open"), _FLAG),
    "rules": (Term("of a position", "rules"), _RULES),
    "discards": (Term("of a position", "discards"), _DISCARDS),
    "players": (None, _Each(_PLAYER, _OF_A_PLAYER)),
    "areas": (None, _Each(_AREA, _OF_AN_AREA)),
    "heroes": (None, _Each(_word("heroes"), _OF_A_HERO)),
}


def deck_name(deck: str) -> str:
    return _DECKS[deck]()


def change_text(change: Change, voice: Voice) -> str:
    path, before, after = change
    (first, *rest), namer = _followed(path, voice)
    return say(
        "{where}: was {before}, now {after}.",
        where=commas([capital(first), *rest]),
        before=_value(before, namer, voice),
        after=_value(after, namer, voice),
    )


def _followed(path: list[str], voice: Voice) -> tuple[list[str], Namer]:
    """The path's steps in words, and how to name the value at its end."""
    steps: list[str] = []
    shape: _Shape = _POSITION
    for step in path:
        if isinstance(shape, _Each):
            steps.append(shape.key(voice, step))
            shape = shape.holds
        elif isinstance(shape, Mapping) and step in shape:
            label, shape = shape[step]
            if label:
                steps.append(label())
        else:
            steps.append(Name(step))
            shape = _as_written
    return steps, _as_written if isinstance(shape, _Each | Mapping) else shape


def _value(value: Any, namer: Namer, voice: Voice) -> str:
    if namer is _FLAG:
        return namer(voice, str(bool(value)))
    return series(namer(voice, item) for item in _items(value)) if value else _NONE()


def _items(value: Any) -> list[str]:
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return [item for each in value for item in _items(each)]
    return [str(value)]
