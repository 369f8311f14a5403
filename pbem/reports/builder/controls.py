"""The few kinds of control that `templates/builder/controls.js` can show.

A `key` is dotted where it is fixed, and a list where it holds a name. A control or option marked
`later` is shown only from the second entry of its section on, fallbacks aside.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from pbem.text.catalogue import capital
from pbem.text.terms import term
from pbem.text.voice import Voice
from pbem.text.words import unit_name

Control = dict[str, Any]
Key = str | list[str]


def option(label: str, value: object, **more: object) -> Control:
    """`more` may have a `note`, an `area` on the map, and further `fields` once it is picked.

    `needs` are keys of which one must then be given, or else the player is told what is `lacking`.
    """
    return {"label": label, "value": value} | {key: item for key, item in more.items() if item}


def pick(label: str, key: Key, options: Sequence[Control], blank: str = "", **more: Any) -> Control:
    """One option, or none if `blank` says what that means. With no key, a value is a table."""
    return _control("pick", label, key, options=options, blank=blank, **more) if options else {}


def rank(label: str, key: Key, options: Sequence[Control], **more: Any) -> Control:
    """Some of the options, in order."""
    return _control("rank", label, key, options=options, **more) if options else {}


def number(label: str, key: Key, most: int, **more: Any) -> Control:
    """Numbers with the same `pool` share its `size`. A zero is left out, unless it is `exact`."""
    return _control("number", label, key, most=most, **more) if most > 0 else {}


def text(label: str, key: Key, most: int) -> Control:
    return _control("text", label, key, most=most)


def group(label: str, fields: Iterable[Control], **more: Any) -> Control:
    """It may be `folded`; `everyone` is a key and value that can stand for all its numbers."""
    kept = list(filter(None, fields))
    return _control("group", label, "", fields=kept, **more) if kept else {}


def section(title: str, table: str, fields: Iterable[Control], **more: Any) -> Control:
    """One TOML table, shown only with its `cards` if it has any.

    It is one of a list if it has a `base` of fixed keys, or if the player can `add` more.
    """
    kept = list(filter(None, fields))
    return {"title": title, "table": table, "fields": kept, **more} if kept else {}


def terms(kind: str, names: Iterable[str]) -> list[Control]:
    return [option(capital(term(kind, name)), name) for name in names]


def unit_count(unit: str, key: Key, most: int, **more: Any) -> Control:
    return number(capital(unit_name(unit)), key, most, **more)


def people(names: Iterable[str]) -> list[Control]:
    return [option(name, name) for name in names]


def places(codes: Iterable[str]) -> list[Any]:
    """A bare word is an option for that area. There are hundreds, so it keeps a report small."""
    return list(codes)


def cards(voice: Voice, deck: str, names: Iterable[str]) -> list[Control]:
    return [option(voice.card(name, deck), name) for name in dict.fromkeys(names)]


def _control(kind: str, label: str, key: Key, **more: Any) -> Control:
    path = key if isinstance(key, list) else list(filter(None, key.split(".")))
    return {"kind": kind, "label": label, "key": path} | {k: v for k, v in more.items() if v}
