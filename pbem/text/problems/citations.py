"""Which rules the problems of an order file cite, so that a report can give their text."""

from collections.abc import Iterable

from pbem.reading.problems import Problem

_CITED = {
    "card-played": "O0",
    "hero-not-moving": "H2",
    "hero-not-training": "H2",
    "hero-twice": "H2",
    "home-too-near": "S4",
    "home-misfit": "S4",
    "never-wild": "A3",
    "not-yet-revealed": "Y11",
    "nothing-to-give-up-for": "O8",
    "player-out": "G4",
    "quest-and-duel": "H2",
    "sender-is-out": "G4",
    "tile-misfit": "S3",
    "too-much-training": "H2",
}


def rules_cited(problems: Iterable[Problem]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_CITED[each.id] for each in problems if each.id in _CITED))
