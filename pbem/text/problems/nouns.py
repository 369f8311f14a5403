"""The kinds of thing that a file can name, by the ids given to `Word`, `Name` and `resolve`."""

from typing import NamedTuple

from pbem.text.catalogue import Term


class Noun(NamedTuple):
    bare: Term
    one: Term


NOUNS = {
    "alignment": Noun(Term("noun", "alignment"), Term("noun", "an alignment")),
    "area": Noun(Term("noun", "area"), Term("noun", "an area")),
    "attribute": Noun(Term("noun", "attribute"), Term("noun", "an attribute")),
    "autumn choice": Noun(Term("noun", "autumn choice"), Term("noun", "an autumn choice")),
    "border": Noun(Term("noun", "border"), Term("noun", "a border")),
    "city": Noun(Term("noun", "city"), Term("noun", "a city")),
    "city offer": Noun(Term("noun", "city offer"), Term("noun", "a city offer")),
    "deed": Noun(Term("noun", "deed"), Term("noun", "a deed")),
    "destiny": Noun(Term("noun", "destiny"), Term("noun", "a destiny")),
    "development": Noun(Term("noun", "development"), Term("noun", "a development")),
    "direction": Noun(Term("noun", "direction"), Term("noun", "a direction")),
    "effect": Noun(Term("noun", "effect"), Term("noun", "an effect")),
    "faction": Noun(Term("noun", "faction"), Term("noun", "a faction")),
    "hero": Noun(Term("noun", "hero"), Term("noun", "a hero")),
    "kind of rune token": Noun(
        Term("noun", "kind of rune token"), Term("noun", "a kind of rune token")
    ),
    "kind of security": Noun(Term("noun", "kind of security"), Term("noun", "a kind of security")),
    "kind of question": Noun(Term("noun", "kind of question"), Term("noun", "a kind of question")),
    "kind of talk": Noun(Term("noun", "kind of talk"), Term("noun", "a kind of talk")),
    "language": Noun(Term("noun", "language"), Term("noun", "a language")),
    "level": Noun(Term("noun", "level"), Term("noun", "a level")),
    "measure": Noun(Term("noun", "measure"), Term("noun", "a measure")),
    "moment": Noun(Term("noun", "moment"), Term("noun", "a moment")),
    "objective": Noun(Term("noun", "objective"), Term("noun", "an objective")),
    "occasion": Noun(Term("noun", "occasion"), Term("noun", "an occasion")),
    "order card": Noun(Term("noun", "order card"), Term("noun", "an order card")),
    "player": Noun(Term("noun", "player"), Term("noun", "a player")),
    "policy": Noun(Term("noun", "policy"), Term("noun", "a policy")),
    "quest": Noun(Term("noun", "quest"), Term("noun", "a quest")),
    "reader": Noun(Term("noun", "reader"), Term("noun", "a reader")),
    "resource": Noun(Term("noun", "resource"), Term("noun", "a resource")),
    "reward": Noun(Term("noun", "reward"), Term("noun", "a reward")),
    "season": Noun(Term("noun", "season"), Term("noun", "a season")),
    "season card": Noun(Term("noun", "season card"), Term("noun", "a season card")),
    "shape": Noun(Term("noun", "shape"), Term("noun", "a shape")),
    "state of a stronghold": Noun(
        Term("noun", "state of a stronghold"), Term("noun", "a state of a stronghold")
    ),
    "step": Noun(Term("noun", "step"), Term("noun", "a step")),
    "tactics card": Noun(Term("noun", "tactics card"), Term("noun", "a tactics card")),
    "task": Noun(Term("noun", "task"), Term("noun", "a task")),
    "timing": Noun(Term("noun", "timing"), Term("noun", "a timing")),
    "title": Noun(Term("noun", "title"), Term("noun", "a title")),
    "unit": Noun(Term("noun", "unit"), Term("noun", "a unit")),
    "venture": Noun(Term("noun", "venture"), Term("noun", "a venture")),
    "viewer": Noun(Term("noun", "viewer"), Term("noun", "a viewer")),
    "weekday": Noun(Term("noun", "weekday"), Term("noun", "a weekday")),
}
