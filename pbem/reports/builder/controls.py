"""The few kinds of control that the builder's script can show.

`templates/builder/types.d.ts` says what each of their keys means. A `key` is dotted where it is
fixed, and a list where it holds a name.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from pydantic_core import to_json

from pbem.text.catalogue import capital
from pbem.text.terms import term
from pbem.text.voice import Voice
from pbem.text.words import unit_name

Control = dict[str, Any]
Field = Control | int | list["Field"]
"""A number cites one of the `Parts`, and a list has the keys of all its items."""
Key = str | list[str]


class Parts:
    """Controls that many others hold. Each stands here once, which keeps a report small."""

    def __init__(self) -> None:
        self.controls: list[Field] = []
        self._numbers: dict[bytes, int] = {}

    def cite(self, control: Field) -> Field:
        if control == {}:
            return control
        number = self._numbers.setdefault(to_json(control), len(self.controls))
        if number == len(self.controls):
            self.controls.append(control)
        return number

    def sharing(self, control: Control, *keys: str) -> Field:
        """The control, with those of its keys that others have too in a part of their own."""
        if not (shared := {key: control[key] for key in keys if key in control}):
            return control
        return [self.cite(shared), {key: control[key] for key in control if key not in shared}]

    def gate(self, gate: Control) -> Field:
        """Many options stand behind the same gate, and many gates say the same when shut."""
        return self.cite(self.sharing(gate, "failing", "shy"))

    def gated(self, control: Control, gate: Control) -> Field:
        return [control, self.gate(gate)] if gate else control


def option(label: str, value: object, fields: Iterable[Field] = (), **more: Any) -> Control:
    return {"label": label, "value": value} | _given(fields=_kept(fields), **more)


def blank(label: str, fields: Iterable[Field] = (), **more: Any) -> Control:
    """The option that writes nothing."""
    return {"label": label} | _given(fields=_kept(fields), **more)


def pick(
    label: str, key: Key, options: Sequence[Any], otherwise: str | Control = "", **more: Any
) -> Control:
    """One option, or else the blank, if there is one. With no key, a value is a table."""
    unpicked = blank(otherwise) if otherwise and isinstance(otherwise, str) else otherwise
    return _control("pick", label, key, options=options, blank=unpicked, **more) if options else {}


def rank(label: str, key: Key, options: Sequence[Any], **more: Any) -> Control:
    """Some of the options, in order."""
    return _control("rank", label, key, options=options, **more) if options else {}


def each(label: str, key: Key, areas: Sequence[Any], field: Control, start: object) -> Control:
    """A table by area. Each that is named has the `field`, whose value is `start` at first."""
    return _control("each", label, key, options=areas, field=field) | {"start": start}


def number(label: str, key: Key, most: int, **more: Any) -> Control:
    return _control("number", label, key, most=most, **more) if most > 0 else {}


def text(label: str, key: Key, most: int) -> Control:
    return _control("text", label, key, most=most)


def group(label: str, fields: Iterable[Field], key: Key = "", **more: Any) -> Control:
    """The keys of its fields are under its own."""
    return _control("group", label, key, fields=kept, **more) if (kept := _kept(fields)) else {}


def note(words: str, **more: Any) -> Control:
    """With no words, it only changes tallies."""
    return {"kind": "note", **given} if (given := _given(text=words, **more)) else {}


def warning(words: str, **more: Any) -> Control:
    """A guess at what `pbem check` would say, for a page that cannot ask it."""
    return note(words, tone="warning", offline=True, **more)


def section(title: str, table: str, fields: Iterable[Field], **more: Any) -> Control:
    """One TOML table. It is one of a list if it `claims` one, or if the player can `add` more."""
    if not (kept := _kept(fields)):
        return {}
    return {"title": title, "table": table, "id": table, "fields": kept} | _given(**more)


def terms(kind: str, names: Iterable[str]) -> list[Control]:
    return [option(capital(term(kind, name)), name) for name in names]


def unit_count(unit: str, most: int, **more: Any) -> Control:
    return number(capital(unit_name(unit)), [unit], most, **more)


def people(names: Iterable[str]) -> list[Control]:
    return [option(name, name) for name in names]


def places(codes: Iterable[str]) -> list[Any]:
    """A bare word is an option for that area. There are hundreds, so it keeps a report small."""
    return list(codes)


def place(code: str, **more: Any) -> Control:
    """The script labels it with the area's name, unless `more` has a label."""
    return {"value": code, "area": code} | _given(fields=_kept(more.pop("fields", ())), **more)


def cards(voice: Voice, deck: str, names: Iterable[str]) -> list[Control]:
    return [option(voice.card(name, deck), name) for name in dict.fromkeys(names)]


def _control(kind: str, label: str, key: Key, **more: Any) -> Control:
    path = key if isinstance(key, list) else list(filter(None, key.split(".")))
    return {"kind": kind, "label": label, "key": path} | _given(**more)


def _kept(fields: Iterable[Field]) -> list[Field]:
    return [field for field in fields if field != {}]


def _given(**keys: Any) -> Control:
    return {key: value for key, value in keys.items() if value}
