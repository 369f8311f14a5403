"""The two halves in which every problem is told, and the parts that many problems share."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from pbem.reading.problems import Glimpse, Hint
from pbem.text.catalogue import Name, Phrase, Term, say
from pbem.text.grammar import in_quotes, series
from pbem.text.words import rendered

_CONTAINERS = {"table": Term("type of value", "a table"), "list": Term("type of value", "a list")}


class Wording(NamedTuple):
    cause: str
    fix: str = ""


def stated(cause: Phrase, fix: Phrase | None = None) -> Callable[..., Wording]:
    """For a problem whose arguments fill the slots as they are."""

    def wording(**arguments: Any) -> Wording:
        return Wording(cause(**_named(arguments)), fix(**arguments) if fix else "")

    return wording


def hinted(cause: Phrase, of_words: bool = True) -> Callable[..., Wording]:
    """The same, where the fix is the argument `hint`."""

    def wording(hint: Hint, **arguments: Any) -> Wording:
        return Wording(cause(**_named(arguments)), advice(hint, of_words))

    return wording


def _named(arguments: dict[str, Any]) -> dict[str, Any]:
    ids = {slot: id_ for slot, id_ in arguments.items() if slot in ("card", "hero", "unit")}
    return arguments | {slot: rendered(str(id_)) for slot, id_ in ids.items()}


def advice(hint: Hint, of_words: bool = False) -> str:
    """Words are offered in the reader's language; keys, players and codes never are."""
    if not (names := either(map(rendered, hint["names"]) if of_words else hint["names"])):
        return say("There is none to choose from; take this out.")
    if hint["kind"] == "near":
        return say("Did you mean {names}?", names=names)
    if hint["kind"] == "some":
        return say("Use one such as {names}.", names=names)
    return say("Use {names}.", names=names)


def either(names: Iterable[str]) -> str:
    return series(map(in_quotes, names), "or")


def described(value: Glimpse) -> str:
    if value["kind"] in _CONTAINERS:
        return _CONTAINERS[value["kind"]]()
    return Name(in_quotes(value["text"]) if value["kind"] == "text" else value["text"])
