"""The values of orders in the reader's language, for whatever shows orders to copy."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any

from pbem.reading.fields import translated
from pbem.reading.problems import Misread
from pbem.rules.standing import USES
from pbem.text.catalogue import ENGLISH, language
from pbem.text.words import rendered
from pbem.view.view import View

_DECKS = {
    **dict.fromkeys(("name", "hero", "heroes", "keep", "target"), "heroes"),
    **dict.fromkeys(("trade_first", "wield_first"), "rewards"),
    **dict.fromkeys(("tactic.card", "discard_first"), "tactics"),
    "quest": "quests",
    "title": "titles",
}
"""By the key whose values are a deck's cards."""
_OF_UNITS = ("from", "leave", "place", "starve")
"""By area, these have counts of units."""
_OF_WORDS = {
    *("card", "with", "when", "do", "then", "train", "choice", "resource", "develop", "dials"),
    *("take", "collect", "faction", "side"),
    *(key for key, use in USES.items() if key.endswith("_first")),
    *(key for key, use in USES.items() if use.offers in ("policies", "autumn-gains", "questions")),
}
"""No other key is touched, since a player or an area may be spelt like one of the game's words."""


def in_own_words(view: View, value: Any, key: str = "") -> Any:
    """An order file's tables, or the value of one key. Orders read the result as they would it."""
    if language().tag == ENGLISH.tag:
        return value
    if isinstance(value, list | tuple):
        return [in_own_words(view, item, key) for item in value]
    if isinstance(value, Mapping):
        return _table(value, view, key)
    if isinstance(value, str) and key in _DECKS:
        deck = getattr(view.pack, _DECKS[key])
        return _name(value, view, [*deck, value], deck[value].name if value in deck else "")
    if isinstance(value, str) and key in (*_OF_WORDS, "from"):
        choices = view.lexicon["choice"] if key == "choice" else ()
        return _name(value, view, view.pack.units if value in view.pack.units else choices)
    return value


def _table(table: Mapping[str, Any], view: View, key: str) -> dict[str, Any]:
    if key in ("units", "parley_per"):
        return {_name(unit, view, view.pack.units): count for unit, count in table.items()}

    def role(inner: str, item: object) -> str:
        if key in _OF_UNITS and isinstance(item, Mapping):
            return "units"
        if key in ("from", "take", "collect", "if"):  # their inner keys may be areas or players
            return key
        return "tactic.card" if (key, inner) == ("tactic", "card") else inner

    return {inner: in_own_words(view, item, role(inner, item)) for inner, item in table.items()}


def _name(id_: str, view: View, among: Collection[str], wording: str = "") -> str:
    """The id stays if it has no name, or shares one with another of its kind."""
    name = rendered(wording or id_, id_)
    with suppress(Misread):
        if translated(name, among or [id_], view.lexicon) == id_:
            return name
    return id_
